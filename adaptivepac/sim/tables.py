"""What never changes in a maze, as look-up tables."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

import numpy as np
from numpy import uint64

from adaptivepac.sim.maze import GHOSTS, MAX_SIDE, OFFSETS, STAY, Maze, Place
from adaptivepac.sim.native.block import Block, field
from adaptivepac.sim.native.jit import compiled, inlined, shared
from adaptivepac.sim.scalars import int64

# Distances take one byte. From FAR up they are kept modulo 64, which still tells nearer from farther.
FAR = 192
OUT_OF_REACH = 255  # the distance to nowhere
_VECTOR = 128  # bytes
_NO_TUNNEL = 2 * MAX_SIDE  # steps; a detour that never pays

_Derived = TypeVar("_Derived")


class Tables(Block):
    """A cell is the number of an open place, in reading order.

    The number after the last, `cells`, stands for nowhere: it is far from every cell, out of sight,
    and has no exit.
    """

    cells = field("u4")
    rows = field("u4")  # the cells and nowhere
    stride = field("u4")  # rows, rounded up to whole vectors
    width = field("u4")
    height = field("u4")
    side = field("u4")  # the longer of the two
    pellet_count = field("u4")
    has_tunnels = field("u4")
    player_start = field("u2")
    ghost_starts = field("u2", GHOSTS)
    pellets = field("u1", "stride")
    halves = field("u1", 2, "stride")  # the pellets of the even and of the odd waves
    half_sizes = field("u4", 2)
    xy = field("u1", "rows", 2)
    exits = field("u1", "rows")  # one bit for each open direction
    neighbour = field("u2", "rows", 8)  # the cell itself for a wall and for STAY
    sight = field("u1", "rows", 4)  # open cells in a straight line
    tunnel_detour = field("u2", 2, "side", "side")
    distance = field("u1", "rows", "stride")


@inlined
def distance(tables: Tables, origin: int, target: int) -> int:
    """Steps through the maze; exact below FAR."""
    return int64(tables.distance[uint64(origin), uint64(target)])


@inlined
def neighbour(tables: Tables, cell: int, direction: int) -> int:
    return int64(tables.neighbour[uint64(cell), direction & 7])


@inlined
def gain(tables: Tables, target: int, cell: int, step_to: int) -> int:
    """+1 if stepping to a neighbour brings the target nearer, -1 if farther; right at any range."""
    return ((distance(tables, target, cell) - distance(tables, target, step_to) + 1) & 3) - 1


@shared
def steps_between(tables: Tables, cell: int, target: int, enough: int) -> int:
    """Exact at any range up to `enough`: it walks towards the target until the table is."""
    walked = 0
    while distance(tables, target, cell) >= FAR and walked + FAR <= enough:
        for direction in range(4):
            there = neighbour(tables, cell, direction)
            if gain(tables, target, cell, there) > 0:
                cell, walked = there, walked + 1
    return walked + distance(tables, target, cell)


@compiled
def _fill_tables(tables: Tables) -> None:
    cells = int64(tables.cells)
    queue, steps = np.empty(cells, np.uint16), np.empty(cells, np.int32)
    for origin in range(cells):
        for cell in range(cells):
            steps[cell] = -1
        queue[0], steps[origin], size = origin, 0, 1
        for head in range(cells):
            here = int64(queue[head])
            far = int64(steps[here])
            tables.distance[origin, here] = far if far < FAR else FAR + far % 64
            for direction in range(4):
                there = neighbour(tables, here, direction)
                if steps[there] < 0:
                    steps[there], queue[size] = far + 1, there
                    size += 1
        for direction in range(4):
            here, there = origin, neighbour(tables, origin, direction)
            while there != here and there != origin:
                tables.sight[origin, direction] += 1
                here, there = there, neighbour(tables, there, direction)


def _tunnel_detours(lanes: np.ndarray, side: int) -> np.ndarray:
    """Between two rows (or columns), the extra steps that it takes to pass through a tunnel's."""
    first, second = np.ogrid[:side, :side]
    detours = np.full((side, side), _NO_TUNNEL)
    for lane in lanes:
        detours = np.minimum(detours, abs(first - lane) + abs(second - lane) - abs(first - second))
    return detours


def _once_for_each_maze(derive: Callable[[Maze], _Derived]) -> Callable[[Maze], _Derived]:
    """Keeps a result for as long as its maze is in use, and the last few results beyond that."""
    results: WeakKeyDictionary[Maze, _Derived] = WeakKeyDictionary()

    @wraps(derive)
    @lru_cache(maxsize=3)
    def kept(maze: Maze) -> _Derived:
        result = results.get(maze)
        return results.setdefault(maze, derive(maze)) if result is None else result

    return kept


@_once_for_each_maze
def cell_numbers(maze: Maze) -> np.ndarray:
    """By [y, x]; -1 for walls and scenery."""
    return np.where(maze.reachable, maze.reachable.cumsum().reshape(maze.walls.shape) - 1, -1)


@_once_for_each_maze
def places_of(maze: Maze) -> tuple[Place, ...]:
    """The (x, y) of each cell."""
    return tuple((x, y) for y, x in np.argwhere(maze.reachable).tolist())


@_once_for_each_maze
def tables_of(maze: Maze) -> Tables:
    ys, xs = np.nonzero(maze.reachable)
    cells, side, index = len(xs), max(maze.width, maze.height), cell_numbers(maze)
    tables = Tables(cells=cells, rows=cells + 1, stride=(cells // _VECTOR + 1) * _VECTOR, side=side)
    tables.width, tables.height = maze.width, maze.height
    tables.xy[:cells] = np.stack([xs, ys], axis=1)
    tables.xy[cells] = tables.distance[cells] = tables.distance[:, cells] = OUT_OF_REACH
    tables.pellets[:cells] = maze.pellets[ys, xs]
    tables.pellet_count = maze.pellet_count
    tables.player_start = index[maze.player[::-1]]
    tables.ghost_starts[:] = [index[y, x] for x, y in maze.ghosts]

    for half, places in enumerate(maze.halves):
        tables.halves[half, [index[y, x] for x, y in places]] = 1
        tables.half_sizes[half] = len(places)

    tables.neighbour[cells] = cells
    tables.neighbour[:cells, STAY] = itself = np.arange(cells)
    for direction, (dx, dy) in enumerate(OFFSETS):
        there = index[(ys + dy) % maze.height, (xs + dx) % maze.width]
        is_open = (there >= 0) & (there != itself)
        tables.neighbour[:cells, direction] = np.where(is_open, there, itself)
        tables.exits[:cells] |= is_open.astype(np.uint8) << direction

    for axis, grid in enumerate((maze.reachable, maze.reachable.T)):
        lanes = np.flatnonzero(grid[:, 0] & grid[:, -1])
        tables.tunnel_detour[axis] = _tunnel_detours(lanes, side)
        tables.has_tunnels |= len(lanes) > 0

    _fill_tables(tables)
    return tables


def to_grid(maze: Maze, by_cell: np.ndarray) -> np.ndarray:
    """Values by cell number, laid out as [y, x]."""
    grid = np.zeros(maze.walls.shape + by_cell.shape[1:], by_cell.dtype)
    grid[maze.reachable] = by_cell[: np.count_nonzero(maze.reachable)]
    return grid
