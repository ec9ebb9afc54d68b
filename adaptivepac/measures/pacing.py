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


def pacing(results: Results, pellets: int) -> dict[str, tuple[NDArray[Any], NDArray[Any]]]:
    """Each measure is a share. This gives every game's part of it, and what that is a part of."""
    caught, third = results["outcome"] == CAUGHT, thirds(results, pellets)
    return {
        "early_share": (caught & (third == EARLY), caught),
        "late_share": (caught & (third == LATE), caught),
        "pressure": (results["pressed_steps"], np.maximum(results["steps"] - OPENING_STEPS, 0)),
        "retreats": (results["retreats"], results["close_choices"]),
    }
