"""Moves the ghosts along the ladder until imagined games end as often, and as evenly, as they should.

It is stochastic approximation: each round takes a Newton step on the error of its few games, shortened
by the weight of the games before them. The error is used as it is, since its logit would be biased.
"""

import numpy as np
from numpy.typing import NDArray

from adaptivepac.brains.kit import CAUGHT, Results, thirds

Floats = NDArray[np.float64]

SHARES = np.array([0.35, 0.32, 0.33])  # of the captures, in each third of the pellets
PER_LOGIT = 0.12  # of the ladder, to raise the odds of a capture by a factor of e
OVERHANG = 0.3  # how far the mean may lie past an end of the ladder, so that every third can reach it

_LONGEST_STEP, _WIDEST_OFFSET = 0.25, 0.3
_SURPRISE = 2.8  # standard errors, past which the earlier games are taken to be out of date
_SETTLED_GAMES, _SETTLED_DESCENT = 100, 0.012


def logit(share: float) -> float:
    return float(np.log(share / (1 - share)))


def stepped(
    strength: float, caught: NDArray[np.bool_], aim: float, games: float, memory: float
) -> tuple[float, float]:
    """The next strength, and the weight of games behind it, of which `memory` is carried over.

    Once settled it comes down slowly, so that a few games thrown away buy nothing.
    """
    error, spread = aim - caught.mean(), aim * (1 - aim)
    descent = _SETTLED_DESCENT if games >= _SETTLED_GAMES else _LONGEST_STEP
    is_surprised = abs(error) > _SURPRISE * np.sqrt(spread / len(caught))
    games = games * (0.5 if is_surprised and (error > 0 or descent == _LONGEST_STEP) else memory) + len(
        caught
    )
    step = np.clip(PER_LOGIT * error / spread * len(caught) / games, -descent, _LONGEST_STEP)
    return float(np.clip(strength + step, -OVERHANG, 1 + OVERHANG)), games


def evened(offsets: Floats, results: Results, pellets: int, games: float) -> Floats:
    """Each third's offset from the mean strength, moved towards its share of the captures."""
    captures = np.bincount(thirds(results[results["outcome"] == CAUGHT], pellets), minlength=len(SHARES))
    moved = offsets + PER_LOGIT * (SHARES * captures.sum() - captures) / (games * SHARES.mean() / 2)
    return np.asarray(np.clip(moved - moved.mean(), -_WIDEST_OFFSET, _WIDEST_OFFSET))
