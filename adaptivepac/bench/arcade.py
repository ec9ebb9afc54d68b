"""Whole arcade runs, each by a new profile: the ghosts and their model of the player start afresh."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby, pairwise
from statistics import fmean
from typing import Any

from adaptivepac.bench.arguments import Progress, unwatched
from adaptivepac.bench.entrant import Entrant
from adaptivepac.bench.learn import run_seed
from adaptivepac.bench.pool import workers
from adaptivepac.learning.learner import InlineLearner
from adaptivepac.learning.skill import players_rank
from adaptivepac.play.run.events import EventKind, Moment
from adaptivepac.play.run.run import Run, open_session
from adaptivepac.play.run.spec import RunSpec

COUNTED = {
    "ghosts": EventKind.GHOST,
    "prizes": EventKind.PRIZE,
    "bluffs": EventKind.BLUFF,
    "escapes": EventKind.ESCAPE,
}
COUNTS = ("score", "levels", "steps", "traps", *COUNTED)
SHARES = ("idle_share", "quick_deaths")
IDLE_STEPS = 16  # the shortest stretch with nothing eaten that counts as idle
QUICK_STEPS = 80  # a new life that ends within so many is a quick death
_MEALS = {EventKind.PELLET, EventKind.FLOWN, EventKind.POWER_PELLET, EventKind.GHOST, EventKind.PRIZE}

Row = dict[str, Any]


@dataclass(frozen=True)
class RunPlan:
    spec: RunSpec
    frozen: bool = False
    effort: float = 1.0
    """The share of a round's imagined games that are played, as on a machine that cannot keep up."""

    def begin(self, entrant: Entrant, seed: int) -> Run:
        spec, learner = replace(self.spec, seed=seed), InlineLearner(effort=self.effort)
        return Run(spec, open_session(spec, entrant.brain, entrant.memory, learner, self.frozen))


def idle_share(steps: Sequence[Moment]) -> float:
    """Of the steps outside a fright, the share that lie in long stretches with nothing eaten."""
    idle = 0
    for (_, fed), group in groupby(steps, lambda step: (step.game, _has(step, *_MEALS))):
        stretch = list(group)
        if not fed and len(stretch) >= IDLE_STEPS:
            idle += sum(not step.frame.fright for step in stretch)
    return idle / max(sum(not step.frame.fright for step in steps), 1)


def quick_deaths(steps: Sequence[Moment]) -> float | None:
    """Of the lives that follow a death, the share that were soon lost. None where there was no such life."""
    deaths = [step.status.steps for step in steps if _has(step, EventKind.CAUGHT)]
    return _mean([later - earlier <= QUICK_STEPS for earlier, later in pairwise(deaths)])


def played_row(run: Run) -> Row:
    """Plays a run to its end, and returns its figures."""
    steps = [moment for moment in run.playing() if moment.frame.step]
    status, tally, levels = run.status, run.tally, run.levels
    return {
        "score": status.score,
        "levels": status.levels_cleared,
        "steps": status.steps,
        "rank": status.rank,
        "players_rank": players_rank(run.session.memory.skill),
        "traps": sum(level.traps for level in levels),
        **{name: tally[kind] for name, kind in COUNTED.items()},
        "idle_share": idle_share(steps),
        "quick_deaths": quick_deaths(steps),
        "mazes": [level.maze.hash for level in levels],
        "perks": [perk.id for perk in status.perks],
    }


def play_runs(
    plan: RunPlan, entrants: Sequence[Entrant], jobs: int = 1, progress: Progress = unwatched
) -> Row:
    """Plays a run for each entrant. Returns the means, and each run under `runs`."""
    rows: dict[int, Row] = {}
    with workers(min(jobs, len(entrants))) as spread:
        for number, row in spread(partial(_numbered_row, plan), enumerate(entrants)):
            rows[number] = row
            progress(len(rows), len(entrants))
    runs = [rows[number] for number in sorted(rows)]
    return {name: _mean([row[name] for row in runs]) for name in (*COUNTS, *SHARES)} | {"runs": runs}


def _numbered_row(plan: RunPlan, item: tuple[int, Entrant]) -> tuple[int, Row]:
    number, entrant = item
    return number, played_row(plan.begin(entrant, run_seed(plan.spec.seed, number)))


def _has(step: Moment, *kinds: EventKind) -> bool:
    return any(event.kind in kinds for event in step.events)


def _mean(values: Sequence[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None
