"""The experiments, in parts. Each function is one part: it takes plain data, and returns a record."""

from collections.abc import Sequence
from functools import partial
from itertools import islice

import numpy as np

from adaptivepac.bench.matchup import as_row
from adaptivepac.bench.paper.gauge import Gauge, matchup_of
from adaptivepac.bench.paper.learners import SessionLearner, learner_of
from adaptivepac.bench.paper.published import FIXED, PLAYERS
from adaptivepac.bench.paper.sizes import GUARDED, Arm, School, Sizes
from adaptivepac.bench.parts import Record
from adaptivepac.brains.conditions import Conditions
from adaptivepac.brains.imitation.brain import Imitation, PlainEvolution, defective
from adaptivepac.brains.imitation.recording import record_role_model
from adaptivepac.brains.neural.evolution import evolve, fitness
from adaptivepac.brains.neural.network import network
from adaptivepac.brains.registry import load_brain
from adaptivepac.learning.learner import Job, run_round
from adaptivepac.learning.memory import TeamMemory, new_memory
from adaptivepac.measures.interest import INTERESTING
from adaptivepac.measures.pacing import PACING
from adaptivepac.sim.chance import derive_seed
from adaptivepac.sim.policy import Actor

Team = list[list[float]]
"""The weights of four networks."""


def evolution(sizes: Sizes, seed: int, reading: str, player: str) -> Record:
    gauge = Gauge(matchup_of(player, reading, sizes.step_limit), seed)
    team = next(islice(evolve(partial(fitness, gauge), seed), sizes.generations - 1, None)).team
    measures = gauge.measures(Actor(network, team), sizes.careful_games, "evolved")
    return as_row(measures) | {"team": team.tolist(), "steps": gauge.steps}


def table_column(sizes: Sizes, seed: int, reading: str, player: str, evolved: dict[str, Team]) -> Record:
    """Six teams against one player, on other games than those by which the evolved ones were chosen."""
    gauge = Gauge(matchup_of(player, reading, sizes.step_limit), seed)
    brains = {name: load_brain(name) for name in FIXED}
    teams = {name: brain.team(new_memory(brain).weights, gauge.maze) for name, brain in brains.items()}
    teams |= {style: Actor(network, np.array(team)) for style, team in evolved.items()}
    cells = {name: as_row(gauge.measures(team, sizes.table_games, "table")) for name, team in teams.items()}
    return {"cells": cells, "steps": gauge.steps}


def online(sizes: Sizes, seed: int, arm: Arm, start: Team) -> Record:
    """One start's runs against the three players."""
    runs = [_online_run(sizes, derive_seed(seed, player), arm, start, player) for player in PLAYERS]
    return {"runs": runs, "steps": sum(run["steps"] for run in runs)}


def _online_run(sizes: Sizes, seed: int, arm: Arm, start: Team, player: str) -> Record:
    matchup = matchup_of(player, arm.reading, sizes.step_limit)
    gauge, learner = Gauge(matchup, seed), learner_of(arm, start, matchup, seed, sizes.effort)
    guarded = arm.learner == GUARDED
    games, every = (sizes.guarded_games, 1) if guarded else (sizes.online_games, sizes.online_every)
    points, teams = list(range(0, games + 1, every)), [learner.team]
    for _ in points[1:]:
        learner.play(matchup, every)
        teams.append(learner.team)
    curve = [gauge.published_interest(team, point) for point, team in enumerate(teams)]
    marked = {"start": teams[0], "final": teams[-1], "best_again": teams[int(np.argmax(curve))]}
    measured = {name: gauge.measures(team, sizes.careful_games, name) for name, team in marked.items()}
    careful = {name: measures.interest for name, measures in measured.items()}
    careful |= {name: as_row(measured["final"])[name] for name in PACING}
    return careful | {"games": points, "curve": curve, "steps": gauge.steps + learner.steps}


def adaptation(sizes: Sizes, seed: int, arm: Arm, order: Sequence[str], start: Team) -> Record:
    """The next player takes over as soon as I passes 0.7, or after `stage_games` if it does not."""
    learner = learner_of(arm, start, matchup_of(order[0], arm.reading, sizes.step_limit), seed, sizes.effort)
    stages, steps = [], 0
    for player in order:
        matchup = matchup_of(player, arm.reading, sizes.step_limit)
        gauge, curve, passed_after = Gauge(matchup, derive_seed(seed, player)), [], None
        for games in range(sizes.online_every, sizes.stage_games + 1, sizes.online_every):
            learner.play(matchup, sizes.online_every)
            curve.append(gauge.published_interest(learner.team, games))
            if curve[-1] >= INTERESTING:
                passed_after = games
                break
        stages.append({"player": player, "curve": curve, "passed_after": passed_after})
        steps += gauge.steps
    return {"stages": stages, "steps": steps + learner.steps}


def schooling(sizes: Sizes, seed: int, school: School, player: str) -> Record:
    """Agents are scored against the scripted player itself, as the source's were against its opponent."""
    matchup, model = matchup_of(player, step_limit=sizes.step_limit), load_brain(school.role_model)
    gauge, conditions = Gauge(matchup, seed), Conditions(matchup.maze, matchup.rules)
    brain = (PlainEvolution if school.plain else Imitation)(
        stretch=sizes.imitation_stretch, **school.settings
    )
    logs = record_role_model(model, new_memory(model).state, seed, matchup.maze, gauge.player)
    memory = TeamMemory("imitation", brain.start_from(logs, np.random.default_rng(seed)))
    steps, shares, teams = sum(log.steps for log in logs), [], {0: memory.weights}
    for number in range(1, sizes.imitation_rounds + 1):
        result = run_round(brain, Job(memory, conditions, seed, None), stand_in=gauge.player)
        memory, population = result.applied_to(memory), result.report.population
        assert population is not None
        steps += result.report.imagined_steps
        shares.append(defective(population) / len(population.scores))
        if number % sizes.imitation_every == 0:
            teams[number] = memory.weights
    curve = [
        gauge.measures(brain.team(weights, matchup.maze), sizes.careful_games // 2, number).performance
        for number, weights in teams.items()
    ]
    return {"rounds": list(teams), "curve": curve, "defective": shares, "steps": steps + gauge.steps}


def race(sizes: Sizes, seed: int, memory: TeamMemory, player: str) -> Record:
    """Game by game, until frozen ghosts reach 0.7."""
    matchup = matchup_of(player, step_limit=sizes.step_limit)
    gauge, learner = Gauge(matchup, seed), SessionLearner(memory, matchup, seed, sizes.effort)
    curve, passed_after = [], None
    for games in range(sizes.race_games + 1):
        if games:
            learner.play(matchup, 1)
        measures = gauge.measures(learner.team, sizes.careful_games, "race")
        curve.append(measures.interest)
        if passed_after is None and measures.interest >= INTERESTING:
            passed_after = games
        if passed_after is not None and games >= sizes.fewest_race_games:
            break
    steps = gauge.steps + learner.steps
    return {"curve": curve, "passed_after": passed_after, "last": as_row(measures), "steps": steps}
