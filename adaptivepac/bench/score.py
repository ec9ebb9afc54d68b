"""Measures frozen ghosts."""

import time
from collections.abc import Callable
from functools import partial

import numpy as np

from adaptivepac.bench.matchup import Matchup
from adaptivepac.bench.pool import workers
from adaptivepac.brains.conditions import Conditions
from adaptivepac.brains.registry import load_brain
from adaptivepac.learning.memory import TeamMemory, team_of
from adaptivepac.measures.interest import Measures, protocol
from adaptivepac.sim.chance import derive_seed
from adaptivepac.sim.log import RESULT, Results
from adaptivepac.sim.policy import Actor

# About a tenth of a second, so that progress shows and Ctrl-C is heard.
_COMPILED_BATCH_STEPS, _PYTHON_BATCH_STEPS = 2_000_000, 10_000


def _team(matchup: Matchup, memory: TeamMemory) -> Actor:
    return team_of(load_brain(memory.brain), memory, Conditions(matchup.maze, matchup.rules))


def _play(matchup: Matchup, memory: TeamMemory, seed: int, games: range) -> tuple[range, Results]:
    team = _team(matchup, memory)
    # A series of its own: no learner plays or imagines these games.
    return games, matchup.arena().play(team, len(games), derive_seed(seed, "score"), games.start)


def score(
    matchup: Matchup,
    memory: TeamMemory,
    games: int,
    seed: int = 0,
    jobs: int = 1,
    progress: Callable[[int], None] = lambda _: None,
    cluster: str | None = None,
) -> tuple[Measures, float]:
    """By the published protocol; and the seconds of simulation, without compiling or start-up."""
    actors = matchup.arena().player, _team(matchup, memory)
    compiled = all(actor.address for actor in actors)
    quick = compiled and actors[1].model is None
    batch_steps = _COMPILED_BATCH_STEPS if quick else _PYTHON_BATCH_STEPS
    size = max(1, min(batch_steps // matchup.rules.limit(matchup.maze), -(-games // jobs)))
    batches = [range(first, min(first + size, games)) for first in range(0, games, size)]
    play, results, jobs = (
        partial(_play, matchup, memory, seed),
        np.zeros(games, RESULT),
        min(jobs, games),
    )
    with workers(jobs, compiled=compiled, cluster=cluster) as spread:
        list(spread(play, [range(1)] * jobs))
        began = time.perf_counter()
        for batch, rows in spread(play, batches):
            results[batch.start : batch.stop] = rows
            progress(len(batch))
        seconds = time.perf_counter() - began
    return protocol(results, matchup.parameters), seconds
