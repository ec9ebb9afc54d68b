"""How near the learners come to the challenge, how even the ladder is, and how steady a rank."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from statistics import fmean
from typing import NamedTuple

import numpy as np

from adaptivepac.brains.challenges import aim_of
from adaptivepac.brains.conditions import Conditions
from adaptivepac.brains.registry import load_brain
from adaptivepac.learning.learner import InlineLearner
from adaptivepac.learning.memory import new_memory, team_of
from adaptivepac.learning.skill import players_rank
from adaptivepac.measures.interest import Measures, measure
from adaptivepac.play.run.ranks import starting_rank
from adaptivepac.play.run.run import Run, open_session
from adaptivepac.play.run.spec import RunSpec
from adaptivepac.play.session import Session
from adaptivepac.play.stand_in import open_player
from adaptivepac.players.registry import HELD_OUT
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.chance import derive_seed
from adaptivepac.sim.maze import Maze
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.policy import Actor
from adaptivepac.sim.rules import ARCADE, CAUGHT, Rules
from tools.results.odd_players import ODD, UNTRIED
from tools.results.prediction import PEOPLE
from tools.results.tables import table

SEED = 20270502
RULES = Rules(step_limit=1200)
AIM = aim_of("balanced")
SCORED = 80  # games for each run, which the ghosts never learn from
PLANNERS = ("novice", "casual", "skilled", "expert")
MODELS = {f"model of person {number}": str(path) for number, path in enumerate(PEOPLE, 1)}
PUBLIC = PEOPLE[0].parents[1] / "mazes" / "public"
MAZES = {name: name for name in ("pocket", "subway", "generated-7")}
MAZES["classic-medium.board"] = str(PUBLIC / "classic-medium.board")
OTHERS_MODELS = [f"model of person {number}" for number in (1, 3, 4, 6, 9)]
RUNGS = (1, 3, 5, 8, 12, 16)
LADDER_PLAYERS = ("child", "glancer", "novice", "casual", "expert", "watcher")
RUNS = {"players": 3, "strangers": 2, "mazes": 2, "others": 2}
ARCADE_RUNS = 5


class Outcome(NamedTuple):
    before: Measures
    after: Measures


def arena_of(player: str, maze: Maze) -> Arena:
    return Arena(maze, (ODD | UNTRIED).get(player) or open_player(MODELS.get(player, player), maze), RULES)


def sitting(brain_name: str, player: Actor, conditions: Conditions, games: int, seed: int) -> Session:
    brain, learner = load_brain(brain_name), InlineLearner()
    session = Session(conditions, brain, new_memory(brain, seed), player=player, learner=learner, seed=seed)
    for _ in range(games):
        session.play_game()
    return session


@cache
def learned(brain_name: str, player: str, maze: str, games: int, number: int) -> Outcome:
    """Returns one run's measures with no learning and after so many games, on the same seeds."""
    conditions, seed = Conditions(load_maze(maze), RULES, "balanced"), derive_seed(SEED, player, number)
    arena = arena_of(player, conditions.maze)
    session = sitting(brain_name, arena.player, conditions, games, seed)
    scored = SCORED if session.brain.sets_traps else 4 * SCORED
    memories = new_memory(session.brain, seed), session.memory
    teams = (team_of(session.brain, memory, conditions) for memory in memories)
    return Outcome(*(measure(arena.play(team, scored, seed + 1), conditions.parameters) for team in teams))


def runs(brain_name: str, player: str, games: int, count: int, maze: str = "reference") -> list[Outcome]:
    return [learned(brain_name, player, maze, games, number) for number in range(count)]


def mean(outcomes: Sequence[Outcome], name: str) -> np.ndarray:
    values = [[getattr(measures, name) for measures in outcome] for outcome in outcomes]
    return np.asarray(np.mean(values, axis=0))


def beside(pair: Iterable[float]) -> str:
    before, after = pair
    return f"{after:.2f} ({before:.2f})"


def mean_miss(groups: Iterable[Sequence[Outcome]]) -> str:
    return beside(np.mean([abs(mean(outcomes, "catch_rate") - AIM) for outcomes in groups], axis=0))


def hunters_table(players: Iterable[str], games: int, count: int) -> str:
    groups = {player: runs("lookahead", player, games, count) for player in players}
    names = "catch_rate", "interest", "early_share", "retreats"
    rows = [[player, *(beside(mean(group, name)) for name in names)] for player, group in groups.items()]
    everybody = [outcome for group in groups.values() for outcome in group]
    rows.append(["Mean", *(beside(mean(everybody, name)) for name in names)])
    single = mean_miss([outcome] for outcome in everybody)
    return (
        f"{table(['Player', 'Catch rate', 'I', 'Early share', 'Retreats'], rows)}\n\n"
        f"A player's mean misses the aim by {mean_miss(groups.values())}, and a single run by {single}."
    )


def maze_rows() -> Iterator[list[object]]:
    for name, maze in MAZES.items():
        groups = [runs("lookahead", player, 5, RUNS["mazes"], maze) for player in ("novice", "expert")]
        yield [f"`{name}`", *(beside(mean(group, "catch_rate")) for group in groups), mean_miss(groups)]


def learner_rows() -> Iterator[list[object]]:
    for brain in ("neural", "imitation"):
        groups = [runs(brain, player, 10, RUNS["others"]) for player in OTHERS_MODELS]
        everybody = [outcome for group in groups for outcome in group]
        least = min(np.diff(mean(group, "interest"))[0] for group in groups)
        figures = (beside(mean(everybody, name)) for name in ("interest", "early_share", "retreats"))
        yield [f"`{brain}`", mean_miss(groups), *figures, f"{least:+.2f}"]


@cache
def ladder_row(player: str) -> list[object]:
    maze = load_maze("reference")
    arena = arena_of(player, maze)
    session = sitting("lookahead", arena.player, Conditions(maze, RULES, rank=5), 4, SEED)
    teams = (team_of(session.brain, session.memory, Conditions(maze, RULES, rank=rank)) for rank in RUNGS)
    return [player, *((arena.play(team, SCORED, SEED)["outcome"] == CAUGHT).mean() for team in teams)]


@cache
def rank_row(player: str) -> list[object]:
    """One profile plays run after run."""
    brain, starts, ranks = load_brain("lookahead"), [], []
    memory = new_memory(brain)
    for number in range(ARCADE_RUNS):
        spec = RunSpec(brain.name, ARCADE, seed=derive_seed(SEED, "rank", number), player=player)
        starts.append(starting_rank(brain, memory, spec.challenge))
        run = Run(spec, open_session(spec, brain, memory, InlineLearner()))
        for _ in run.playing():
            pass
        memory = run.session.memory
        ranks.append(players_rank(memory.skill) or 0)
    return [player, f"{ranks[-1]:.1f}", f"{fmean(ranks[2:]):.1f}", ", ".join(map(str, starts))]


def section() -> str:
    learners = ["Brain", "Mean miss", "I", "Early share", "Retreats", "Least gain in I"]
    return f"""## Difficulty

The challenge is `balanced`, which aims at a catch rate of {AIM}, with a limit of 1,200 steps. Each figure is
scored on at least {SCORED} games a run that the ghosts never learn from, and has in brackets what no learning
gets. A few real games say little, so one run's catch rate is good to about ±0.13, and its I to ±0.04. All
players are scripted or are models of people, whose tables and the public mazes are read from `../shared`.

### The Hunters, after 5 games

Runs for each: {RUNS["players"]}. The planners and persons 2, 5 and 7 were used in tuning. An overshoot of
all fourteen, on other seeds, prompted the controller's prior mean.

{hunters_table([*PLANNERS, *MODELS], 5, RUNS["players"])}

### Players who took no part in tuning, after 8 games

Runs for each: {RUNS["strangers"]}. The last three go by a clock, so that the model imitates them badly.
`commuter` prompted one change: in Classic the ghosts do not grow stronger against a player who eats nothing.

{hunters_table([*HELD_OUT, *UNTRIED], 8, RUNS["strangers"])}

### Other mazes, after 5 games

Catch rates. Runs for each: {RUNS["mazes"]}.

{table(["Maze", "`novice`", "`expert`", "Mean miss"], maze_rows())}

### The other learners, after 10 games

Against the models of persons 1, 3, 4, 6 and 9, who took no part in tuning. Runs for each: {RUNS["others"]}.

{table(learners, learner_rows())}

### The ladder

The catch rate at each rank, on `reference`, by Hunters who have seen four games. The child stops to think
and sees ghosts late, and the glancer looks at them half of the time. Both were used to set the ladder.

{table(["Player", *map(str, RUNGS)], map(ladder_row, LADDER_PLAYERS))}

### Rank

One new profile for each player, over {ARCADE_RUNS} arcade runs.

{table(["Player", "Last own rank", "Mean from run 3", "The runs started at"], map(rank_row, PLANNERS))}
"""
