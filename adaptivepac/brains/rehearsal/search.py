"""The genome of a team and an evolution strategy to improve one."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from adaptivepac.brains.kit import GHOSTS, Weights
from adaptivepac.brains.rehearsal.tactics import FEATURES, HUNT, WEIGHTS, ZEAL

Genome = NDArray[np.float64]
"""Weights that all four share, then each ghost's own offsets to a few of them."""

_PERSONAL = [ZEAL, HUNT + FEATURES.index("chase"), HUNT + FEATURES.index("ambush")]
GENES = WEIGHTS + GHOSTS * len(_PERSONAL)
GENE_LIMIT = 12.0


def weights_of(genome: Genome) -> Weights:
    weights = np.tile(genome[:WEIGHTS], (GHOSTS, 1))
    weights[:, _PERSONAL] += 0.5 * genome[WEIGHTS:].reshape(GHOSTS, -1)
    return weights.astype(np.float32)


def evolved(
    genome: Genome, score: Callable[[Genome], float], pairs: int, spread: float, rng: np.random.Generator
) -> Genome:
    """One generation: mirrored mutants, and a step to the rank-weighted mean of the better half."""
    steps = rng.normal(0, spread, (pairs, GENES))
    mutants = np.clip(genome + np.concatenate([steps, -steps]), -GENE_LIMIT, GENE_LIMIT)
    better = np.argsort([-score(mutant) for mutant in mutants], kind="stable")[:pairs]
    shares = np.log(pairs + 0.5) - np.log(np.arange(1, pairs + 1))
    return np.asarray((shares[:, np.newaxis] * mutants[better]).sum(0) / shares.sum())
