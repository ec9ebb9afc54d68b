"""Moves the ghosts along the ladder until imagined games end as often, and as evenly, as they should.

It is stochastic approximation: each round takes a Newton step on the error of its few games, shortened
by the weight of the games before them. The error is used as it is, since its logit would be biased.
"""

import numpy as np
from numpy.typing import NDArray

from adaptivepac.brains.kit import CAUGHT, Results, thirds

Floats = NDArray[np.float64]

PER_LOGIT = 0.12  # of the ladder, to raise the odds of a capture by a factor of e
OVERHANG = 0.3  # how far the mean may lie past an end of the ladder, so that every third can reach it

_LONGEST_STEP, _WIDEST_OFFSET = 0.25, 0.3
_SURPRISE = 2.8  # standard errors, past which the earlier games are taken to be out of date
SETTLING_STEPS, _SETTLED_GAMES, _SETTLED_DESCENT = 800, 60, 0.007
_FIRST_MEMORY = 0.6  # while the model is new, each round's is much better than the last

# Sparing ghosts spare the model, which they foresee perfectly, more surely than the player behind it.
# Measured against scripted planners, the real risk is this many times the imagined one, by strength.
_UNDERRATED_AT, _UNDERRATED_BY = (0.2, 0.55), (1.12, 0.95)

_SHARES = np.array([0.34, 0.33, 0.33])  # of the captures, in each third of the pellets

# Near the floor of I a few captures move to the start, most from the middle, where they add least to it.
_NEAR_FLOOR, _DULL_SHIFT, _DULL_EXCESS = (0.70, 0.725), np.array([0.035, -0.028, -0.007]), 0.025

_LEAST_PRESSURE, _MOST_EXCESS = 0.285, 0.06


def logit(share: float) -> float:
    return float(np.log(share / (1 - share)))


def underrating(strength: float) -> float:
    return float(np.interp(strength, _UNDERRATED_AT, _UNDERRATED_BY))


def dullness(interest: float) -> float:
    """From 0, for games that are well above the floor of I, to 1 at the floor."""
    return float(np.interp(interest, _NEAR_FLOOR, (1, 0)))


def raised_aim(aim: float, pressure: float, dullness: float) -> float:
    """Ghosts would rather catch a little too often than hang back or bore, unless asked to be gentle."""
    excess = np.clip(5 * (_LEAST_PRESSURE - pressure), _DULL_EXCESS * dullness, _MOST_EXCESS)
    return aim + (aim > 0.5) * float(excess)


def stepped(
    strength: float, caught: NDArray[np.bool_], aim: float, games: float, memory: float, steps: int
) -> tuple[float, float]:
    """The next strength, and the weight of games behind it, of which `memory` is carried over.

    After enough `steps` of real play it comes down slowly, so that a few games thrown away buy nothing.
    """
    error, spread = aim - caught.mean(), aim * (1 - aim)
    is_held = error < 0 and steps >= SETTLING_STEPS and games >= _SETTLED_GAMES
    memory = float(np.interp(steps, (0, SETTLING_STEPS), (_FIRST_MEMORY, memory)))
    if abs(error) > _SURPRISE * np.sqrt(spread / len(caught)) and not is_held:
        memory /= 2
    games = games * memory + len(caught)
    step = PER_LOGIT * error / spread * len(caught) / games
    step = np.clip(step, -(_SETTLED_DESCENT if is_held else _LONGEST_STEP), _LONGEST_STEP)
    return float(np.clip(strength + step, -OVERHANG, 1 + OVERHANG)), games


def evened(offsets: Floats, results: Results, pellets: int, games: float, dullness: float) -> Floats:
    """Each third's offset from the mean strength, moved towards its share of the captures."""
    shares = _SHARES + dullness * _DULL_SHIFT
    captures = np.bincount(thirds(results[results["outcome"] == CAUGHT], pellets), minlength=len(shares))
    moved = offsets + PER_LOGIT * (shares * captures.sum() - captures) / (games * shares.mean() / 2)
    return np.asarray(np.clip(moved - moved.mean(), -_WIDEST_OFFSET, _WIDEST_OFFSET))
