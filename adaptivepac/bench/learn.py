"""Learning curves: a brain plays and learns, and is measured frozen on games that it never sees."""

import time
from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from adaptivepac.bench.matchup import FIGURES, Matchup, as_row
from adaptivepac.bench.pool import workers
from adaptivepac.bench.score import score
from adaptivepac.bench.statistics import mean_interval
from adaptivepac.brains.imitation.brain import Imitation
from adaptivepac.brains.imitation.recording import record_role_model
from adaptivepac.brains.registry import load_brain
from adaptivepac.learning.learner import InlineLearner
from adaptivepac.learning.memory import TeamMemory
from adaptivepac.measures.interest import MEASURES
from adaptivepac.play.session import Session
from adaptivepac.players.registry import load_player
from adaptivepac.sim.chance import derive_seed

CurvePoint = dict[str, Any]
"""`games` played so far, the `player` measured against, each measure, and their `intervals`."""

_LEG_SECONDS = {False: 0.25, True: 4.0}  # between reports, by whether runs wait for each other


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
    memory: TeamMemory
    played: int = 0
    curve: tuple[CurvePoint, ...] = ()

    @property
    def finished(self) -> bool:
        return self.played == self.schedule.games and bool(self.curve)


def run_seed(seed: int, run: int) -> int:
    return derive_seed(seed, "run", run) if run else seed


def imitating(model: TeamMemory, matchup: Matchup, seed: int) -> TeamMemory:
    """A new `imitation` memory, drawn from a recording of the role model against the trial's player."""
    player, rng = load_player(matchup.player, matchup.maze), np.random.default_rng(seed)
    logs = record_role_model(load_brain(model.brain), model.state, seed, matchup.maze, player)
    return TeamMemory("imitation", Imitation().start_from(logs, rng))


def _measured(run: Run) -> Run:
    """Every point of a run takes the same series of games, so a curve moves only if the ghosts do."""
    matchup = run.schedule.matchup_after(run.played)
    measures, _ = score(matchup, run.memory, run.schedule.eval_games, run.seed)
    point = {"games": run.played, "player": matchup.player, **as_row(measures)}
    return replace(run, curve=(*run.curve, point))


def _leg(task: tuple[int, Run, float]) -> tuple[int, Run]:
    number, run, seconds = task
    schedule, brain, until = run.schedule, load_brain(run.memory.brain), time.monotonic() + seconds
    matchup = schedule.matchup_after(run.played)
    run = run if run.curve else _measured(run)
    session = Session(
        matchup.conditions(schedule.challenge),
        brain,
        run.memory,
        player=load_player(matchup.player, matchup.maze),
        learner=InlineLearner(),
        seed=run.seed,
    )
    while not run.finished and time.monotonic() < until and schedule.matchup_after(run.played) is matchup:
        session.play_game()
        run = replace(run, memory=session.memory, played=run.played + 1)
        if schedule.is_measured_after(run.played):
            run = _measured(run)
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


def learn(runs: Sequence[Run], jobs: int = 1) -> list[Run]:
    """The same runs, finished. They need not share a course."""
    finished = list(runs)
    for finished in follow(runs, jobs):  # noqa: B007
        pass
    return finished


def mean_curve(runs: Sequence[Run]) -> list[CurvePoint]:
    """With several runs, an interval is of the mean over runs; with one, of that run's games."""
    if len(runs) == 1:
        return list(runs[0].curve)
    curve = []
    for points in zip(*(run.curve for run in runs), strict=True):
        values = {name: [point[name] for point in points] for name in FIGURES}
        means = {name: float(np.mean(values[name])) for name in FIGURES}
        intervals = {name: list(mean_interval(values[name]).as_share()[1:]) for name in MEASURES}
        curve.append(points[0] | means | {"intervals": intervals})
    return curve
