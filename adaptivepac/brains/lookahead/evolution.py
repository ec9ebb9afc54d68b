"""Evolves the four networks: each round tries a mutation and its mirror image, and leans to the better.

The ladder decides how often the ghosts catch. The networks are judged on how they go about it.
"""

import numpy as np

from adaptivepac.brains.kit import CAUGHT, GHOSTS, Parameters, Results, Weights, coverage, measure
from adaptivepac.brains.lookahead.layout import GAINS, INPUTS, OUTPUTS, ROW

_SPREAD, _RATE, _DECAY = 0.2, 1.5, 0.995
_LARGEST_GAIN, _LARGEST_WEIGHT = 0.4, 2.0
_ENOUGH_PRESSURE, _FEW_RETREATS = 0.33, 0.1


def newborn(rng: np.random.Generator) -> Weights:
    """Networks that add nothing yet: their hidden units are wired at random, and not yet heard."""
    networks = np.zeros((GHOSTS, ROW - GAINS), np.float32)
    networks[:, INPUTS - GAINS : OUTPUTS - GAINS] = rng.normal(0, 0.5, (GHOSTS, OUTPUTS - INPUTS))
    return networks


def mutation(rng: np.random.Generator) -> Weights:
    return rng.normal(0, _SPREAD, (GHOSTS, ROW - GAINS)).astype(np.float32)


def fitness(results: Results, parameters: Parameters, push: float) -> Weights:
    """Of each ghost: its own roaming, and the team's pressing without turning away.

    `push` is 1 where the top of the ladder is not enough, -1 where the bottom is too much, and else 0.
    """
    team = measure(results, parameters)
    haste = np.where(results["outcome"] == CAUGHT, 1 - results["steps"] / (4 * parameters.t_max), 0).mean()
    shared = min(team.pressure, _ENOUGH_PRESSURE) - max(team.retreats, _FEW_RETREATS) + push * haste
    own = [coverage(results, parameters, ghost).mean() for ghost in range(GHOSTS)]
    return np.asarray(shared + np.array(own), np.float32)


def evolved(networks: Weights, tried: Weights, advantage: Weights) -> Weights:
    """`advantage` is each ghost's fitness with its mutation, less that with the mirror image."""
    moved = networks + _RATE * np.clip(advantage, -0.2, 0.2)[:, np.newaxis] * tried / 2
    gains, outputs = moved[:, : INPUTS - GAINS], moved[:, OUTPUTS - GAINS :]
    for part in (gains, outputs):
        part[:] = np.clip(_DECAY * part, -_LARGEST_GAIN, _LARGEST_GAIN)
    return np.asarray(np.clip(moved, -_LARGEST_WEIGHT, _LARGEST_WEIGHT), np.float32)
