"""Steps many games in one compiled call."""

import numpy as np
from numpy.typing import NDArray

from adaptivepac.envs.observations import PLAYER, PLAYER_ACTIONS, Features, Mask, Planes, observe
from adaptivepac.envs.reward import before_step, reward_since
from adaptivepac.envs.room import Crowding
from adaptivepac.sim.context import Context
from adaptivepac.sim.native.call import at_address
from adaptivepac.sim.native.jit import shared
from adaptivepac.sim.policy import Weights
from adaptivepac.sim.position import Position
from adaptivepac.sim.rules import CAUGHT, CLEARED, TIMED_OUT
from adaptivepac.sim.step import begin, step
from adaptivepac.sim.tables import Tables

Numbers = NDArray[np.int64]

SERIES, NEXT_GAME, ORDER = range(3)  # the rows of `books`
STEP, BEGIN, LOOK = range(3)  # the orders
TERMINATED, TRUNCATED, WAS_CAUGHT = range(3)  # the rows of `flags`

_position_at = at_address(Position)  # Compiled code cannot hold a list of positions, so it gets their bytes.


@shared
def step_all(
    tables: Tables,
    context: Context,
    ghosts: int,
    observers_context: Context,
    crowding: Crowding,
    walls: Planes,
    positions: NDArray[np.uint8],
    weights: Weights,
    books: Numbers,
    most_steps: int,
    actions: Numbers,
    flags: NDArray[np.bool_],
    eaten: Numbers,
    rewards: NDArray[np.float64],
    features: Features,
    planes: Planes,
    masks: Mask,
) -> bool:
    """Carries out each game's order and observes it. A game that ends gets the order to BEGIN.

    `weights` has a team for each game, or one for all. A bad action makes it return False at once.
    """
    for action in actions:
        if not 0 <= action < PLAYER_ACTIONS:
            return False
    for game in range(len(positions)):
        position: Position = _position_at(positions[game].ctypes.data)
        if books[ORDER, game] == STEP:
            before = before_step(position)
            step(tables, position, context, actions[game], ghosts, weights[min(game, len(weights) - 1)])
            rewards[game] = reward_since(before, position)
        elif books[ORDER, game] == BEGIN:
            begin(tables, position, books[SERIES, game], books[NEXT_GAME, game])
            books[NEXT_GAME, game] += 1
        flags[WAS_CAUGHT, game], eaten[game] = position.outcome == CAUGHT, position.eaten
        flags[TERMINATED, game] = (position.outcome == CAUGHT) | (position.outcome == CLEARED)
        flags[TRUNCATED, game] = (position.outcome == TIMED_OUT) | (position.step >= most_steps)
        books[ORDER, game] = BEGIN if flags[TERMINATED, game] | flags[TRUNCATED, game] else STEP
        observe(
            tables,
            position,
            observers_context,
            crowding,
            walls,
            PLAYER,
            features[game],
            planes[game],
            masks[game],
        )
    return True
