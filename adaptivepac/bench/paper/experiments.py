"""The experiments, in parts. Each function is one part: it takes plain data, and returns a record."""

from collections.abc import Sequence
from functools import partial
from itertools import islice

import numpy as np

from adaptivepac.bench.matchup import as_row
from adaptivepac.bench.paper.gauge import Gauge, trial_of
from adaptivepac.bench.paper.learners import Seated, learner_of
from adaptivepac.bench.paper.published import FIXED, PLAYERS
from adaptivepac.bench.paper.sizes import GUARDED, Arm, Plan, School
from adaptivepac.bench.parts import Record
from adaptivepac.brains.conditions import Setting
from adaptivepac.brains.imitation.brain import Imitation, PlainEvolution, defective
from adaptivepac.brains.imitation.recording import record_role_model
from adaptivepac.brains.neural.evolution import evolve, fitness
from adaptivepac.brains.neural.network import network
from adaptivepac.brains.registry import load_brain
from adaptivepac.learning.learner import Job, run_round
from adaptivepac.learning.memory import Mind, new_mind
from adaptivepac.measures.interest import INTERESTING
from adaptivepac.sim.chance import derive_seed
from adaptivepac.sim.policy import Actor

Team = list[list[float]]
"""The weights of four networks."""


def evolution(plan: Plan, seed: int, reading: str, player: str) -> Record:
    gauge = Gauge(trial_of(player, reading, plan.step_limit), seed)
    team = next(islice(evolve(partial(fitness, gauge), seed), plan.generations - 1, None)).team
    measures = gauge.measures(Actor(network, team), plan.careful_games, "evolved")
    return as_row(measures) | {"team": team.tolist(), "steps": gauge.steps}


def table_column(plan: Plan, seed: int, reading: str, player: str, evolved: dict[str, Team]) -> Record:
    """Six teams against one player, on other games than those by which the evolved ones were chosen."""
    gauge = Gauge(trial_of(player, reading, plan.step_limit), seed)
    brains = {name: load_brain(name) for name in FIXED}
    teams = {name: brain.team(new_mind(brain).weights, gauge.maze) for name, brain in brains.items()}
    teams |= {style: Actor(network, np.array(team)) for style, team in evolved.items()}
    cells = {name: as_row(gauge.measures(team, plan.table_games, "table")) for name, team in teams.items()}
    return {"cells": cells, "steps": gauge.steps}


def online(plan: Plan, seed: int, arm: Arm, start: Team) -> Record:
    """One start's runs against the three players."""
    runs = [_online_run(plan, derive_seed(seed, player), arm, start, player) for player in PLAYERS]
    return {"runs": runs, "steps": sum(run["steps"] for run in runs)}


def _online_run(plan: Plan, seed: int, arm: Arm, start: Team, player: str) -> Record:
    trial = trial_of(player, arm.reading, plan.step_limit)
    gauge, learner = Gauge(trial, seed), learner_of(arm, start, trial, seed, plan.effort)
    guarded = arm.learner == GUARDED
    games, every = (plan.guarded_games, 1) if guarded else (plan.online_games, plan.online_every)
    points, teams = list(range(0, games + 1, every)), [learner.team]
    for _ in points[1:]:
        learner.play(trial, every)
        teams.append(learner.team)
    curve = [gauge.published_interest(team, point) for point, team in enumerate(teams)]
    marked = {"start": teams[0], "final": teams[-1], "best_again": teams[int(np.argmax(curve))]}
    careful = {name: gauge.measures(team, plan.careful_games, name).interest for name, team in marked.items()}
    return careful | {"games": points, "curve": curve, "steps": gauge.steps + learner.steps}


def adaptation(plan: Plan, seed: int, arm: Arm, order: Sequence[str], start: Team) -> Record:
    """The next player takes over as soon as I passes 0.7, or after `stage_games` if it does not."""
    learner = learner_of(arm, start, trial_of(order[0], arm.reading, plan.step_limit), seed, plan.effort)
    stages, steps = [], 0
    for player in order:
        trial = trial_of(player, arm.reading, plan.step_limit)
        gauge, curve, passed_after = Gauge(trial, derive_seed(seed, player)), [], None
        for games in range(plan.online_every, plan.stage_games + 1, plan.online_every):
            learner.play(trial, plan.online_every)
            curve.append(gauge.published_interest(learner.team, games))
            if curve[-1] >= INTERESTING:
                passed_after = games
                break
        stages.append({"player": player, "curve": curve, "passed_after": passed_after})
        steps += gauge.steps
    return {"stages": stages, "steps": steps + learner.steps}


def schooling(plan: Plan, seed: int, school: School, player: str) -> Record:
    """Agents are scored against the scripted player itself, as the source's were against its opponent."""
    trial, model = trial_of(player, step_limit=plan.step_limit), load_brain(school.role_model)
    gauge, setting = Gauge(trial, seed), Setting(trial.maze, trial.rules)
    brain = (PlainEvolution if school.plain else Imitation)(stretch=plan.imitation_stretch, **school.settings)
    logs = record_role_model(model, new_mind(model).state, seed, trial.maze, gauge.player)
    mind = Mind("imitation", brain.start_from(logs, np.random.default_rng(seed)))
    steps, shares, teams = sum(log.steps for log in logs), [], {0: mind.weights}
    for number in range(1, plan.imitation_rounds + 1):
        progress = run_round(brain, Job(mind, setting, seed, None), stand_in=gauge.player)
        mind, population = progress.applied_to(mind), progress.report.population
        assert population is not None
        steps += progress.report.imagined_steps
        shares.append(defective(population) / len(population.scores))
        if number % plan.imitation_every == 0:
            teams[number] = mind.weights
    curve = [
        gauge.measures(brain.team(weights, trial.maze), plan.careful_games // 2, number).performance
        for number, weights in teams.items()
    ]
    return {"rounds": list(teams), "curve": curve, "defective": shares, "steps": steps + gauge.steps}


def race(plan: Plan, seed: int, mind: Mind, player: str) -> Record:
    """Game by game, until frozen ghosts reach 0.7."""
    trial = trial_of(player, step_limit=plan.step_limit)
    gauge, learner = Gauge(trial, seed), Seated(mind, trial, seed, plan.effort)
    curve, passed_after = [], None
    for games in range(plan.race_games + 1):
        if games:
            learner.play(trial, 1)
        measures = gauge.measures(learner.team, plan.careful_games, "race")
        curve.append(measures.interest)
        if passed_after is None and measures.interest >= INTERESTING:
            passed_after = games
        if passed_after is not None and games >= plan.fewest_race_games:
            break
    steps = gauge.steps + learner.steps
    return {"curve": curve, "passed_after": passed_after, "last": as_row(measures), "steps": steps}
