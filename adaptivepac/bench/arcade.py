"""Whole arcade runs, each by a new profile: the ghosts and their model of the player start afresh."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from statistics import fmean
from typing import Any

from adaptivepac.bench.arguments import Progress, unwatched
from adaptivepac.bench.entrant import Entrant
from adaptivepac.bench.learn import run_seed
from adaptivepac.bench.matchup import Matchup
from adaptivepac.bench.pool import workers
from adaptivepac.brains.conditions import Conditions
from adaptivepac.learning.learner import InlineLearner, Learner
from adaptivepac.play.run import Run, players_rank
from adaptivepac.play.run_events import Kind
from adaptivepac.play.session import PlayerFor, Session
from adaptivepac.sim.maze import Maze
from adaptivepac.sim.policy import Actor
from adaptivepac.sim.rules import ARCADE, measured_steps

MEANS = ("score", "levels", "steps")
COUNTED = {"ghosts": Kind.GHOST, "prizes": Kind.PRIZE, "bluffs": Kind.BLUFF, "escapes": Kind.ESCAPE}
_PATIENCE = 10  # times t_max: a game that lasts so long is going nowhere, and costs a life

Row = dict[str, Any]


@dataclass(frozen=True)
class RunPlan:
    mazes: tuple[Maze, ...]
    rank: int | None = None
    """Of the first level. None leaves it to the challenge."""
    challenge: str | None = None
    frozen: bool = False
    effort: float = 1.0
    """The share of a round's imagined games that are played, as on a machine that cannot keep up."""


def played_run(
    plan: RunPlan, entrant: Entrant, player: Actor | PlayerFor, seed: int, learner: Learner | None
) -> Run:
    rules = replace(ARCADE, step_limit=_PATIENCE * max(map(measured_steps, plan.mazes)))
    session = Session(
        Conditions(plan.mazes[0], rules, plan.challenge),
        entrant.brain,
        entrant.memory,
        player=player,
        learner=learner,
        seed=seed,
        frozen=plan.frozen,
    )
    run = Run(session, plan.mazes, plan.rank)
    run.play_out()
    return run


def row_of(run: Run) -> Row:
    standing, tally = run.standing, run.tally
    return {
        "score": standing.score,
        "levels": standing.levels_cleared,
        "steps": standing.steps,
        "rank": standing.rank,
        "players_rank": players_rank(run.session.brain, run.session.memory),
        **{name: tally[kind] for name, kind in COUNTED.items()},
    }


def _numbered_row(plan: RunPlan, matchup: Matchup, seed: int, item: tuple[int, Entrant]) -> tuple[int, Row]:
    number, entrant = item
    run = played_run(
        plan,
        entrant,
        lambda maze: replace(matchup, maze=maze).player_actor(),
        run_seed(seed, number),
        InlineLearner(effort=plan.effort),
    )
    return number, row_of(run)


def play_runs(
    plan: RunPlan,
    matchup: Matchup,
    entrants: Sequence[Entrant],
    seed: int,
    jobs: int = 1,
    progress: Progress = unwatched,
) -> Row:
    """A run for each entrant, against the matchup's player. Returns the means, and each run under `runs`."""
    rows: dict[int, Row] = {}
    with workers(min(jobs, len(entrants))) as spread:
        for number, row in spread(partial(_numbered_row, plan, matchup, seed), enumerate(entrants)):
            rows[number] = row
            progress(len(rows), len(entrants))
    runs = [rows[number] for number in sorted(rows)]
    return {name: fmean(row[name] for row in runs) for name in (*MEANS, *COUNTED)} | {"runs": runs}
