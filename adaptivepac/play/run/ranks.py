"""The rank at which an arcade run starts."""

from adaptivepac.brains.challenges import AIMS, DEFAULT_CHALLENGE, RANKS
from adaptivepac.brains.contract import Brain, Ranked
from adaptivepac.learning.memory import TeamMemory
from adaptivepac.learning.skill import players_rank

NEWCOMERS_RANK = 8
LONGEST_LEAP = 4  # ranks from one level to the next
HEAD_STARTS = {"gentle": -6, "balanced": -3, "fierce": 0, "merciless": RANKS}
"""Where a run starts, counted from the player's own rank."""


def starting_rank(brain: Brain, memory: TeamMemory, challenge: str | float | None) -> int:
    """A catch rate counts as the nearest named challenge."""
    if not isinstance(brain, Ranked):
        return 1
    if isinstance(challenge, float):
        challenge = min((abs(aim - challenge), name) for name, aim in AIMS.items())[1]
    own = players_rank(memory.skill) or NEWCOMERS_RANK
    return min(max(round(own) + HEAD_STARTS[challenge or DEFAULT_CHALLENGE], 1), RANKS)
