"""The player's reward for a step. The ghosts get its negative."""

from adaptivepac.sim.maze import GHOSTS
from adaptivepac.sim.native.jit import shared
from adaptivepac.sim.position import Position
from adaptivepac.sim.rules import CAUGHT, FLEEING
from adaptivepac.sim.scalars import int64

PELLET, GHOST, PRIZE, CAPTURE = 1.0, 10.0, 10.0, -10.0

Before = tuple[int, int, int]


@shared
def before_step(position: Position) -> Before:
    """The pellets eaten, the set of ghosts that are not eaten, and the prize's cell."""
    at_large = 0
    for ghost in range(GHOSTS):
        at_large |= int64(position.modes[ghost] <= FLEEING) << ghost
    return int64(position.eaten), at_large, int64(position.prize)


@shared
def reward_since(before: Before, position: Position) -> float:
    """For one step of the game."""
    eaten, at_large, prize = before
    reward = PELLET * (int64(position.eaten) - eaten) + PRIZE * (position.player == prize)
    for ghost in range(GHOSTS):
        reward += GHOST * ((at_large >> ghost & 1) & int64(position.modes[ghost] > FLEEING))
    return float(reward + CAPTURE * (position.outcome == CAUGHT))
