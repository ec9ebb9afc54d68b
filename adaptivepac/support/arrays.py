"""Checks on a dict of arrays, which is the state of a brain and of a model of the player alike."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from adaptivepac.support.errors import PluginError


def finite_arrays(state: Mapping[Any, Any], culprit: str) -> dict[str, NDArray[Any]]:
    """Returns what a plug-in gave as arrays, and refuses any that could not be saved."""
    arrays = {str(key): np.asarray(value) for key, value in state.items()}
    for key, array in arrays.items():
        if array.dtype.kind not in "biuf" or not np.isfinite(array).all():
            raise PluginError(f"{culprit} returned a state whose {key!r} is not all finite numbers.")
    return arrays


def same_arrays(one: Mapping[str, NDArray[Any]], other: Mapping[str, NDArray[Any]]) -> bool:
    return one.keys() == other.keys() and all(np.array_equal(one[key], other[key]) for key in one)
