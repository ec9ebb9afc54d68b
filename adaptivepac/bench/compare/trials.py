"""The work of a comparison that runs somebody's code. Whatever goes wrong in it belongs to that brain."""

import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from statistics import fmean
from typing import Any

from adaptivepac.bench.entrant import BrainChoice, open_entrant
from adaptivepac.bench.learn import LearningRun, finish, measured
from adaptivepac.bench.matchup import Matchup
from adaptivepac.bench.parts import Record
from adaptivepac.learning.memory import team_of
from adaptivepac.support.errors import AdaptivePacError, BadInputError, TimeLimitError
from adaptivepac.testing import check_brain

OK, FAILED, HUNG = "ok", "failed", "hung"
_TIMED_GAMES, _TIMED_STEPS, _TIMED_MOVES = 5, 200, 50


def failure_record(error: AdaptivePacError) -> Record:
    status = HUNG if isinstance(error, TimeLimitError) else FAILED
    return {"status": status, "error": " ".join(str(error).split())}


def verdict_on(entry: tuple[BrainChoice, str | None]) -> str:
    """`OK`, or the promise that the brain breaks. One that cannot be opened, or that hangs, raises."""
    entrant = open_entrant(entry[0], 0, entry[1])
    try:
        check_brain(entrant.brain, entrant.memory.state)
    except TimeLimitError:
        raise
    except BadInputError as error:
        return " ".join(str(error).split())
    return OK


def run_record(start: LearningRun, others: Mapping[str, Matchup]) -> Record:
    """Learns, and then sets the ghosts against the `others`."""
    run = finish(start)
    points: dict[str, Record | None] = dict.fromkeys(others)
    for name, matchup in others.items():
        with suppress(BadInputError):  # a player that fails here has marked rows of its own
            points[name] = measured(run, matchup, "against", name)[0]
    return run.as_record() | {"others": points, "during": run.during, "seconds": _seconds_per_move(run)}


def _seconds_per_move(run: LearningRun) -> float | None:
    """Times the brain's choices alone, in a game or a few. The first is left out, as it may compile."""
    matchup, times = run.schedule.matchup, list[float]()
    team, arena = team_of(run.brain, run.memory, matchup.conditions(run.schedule.challenge)), matchup.arena()

    def timed(*situation: Any) -> int:
        began = time.perf_counter()
        move = team.choose(*situation)
        times.append(time.perf_counter() - began)
        return move

    for game in range(_TIMED_GAMES):
        if len(times) < _TIMED_MOVES:
            arena.begin(run.seed, game)
            arena.advance(replace(team, choose=timed), _TIMED_STEPS)
    return fmean(times[1:]) if times[1:] else None
