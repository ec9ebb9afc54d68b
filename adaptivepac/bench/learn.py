"""Learning curves: a brain plays and learns, and is measured frozen on games that it never sees."""

import time
from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import inf
from typing import Any

import numpy as np

from adaptivepac.bench.entrant import Entrant
from adaptivepac.bench.matchup import Matchup, as_row
from adaptivepac.bench.pool import workers
from adaptivepac.bench.recorder import ReplayRecorder
from adaptivepac.bench.score import play_frozen
from adaptivepac.bench.statistics import Point, pooled
from adaptivepac.brains.contract import Brain
from adaptivepac.learning.learner import InlineLearner, RoundResult
from adaptivepac.learning.memory import TeamMemory
from adaptivepac.measures.interest import protocol
from adaptivepac.play.session import Session
from adaptivepac.sim.chance import derive_seed
from adaptivepac.sim.log import RESULT, Results

_LEG_SECONDS = {False: 0.25, True: 4.0}  # between reports, by whether runs wait for each other


@dataclass(frozen=True)
class Schedule:
    matchup: Matchup
    games: int
    every: int
    eval_games: int = 500
    challenge: str | float | None = None
    then: Matchup | None = None
    """Takes over after `switch_after` games; the learner is not told."""
    switch_after: int = 0

    @property
    def all_games(self) -> int:
        """Those that a run learns from, and those that it is measured on."""
        return self.games + (1 + -(-self.games // self.every)) * self.eval_games

    def matchup_after(self, games: int) -> Matchup:
        return self.then if self.then and games >= self.switch_after else self.matchup

    def is_measured_after(self, games: int) -> bool:
        return games % self.every == 0 or games == self.games


@dataclass(frozen=True)
class LearningRun:
    """A run so far. It goes on in the same way wherever and whenever it is taken up."""

    schedule: Schedule
    seed: int
    brain: Brain
    memory: TeamMemory
    played: int = 0
    curve: tuple[Point, ...] = ()
    """A point also has the `games` played so far, and the `player` that it was measured against."""
    games: Mapping[str, bytes] = field(default_factory=dict)
    """The result rows of the first point (`before`), the last (`after`), and the games played (`during`)."""
    recorder: ReplayRecorder | None = None
    imagined_steps: int = 0
    """The steps imagined in all the rounds of learning so far."""
    guesses: tuple[int, int] = (0, 0)
    """Those that were right, and all of them, since the last point of the curve."""

    @property
    def finished(self) -> bool:
        return self.played == self.schedule.games and bool(self.curve)

    @property
    def entrant(self) -> Entrant:
        return Entrant(self.brain, self.memory)

    @property
    def during(self) -> Point | None:
        """The measures of the games that were played while learning."""
        if not self.played:
            return None
        return as_row(protocol(np.frombuffer(self.games["during"], RESULT), self.schedule.matchup.parameters))

    def recorded(self, recorder: ReplayRecorder, number: int) -> "LearningRun":
        return replace(
            self, recorder=replace(recorder, challenge=self.schedule.challenge).within("run", number)
        )

    def as_record(self) -> dict[str, Any]:
        """How far it has come, as JSON holds it."""
        names = ("seed", "played", "curve", "imagined_steps", "guesses")
        games = {stage: rows.hex() for stage, rows in self.games.items()}
        return {name: getattr(self, name) for name in names} | {"games": games}


def games_from(text: str) -> Results:
    return np.frombuffer(bytes.fromhex(text), RESULT)


class _CountingLearner(InlineLearner):
    imagined_steps = 0

    def collect(self) -> RoundResult | None:
        result = super().collect()
        self.imagined_steps += result.report.imagined_steps if result else 0
        return result


def run_seed(seed: int, run: int) -> int:
    return derive_seed(seed, "run", run) if run else seed


def measured(run: LearningRun, matchup: Matchup, *occasion: object) -> tuple[Point, Results]:
    """Every point of a run takes the same series of games, so a curve moves only if the ghosts do."""
    schedule, recorder = run.schedule, run.recorder and run.recorder.within(*occasion)
    played = play_frozen(
        matchup, run.entrant, schedule.eval_games, run.seed, challenge=schedule.challenge, recorder=recorder
    )
    measures, (right, guesses) = protocol(played.results, matchup.parameters), run.guesses
    point = {"games": run.played, "player": matchup.player, **as_row(measures)}
    # Only ghosts that act on a guess are credited with it.
    point["guess_rate"] = right / guesses if guesses and run.brain.uses_player_model else None
    point |= {
        "imagined_steps": run.imagined_steps,
        "imagined_per_step": played.imagined_steps / measures.steps,
    }
    return point, played.results


def _with_point(run: LearningRun) -> LearningRun:
    point, results = measured(run, run.schedule.matchup_after(run.played), "after", run.played)
    games = {"before": results.tobytes(), **run.games, "after": results.tobytes()}
    return replace(run, curve=(*run.curve, point), games=games, guesses=(0, 0))


def _leg(task: tuple[int, LearningRun, float]) -> tuple[int, LearningRun]:
    number, run, seconds = task
    schedule, until = run.schedule, time.monotonic() + seconds
    matchup, learner = schedule.matchup_after(run.played), _CountingLearner()
    run = run if run.curve else _with_point(run)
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
    guesser, rows = session.guesser, [run.games.get("during", b"")]
    assert guesser is not None
    while not run.finished and schedule.matchup_after(run.played) is matchup:
        log = session.play_game()
        rows.append(session.result().tobytes())
        if run.recorder:
            run.recorder.within("played").keep(log, run.played, matchup, run.seed)
        right, guesses = run.guesses
        run = replace(
            run,
            memory=session.memory,
            played=run.played + 1,
            imagined_steps=learner.imagined_steps,
            guesses=(right + sum(guess.right for guess in guesser.of_game), guesses + len(guesser.of_game)),
        )
        if schedule.is_measured_after(run.played):
            run = _with_point(run)
        if time.monotonic() > until:
            break
    return number, replace(run, games={**run.games, "during": b"".join(rows)})


def follow(
    runs: Sequence[LearningRun], jobs: int = 1, cluster: str | None = None
) -> Generator[list[LearningRun], None, None]:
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


def finish(run: LearningRun) -> LearningRun:
    while not run.finished:
        run = _leg((0, run, inf))[1]
    return run


def mean_curve(curves: Sequence[Sequence[Point]]) -> list[Point]:
    return [pooled(points) for points in zip(*curves, strict=True)]
