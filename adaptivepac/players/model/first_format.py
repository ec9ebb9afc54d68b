"""Reads a model of the player as release 0.1.0 stored it: 20 features, calm and alarmed."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from adaptivepac.players.model.digest import Digest
from adaptivepac.players.model.evidence import HALF_LIFE
from adaptivepac.players.model.habits import Habits
from adaptivepac.players.model.layout import (
    AT_JUNCTION,
    FEATURE_OF_WEIGHT,
    FULL_ROOM,
    HABIT,
    LEEWAYS,
    MOOD_OF_WEIGHT,
    POWER,
    REST,
    REST_CONTEXTS,
    ROOM,
    SLIP,
    WEIGHT_COUNT,
    WEIGHTS,
    WIDTH,
)
from adaptivepac.players.model.likelihood import Sums

_SHAPES = {"traits": (78,), "counters": (3,)}
_FEATURES = [*range(POWER), HABIT, ROOM, FULL_ROOM]
_BAND_OF_LEEWAY = np.searchsorted((4, 10, 18), LEEWAYS, "right")  # it had four, cut at 2, 5 and 9 cells
_TELLING_STEPS = 0.01  # roughly, the share of steps that say something about any one trait


def is_first_format(arrays: Mapping[str, NDArray[Any]]) -> bool:
    return {key: array.shape for key, array in arrays.items()} == _SHAPES


def upgraded(traits: NDArray[Any]) -> NDArray[np.float64]:
    """Traits that move as the old ones did. New features have no weight until the next fit."""
    structure, rates, old_weights, rests = np.split(traits.astype(float), [3, 6, 6 + 2 * len(_FEATURES)])
    weights = np.zeros((2, WIDTH))
    weights[:, _FEATURES] = old_weights.reshape(2, -1)
    surveys, rests = [0.0], rests.reshape(-1, 4)[:, _BAND_OF_LEEWAY].ravel()
    return np.concatenate(
        [structure, surveys, rates, weights[MOOD_OF_WEIGHT % AT_JUNCTION, FEATURE_OF_WEIGHT], rests]
    )


def digest_around(traits: NDArray[np.float64], steps: int) -> Digest:
    """Stands for the steps to which these traits were fitted, should the next game be on another maze."""
    steps = min(steps, HALF_LIFE)
    curvature = np.diag(np.where(np.isin(FEATURE_OF_WEIGHT, _FEATURES), _TELLING_STEPS * steps, 0.0))
    blame = _TELLING_STEPS * steps * np.column_stack([traits[SLIP:WEIGHTS], np.ones(WEIGHTS - SLIP)])
    rests = steps / REST_CONTEXTS * np.array([traits[REST:], np.ones(REST_CONTEXTS)])
    return Digest.of(traits, Sums(np.zeros(WEIGHT_COUNT), curvature, blame), rests, Habits())
