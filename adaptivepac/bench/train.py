"""Off-line evolution, spread over workers."""

from collections.abc import Generator
from functools import partial
from threading import local

import numpy as np
from numpy.typing import NDArray

from adaptivepac.bench.matchup import Matchup
from adaptivepac.bench.pool import workers
from adaptivepac.brains.neural.evolution import Breeding, Generation, evolve, fitness
from adaptivepac.sim.policy import Weights

_own = local()


def _fitness(
    matchup: Matchup, games: int, seed: int, part: tuple[int, Weights]
) -> tuple[int, NDArray[np.float64]]:
    if getattr(_own, "matchup", None) is not matchup:
        _own.matchup, _own.arena = matchup, matchup.arena()
    return part[0], fitness(_own.arena, part[1], games, seed)


def train(
    matchup: Matchup,
    seed: int,
    breeding: Breeding | None = None,
    jobs: int = 1,
    founders: Weights | None = None,
) -> Generator[Generation, None, None]:
    """Generation after generation, until the caller closes it."""
    with workers(jobs, compiled=matchup.arena().player.address is not None) as spread:

        def score(networks: Weights, games: int, games_seed: int) -> NDArray[np.float64]:
            # Siblings, most of which are twins and played once, stay in one part.
            order = np.argsort(networks[:, 0], kind="stable")
            shares, scores = np.array_split(order, min(jobs, len(order))), np.empty(len(networks))
            parts = [(number, networks[share]) for number, share in enumerate(shares)]
            for number, values in spread(partial(_fitness, matchup, games, games_seed), parts):
                scores[shares[number]] = values
            return scores

        yield from evolve(score, seed, breeding, founders)
