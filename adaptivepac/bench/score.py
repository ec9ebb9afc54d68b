"""Measures frozen ghosts."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from threading import Event
from typing import NamedTuple

import numpy as np

from adaptivepac.bench.entrant import Entrant
from adaptivepac.bench.matchup import Matchup
from adaptivepac.bench.pool import workers
from adaptivepac.bench.recorder import ReplayRecorder
from adaptivepac.brains.conditions import Conditions
from adaptivepac.learning.memory import team_of
from adaptivepac.sim.chance import derive_seed
from adaptivepac.sim.log import RESULT, GameLog, Results, Trap
from adaptivepac.sim.rules import PLAYING, Outcome
from adaptivepac.support.blame import watching

# A batch is a worker's task, and a step of the progress bar.
_COMPILED_BATCH_STEPS, _SLOW_BATCH_STEPS = 8_000_000, 10_000
# Compiled code hears no signal, so it plays in slices that are sized by the clock.
_SLICE_SECONDS, _FIRST_SLICE_STEPS, _GROWTH = 0.05, 32, 4


class Batch(NamedTuple):
    games: range
    results: Results
    imagined_steps: int


class Played(NamedTuple):
    results: Results
    seconds: float
    """The time of simulation, without compiling or start-up."""
    imagined_steps: int
    """The steps imagined by ghosts that look ahead while they play."""


def series_of(seed: int) -> int:
    """Scored games are a series of their own: no learner plays or imagines them."""
    return derive_seed(seed, "score")


def _play(
    matchup: Matchup,
    entrant: Entrant,
    conditions: Conditions,
    seed: int,
    recorder: ReplayRecorder | None,
    dropped: Event | None,
    games: range,
) -> Batch:
    arena, limit = matchup.arena(), matchup.rules.limit(matchup.maze)
    team = team_of(entrant.brain, entrant.memory, conditions)
    series = series_of(seed)
    results, done, steps, under_way = np.zeros(len(games), RESULT), 0, _FIRST_SLICE_STEPS, False
    while done < len(games) and not (dropped and dropped.is_set()):
        began = time.monotonic()
        with watching(entrant.brain):
            if steps >= limit and not (under_way or recorder):
                count = min(steps // limit, len(games) - done)
                results[done : done + count] = arena.play(team, count, series, games[done])
                done += count
            else:
                if not under_way:
                    arena.begin(series, games[done])
                    moves, traps = [], list[Trap]()
                moves.append(arena.advance(team, min(steps, limit)))
                traps += arena.new_traps
                under_way = arena.position.outcome == PLAYING
                if recorder and not under_way:
                    ending = Outcome(arena.position.outcome), arena.rules, arena.start
                    log = GameLog(arena.maze, np.concatenate(moves), *ending, traps=tuple(traps))
                    recorder.keep(log, games[done], matchup, seed)
                if not under_way:
                    results[done], done = arena.result()[0], done + 1
        quick = time.monotonic() - began < _SLICE_SECONDS
        steps = min(steps * _GROWTH, _COMPILED_BATCH_STEPS) if quick else max(steps // 2, 1)
    return Batch(games, results, int(arena.context.imagined_steps))


def _warm_up(matchup: Matchup, entrant: Entrant, _worker: int) -> None:
    """Loads the compiled code, so that it is not timed."""
    arena = replace(matchup, rules=replace(matchup.rules, step_limit=1)).arena()
    team = team_of(entrant.brain, entrant.memory, matchup.conditions())
    arena.play(team, 1, 0)
    arena.record(team, 0)
    arena.result()


def play_frozen(
    matchup: Matchup,
    entrant: Entrant,
    games: int,
    seed: int = 0,
    jobs: int = 1,
    progress: Callable[[int], object] = lambda _: None,
    cluster: str | None = None,
    rank: int | None = None,
    challenge: str | float | None = None,
    recorder: ReplayRecorder | None = None,
) -> Played:
    """`progress` hears how many games are done."""
    conditions = matchup.conditions(challenge, rank)
    team = team_of(entrant.brain, entrant.memory, conditions)
    compiled = bool(team.address and matchup.player_actor().address) and not (matchup.model or recorder)
    batch_steps = _COMPILED_BATCH_STEPS if compiled and team.model is None else _SLOW_BATCH_STEPS
    size = max(1, min(batch_steps // matchup.rules.limit(matchup.maze), -(-games // jobs)))
    batches = (range(first, min(first + size, games)) for first in range(0, games, size))
    # Processes can be killed, but threads must be asked to stop.
    dropped = Event() if compiled and cluster is None else None
    results, jobs, done, imagined_steps = np.zeros(games, RESULT), min(jobs, games), 0, 0
    with workers(jobs, compiled=compiled, cluster=cluster) as spread:
        try:
            list(spread(partial(_warm_up, matchup, entrant), range(jobs)))
            began = time.perf_counter()
            for batch in spread(
                partial(_play, matchup, entrant, conditions, seed, recorder, dropped), batches
            ):
                results[batch.games.start : batch.games.stop] = batch.results
                done, imagined_steps = done + len(batch.games), imagined_steps + batch.imagined_steps
                progress(done)
            return Played(results, time.perf_counter() - began, imagined_steps)
        finally:
            if dropped:
                dropped.set()
