"""The genome of a team, what makes a team good, and an evolution strategy to improve one."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from adaptivepac.brains.kit import GHOSTS, Measures, Weights
from adaptivepac.brains.rehearsal.tactics import FEATURES, HUNT, ROAM, WEIGHTS, ZEAL

Genome = NDArray[np.float64]
"""Weights that all four share, then each ghost's own offsets to a few of them."""

_PERSONAL = [ZEAL, HUNT + FEATURES.index("chase"), HUNT + FEATURES.index("ambush")]
GENES = WEIGHTS + GHOSTS * len(_PERSONAL)
GENE_LIMIT = 12.0

NEAR_ENOUGH = 0.04  # in catch rate
_LATE_DANGER_PER_AIM = 0.37


def weights_of(genome: Genome) -> Weights:
    weights = np.tile(genome[:WEIGHTS], (GHOSTS, 1))
    weights[:, _PERSONAL] += 0.5 * genome[WEIGHTS:].reshape(GHOSTS, -1)
    return weights.astype(np.float32)


def plain_genome() -> Genome:
    """Chase, cut off and keep to fresh ground: where the off-line search begins."""
    genome = np.zeros(GENES)
    genome[ROAM + FEATURES.index("trodden")] = -2
    for feature in ("chase", "cut_off", "squeeze"):
        genome[HUNT + FEATURES.index(feature)] = 1
    return genome


def merit(measures: Measures, aim: float, winnable: bool) -> float:
    """Interest, less penalties: for missing the aim, for going soft late, and for a stalemate."""
    miss = max(abs(measures.catch_rate - aim) - NEAR_ENOUGH, 0)
    softness = max(_LATE_DANGER_PER_AIM * aim - measures.late_danger, 0)
    stalemates = winnable * (1 - measures.catch_rate - measures.clear_rate)
    return measures.interest - 0.3 * miss - 2 * miss**2 - softness - 0.3 * stalemates


def evolved(
    genome: Genome, score: Callable[[Genome], float], pairs: int, spread: float, rng: np.random.Generator
) -> Genome:
    """One generation: mirrored mutants, and a step to the rank-weighted mean of the better half."""
    steps = rng.normal(0, spread, (pairs, GENES))
    mutants = np.clip(genome + np.concatenate([steps, -steps]), -GENE_LIMIT, GENE_LIMIT)
    better = np.argsort([-score(mutant) for mutant in mutants], kind="stable")[:pairs]
    shares = np.log(pairs + 0.5) - np.log(np.arange(1, pairs + 1))
    return np.asarray((shares[:, np.newaxis] * mutants[better]).sum(0) / shares.sum())
