"""A person's keys as one more player, or as the pilot of one ghost."""

from functools import cache

import numpy as np

from adaptivepac.sim.context import Context
from adaptivepac.sim.maze import STAY
from adaptivepac.sim.policy import Actor, Policy, Weights
from adaptivepac.sim.position import Position
from adaptivepac.sim.scalars import int64
from adaptivepac.sim.step import allowed
from adaptivepac.sim.tables import Tables


@Policy
def _pressed(_tables: Tables, _position: Position, _context: Context, keys: Weights, _who: int) -> int:
    return int64(keys[0])


@cache
def keyboard(move: int) -> Actor:
    if move not in range(STAY + 1):
        raise ValueError(f"{move!r} is not a move")
    return Actor(_pressed, np.array([move], np.float32))


def steered(team: Actor, move: int | None) -> Actor:
    """The same team, but ghost 0 makes this move where it is allowed."""
    if move is None:
        return team

    def choose(tables: Tables, position: Position, context: Context, weights: Weights, ghost: int) -> int:
        if ghost == 0 and allowed(tables, position, ghost) >> move & 1:
            return move
        return team.choose(tables, position, context, weights, ghost)

    return Actor(choose, team.weights, team.model)
