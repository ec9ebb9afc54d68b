"""Reads the models of the player that earlier releases stored."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from adaptivepac.players.model.digest import NOTHING, TRIANGLE, Arrays, Digest
from adaptivepac.players.model.evidence import HALF_LIFE
from adaptivepac.players.model.layout import (
    AT_JUNCTION,
    FEATURE_OF_WEIGHT,
    FULL_ROOM,
    LEEWAYS,
    MOOD_OF_WEIGHT,
    POWER,
    RECALLED,
    REST,
    REST_CONTEXTS,
    ROOM,
    SLIP,
    TRAP,
    USUAL_EXIT,
    WEIGHT_COUNT,
    WEIGHTS,
    WIDTH,
)
from adaptivepac.players.model.likelihood import Sums
from adaptivepac.players.model.recall import (
    CELL,
    COLUMNS,
    HEADING,
    MAZE,
    MOST_RECORDS,
    NO_DETAILS,
    WAY,
    Recall,
)

_HABIT = RECALLED + 2  # the releases had only this kernel of recall
_TELLING_STEPS = 0.01  # roughly, the share of steps that say something about any one trait


def upgraded(arrays: Mapping[str, NDArray[Any]]) -> Mapping[str, NDArray[Any]]:
    """The arrays in today's format. New features have no weight until the next fit."""
    if "whole_habit_keys" in arrays:
        return _from_second_release(arrays)
    return _from_first_release(arrays) if set(arrays) == {"traits", "counters"} else arrays


def _from_first_release(arrays: Mapping[str, NDArray[Any]]) -> Arrays:
    """Release 0.1.0 had 20 features, calm and alarmed, and four bands of leeway."""
    if (arrays["traits"].shape, arrays["counters"].shape) != ((78,), (3,)):
        raise KeyError("traits")
    features, weights = [*range(POWER), _HABIT, ROOM, FULL_ROOM], np.zeros((2, WIDTH))
    structure, rates, old_weights, rests = np.split(arrays["traits"].astype(float), [3, 6, 46])
    weights[:, features] = old_weights.reshape(2, -1)
    weights[:, _HABIT] /= 2  # the feature was a share of the visits, and had half its present range
    rests = rests.reshape(-1, 4)[:, np.searchsorted((4, 10, 18), LEEWAYS, "right")].ravel()
    weights = weights[MOOD_OF_WEIGHT % AT_JUNCTION, FEATURE_OF_WEIGHT]
    traits = np.concatenate([structure, [0.0], rates, weights, rests])
    if not (abs(traits) < 1e6).all():
        raise ValueError

    # A digest stands for the steps to which these traits were fitted, in case the next maze is another.
    _, since, fitted_at = arrays["counters"]
    steps = np.clip(fitted_at - since, 0, HALF_LIFE)
    curvature = np.diag(np.isin(FEATURE_OF_WEIGHT, features) * _TELLING_STEPS * steps)
    responsibilities = (
        _TELLING_STEPS * steps * np.column_stack([traits[SLIP:WEIGHTS], np.ones(WEIGHTS - SLIP)])
    )
    stops = steps / REST_CONTEXTS * np.array([traits[REST:], np.ones(REST_CONTEXTS)])
    whole = Digest.of(traits, Sums(np.zeros(WEIGHT_COUNT), curvature, responsibilities), stops)
    parts = {"traits": traits, "counters": np.pad(arrays["counters"], (0, 3)), "recall": Recall().records}
    return parts | whole.to_arrays("whole_") | NOTHING.to_arrays("earlier_")


def _from_second_release(arrays: Mapping[str, NDArray[Any]]) -> Arrays:
    """Release 0.2.0 lacked traps and two kernels of recall. Its other two had half their present range."""
    is_old = ~np.isin(FEATURE_OF_WEIGHT, range(TRAP, _HABIT))
    scale = np.where(np.isin(FEATURE_OF_WEIGHT, (_HABIT, USUAL_EXIT)), 2.0, 1.0)

    def widened(old: NDArray[Any], kept: NDArray[np.bool_]) -> NDArray[np.float64]:
        if old.shape != (kept.sum(),):
            raise KeyError("traits")
        new = np.zeros(len(kept))
        new[kept] = old
        return new

    traits = widened(arrays["traits"], np.pad(is_old, (WEIGHTS, REST_CONTEXTS), constant_values=True))
    traits[WEIGHTS:REST] /= scale
    parts = {"traits": traits, "counters": arrays["counters"], "recall": _habits_as_records(arrays)}
    for digest in ("earlier_", "whole_"):
        parts |= {digest + name: arrays[digest + name] for name in ("structure", "rests")}
        parts[digest + "responsibilities"] = arrays[digest + "blame"]
        parts[digest + "information"] = widened(arrays[digest + "pull"], is_old) * scale
        cholesky = widened(arrays[digest + "root"], is_old[TRIANGLE[0]] & is_old[TRIANGLE[1]])
        parts[digest + "cholesky"] = cholesky * scale[TRIANGLE[1]]
    return parts


def _habits_as_records(arrays: Mapping[str, NDArray[Any]]) -> NDArray[np.int64]:
    """A habit was a count of moves, whose key held a maze above 20 bits for the cell, heading and way."""
    keys, counts = arrays["whole_habit_keys"], arrays["whole_habit_counts"]
    if keys.ndim != 1 or keys.shape != counts.shape or keys.dtype.kind != "i" or len(keys) > MOST_RECORDS:
        raise KeyError("habit_keys")
    keys = np.repeat(keys, np.round(counts.clip(0, 12)).astype(int))[:MOST_RECORDS]
    records = np.zeros((len(keys), COLUMNS), np.int64)
    records[:, MAZE], slots = np.divmod(keys, 2**20)
    records[:, CELL] = slots // 24
    records[:, HEADING] = slots // 4 % 6 + NO_DETAILS
    records[:, WAY] = slots % 4
    return records
