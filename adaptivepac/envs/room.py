"""Spares most of the searches for the player's room, which would be half the cost of the features.

A search that no ghost disturbs alone is not disturbed by all four together, and finds all of `ROOM`.
"""

from functools import lru_cache

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from adaptivepac.sim.context import Context
from adaptivepac.sim.features import Cells, room
from adaptivepac.sim.maze import Maze
from adaptivepac.sim.native.jit import called, inlined
from adaptivepac.sim.position import Position
from adaptivepac.sim.scalars import int64
from adaptivepac.sim.tables import Tables, neighbour, tables_of

ROOM = 16  # cells at which the search ends
_KNOWN = 1 << 4

Crowding = NDArray[np.uint8]
"""By the player's cell and a ghost's, a bit for each way whose search it disturbs. 0 until it is needed."""


@lru_cache(maxsize=4)
def crowding_of(maze: Maze, _pace: int) -> Crowding:
    return np.zeros((tables_of(maze).rows,) * 2, np.uint8)


@called
def _disturbed_ways(tables: Tables, position: Position, context: Context, ghost: int) -> int:
    """Compares the cells that each search finds with no ghost, and with this one."""
    ways, nowhere = 0, int64(tables.cells)
    for way in range(4):
        there = neighbour(tables, position.player, way)
        for has_ghost in range(2):
            ghosts = (ghost if has_ghost else nowhere, nowhere, nowhere, nowhere)
            is_disturbed = room(tables, position, context, ghosts, there, ROOM) < ROOM
            for nth in range(ROOM):
                is_disturbed |= has_ghost == 1 and context.notes[nth] != context.queue[nth]
                context.notes[nth] = context.queue[nth]
            ways |= int64(is_disturbed) << way
    return ways


@inlined
def crowded_ways(
    tables: Tables, position: Position, context: Context, crowding: Crowding, ghosts: Cells
) -> int:
    """Returns the set of ways whose room must be searched for."""
    ways, here = 0, uint64(position.player)
    for ghost in ghosts:
        if not crowding[here, uint64(ghost)]:
            crowding[here, uint64(ghost)] = _KNOWN | _disturbed_ways(tables, position, context, ghost)
        ways |= int64(crowding[here, uint64(ghost)])
    return ways
