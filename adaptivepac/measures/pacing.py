"""What interest does not see: when captures come, and whether the ghosts keep pressing."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from adaptivepac.sim.log import OPENING_STEPS, Results
from adaptivepac.sim.rules import CAUGHT

PACING = ("early_share", "late_share", "pressure", "retreats")
EARLY, MIDDLE, LATE = range(3)


def thirds(results: Results, pellets: int) -> NDArray[np.int64]:
    """In which third of the pellets each game ended."""
    return np.asarray(np.minimum(3 * results["eaten"].astype(np.int64) // pellets, LATE))


def pacing(results: Results, pellets: int) -> dict[str, NDArray[Any]]:
    """Of the games along the last axis. A share of nothing is 0."""
    caught, third = results["outcome"] == CAUGHT, thirds(results, pellets)
    shares = {
        "early_share": (caught & (third == EARLY), caught),
        "late_share": (caught & (third == LATE), caught),
        "pressure": (results["pressed_steps"], np.maximum(results["steps"] - OPENING_STEPS, 0)),
        "retreats": (results["retreats"], results["close_choices"]),
    }
    return {name: part.sum(-1) / np.maximum(whole.sum(-1), 1) for name, (part, whole) in shares.items()}
