"""Learning curves: a brain plays and learns, and is measured frozen on games that it never sees."""

import time
from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from math import inf
from typing import Any

import numpy as np

from adaptivepac.bench.entrant import Entrant
from adaptivepac.bench.matchup import FIGURES, Matchup, as_row
from adaptivepac.bench.pool import workers
from adaptivepac.bench.score import play_frozen
from adaptivepac.bench.statistics import mean_interval
from adaptivepac.brains.contract import Brain
from adaptivepac.learning.learner import InlineLearner, Progress
from adaptivepac.learning.memory import TeamMemory
from adaptivepac.measures.interest import MEASURES, protocol
from adaptivepac.play.session import Session
from adaptivepac.sim.chance import derive_seed

CurvePoint = dict[str, Any]
"""`games` played so far, the `player` measured against, each figure, and the measures' `intervals`."""

_LEG_SECONDS = {False: 0.25, True: 4.0}  # between reports, by whether runs wait for each other
_COSTS = ("imagined_steps", "imagined_per_step")


@dataclass(frozen=True)
class Schedule:
    matchup: Matchup
    games: int
    every: int
    eval_games: int = 500
    challenge: str | None = None
    then: Matchup | None = None
    """Takes over after `switch_after` games; the learner is not told."""
    switch_after: int = 0

    def matchup_after(self, games: int) -> Matchup:
        return self.then if self.then and games >= self.switch_after else self.matchup

    def is_measured_after(self, games: int) -> bool:
        return games % self.every == 0 or games == self.games


@dataclass(frozen=True)
class Run:
    """A run so far. It goes on in the same way wherever and whenever it is taken up."""

    schedule: Schedule
    seed: int
    brain: Brain
    memory: TeamMemory
    played: int = 0
    curve: tuple[CurvePoint, ...] = ()
    imagined_steps: int = 0
    """In all the rounds of learning so far."""
    guesses: tuple[int, int] = (0, 0)
    """Those that were right, and all of them, since the last point of the curve."""

    @property
    def finished(self) -> bool:
        return self.played == self.schedule.games and bool(self.curve)

    @property
    def entrant(self) -> Entrant:
        return Entrant(self.brain, self.memory)


class _CountingLearner(InlineLearner):
    imagined_steps = 0

    def collect(self) -> Progress | None:
        progress = super().collect()
        self.imagined_steps += progress.report.imagined_steps if progress else 0
        return progress


def run_seed(seed: int, run: int) -> int:
    return derive_seed(seed, "run", run) if run else seed


def point_of(run: Run, matchup: Matchup) -> CurvePoint:
    """Every point of a run takes the same series of games, so a curve moves only if the ghosts do."""
    schedule = run.schedule
    played = play_frozen(matchup, run.entrant, schedule.eval_games, run.seed, challenge=schedule.challenge)
    measures, (right, guesses) = protocol(played.results, matchup.parameters), run.guesses
    return {
        "games": run.played,
        "player": matchup.player,
        **as_row(measures),
        "guess_rate": right / guesses if guesses else None,
        "imagined_steps": run.imagined_steps,
        "imagined_per_step": played.imagined_steps / measures.steps,
    }


def _measured(run: Run) -> Run:
    point = point_of(run, run.schedule.matchup_after(run.played))
    return replace(run, curve=(*run.curve, point), guesses=(0, 0))


def _leg(task: tuple[int, Run, float]) -> tuple[int, Run]:
    number, run, seconds = task
    schedule, until = run.schedule, time.monotonic() + seconds
    matchup, learner = schedule.matchup_after(run.played), _CountingLearner()
    run = run if run.curve else _measured(run)
    learner.imagined_steps = run.imagined_steps
    session = Session(
        matchup.conditions(schedule.challenge),
        run.brain,
        run.memory,
        player=matchup.player_actor(),
        learner=learner,
        seed=run.seed,
        guessing=True,
    )
    guesser = session.guesser
    assert guesser is not None
    while not run.finished and schedule.matchup_after(run.played) is matchup:
        session.play_game()
        right, guesses = run.guesses
        run = replace(
            run,
            memory=session.memory,
            played=run.played + 1,
            imagined_steps=learner.imagined_steps,
            guesses=(right + sum(guess.right for guess in guesser.of_game), guesses + len(guesser.of_game)),
        )
        if schedule.is_measured_after(run.played):
            run = _measured(run)
        if time.monotonic() > until:
            break
    return number, run


def follow(
    runs: Sequence[Run], jobs: int = 1, cluster: str | None = None
) -> Generator[list[Run], None, None]:
    """The runs as they stand, again and again until all are finished."""
    runs, jobs = list(runs), min(jobs, len(runs))
    with workers(jobs, cluster=cluster) as spread:
        while waiting := [number for number, run in enumerate(runs) if not run.finished]:
            # The least advanced, in whole rows of workers, so that none stands idle.
            waiting.sort(key=lambda number: runs[number].played)
            chosen = waiting if cluster else waiting[: max(jobs, len(waiting) // jobs * jobs)]
            seconds = _LEG_SECONDS[jobs > 1 or cluster is not None]
            for number, run in spread(_leg, [(at, runs[at], seconds) for at in chosen]):
                runs[number] = run
                yield list(runs)


def finish(run: Run) -> Run:
    while not run.finished:
        run = _leg((0, run, inf))[1]
    return run


def mean_point(points: Sequence[CurvePoint]) -> CurvePoint:
    """With several runs, an interval is of the mean over runs; with one, of that run's games."""
    if len(points) == 1:
        return points[0]
    values = {name: [point[name] for point in points] for name in (*FIGURES, *_COSTS)}
    means = {name: float(np.mean(each)) for name, each in values.items()}
    intervals = {name: list(mean_interval(values[name]).as_share()[1:]) for name in MEASURES}
    rates = [point["guess_rate"] for point in points if point["guess_rate"] is not None]
    return (
        points[0] | means | {"intervals": intervals, "guess_rate": float(np.mean(rates)) if rates else None}
    )


def mean_curve(curves: Sequence[Sequence[CurvePoint]]) -> list[CurvePoint]:
    return [mean_point(points) for points in zip(*curves, strict=True)]
