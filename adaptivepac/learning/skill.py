"""The player's skill: their rank, and the controller's tally for each kind of learner. Free of numba.

The rank is the rung at which a level would cost this player a life one time in two. It comes from real
play alone: deaths ~ Poisson(log 2 * sum of levels played * exp(slope * (their rung - the rank))).
"""

import numpy as np

from adaptivepac.brains.challenges import LADDER_SLOPE, RANKS
from adaptivepac.brains.contract import State
from adaptivepac.sim.log import GameLog

_SLOPE = LADDER_SLOPE / (RANKS - 1)  # of the log hazard, by rung
_RUNGS = np.linspace(-3, RANKS + 4, 109)
_LOG_PRIOR = -0.5 * ((_RUNGS - 8) / 5) ** 2
_STEPS_FOR_A_RANK = 400
_HALF_LIFE = 30  # deaths
_OPENING = 0.05  # of a level; a life counts from there on, so one that is thrown away counts for nothing
_KNOWN_DEATHS = 4  # the weight of a rank that comes without its evidence


def players_rank(skill: State) -> float | None:
    """Returns the rank, from 1 to `RANKS`, or None until enough has been played."""
    rank, steps, _, _ = skill.get("rank", np.zeros(4)).tolist()
    return float(rank) if steps >= _STEPS_FOR_A_RANK else None


def skill_at_rank(rank: float | None) -> State:
    """Returns the skill of a player of whom only the rank is known."""
    if rank is None:
        return {}
    rank = float(np.clip(rank, 1, RANKS))
    return {"rank": np.array([rank, _STEPS_FOR_A_RANK, _KNOWN_DEATHS, _KNOWN_DEATHS * np.exp(_SLOPE * rank)])}


def after_life(skill: State, log: GameLog, rung: int) -> State:
    """Returns the skill after one life on one level, against ghosts at this rung."""
    from adaptivepac.measures.progress import earnest_progress

    reached, died = earnest_progress(log)
    levels = reached[-1] - reached[0] - _OPENING
    if levels <= 0:
        return skill
    _, steps, deaths, exposure = skill.get("rank", np.zeros(4)).tolist()
    fading = 0.5 ** (died / _HALF_LIFE)
    deaths = fading * deaths + died
    exposure = fading * exposure + np.log(2) * levels / (1 - _OPENING) * np.exp(_SLOPE * rung)
    support = _LOG_PRIOR - deaths * _SLOPE * _RUNGS - exposure * np.exp(-_SLOPE * _RUNGS)
    rank = np.clip(np.average(_RUNGS, weights=np.exp(support - support.max())), 1, RANKS)
    return skill | {"rank": np.array([rank, steps + len(reached) - 1, deaths, exposure])}


def check_skill(skill: State) -> None:
    """Raises ValueError for stored arrays that learning could not go on from."""
    for key, array in skill.items():
        if array.dtype != np.float64 or array.ndim != 1 or not (abs(array) < 1e15).all():
            raise ValueError(f"the player's skill has a damaged {key!r}")
    rank = skill.get("rank", np.ones(4))
    if len(rank) != 4 or rank.min() < 0 or not 1 <= rank[0] <= RANKS:
        raise ValueError("the player's rank is out of range")
