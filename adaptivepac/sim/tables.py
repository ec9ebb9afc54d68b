"""A maze's look-up tables, as one numpy record that compiled code reaches through one pointer."""

from functools import lru_cache
from typing import Any

import numpy as np

from adaptivepac.sim.jit import compiled, inlined, shared
from adaptivepac.sim.maze import GHOSTS, MAX_SIDE, OFFSETS, STAY, Maze
from adaptivepac.sim.scalars import int64

Tables = Any

MAX_CELLS = MAX_SIDE * MAX_SIDE
# Distances take one byte. From FAR up they are kept modulo 64, which still tells nearer from farther.
FAR = 192
_VECTOR = 128
_NO_TUNNEL = 2 * MAX_SIDE

# Sized for the largest maze; the pages that a smaller one leaves untouched take no memory.
TABLES = np.dtype(
    (
        np.record,
        np.dtype(
            [
                ("cells", "u4"),
                ("stride", "u4"),  # cells, rounded up to whole vectors
                ("width", "u4"),
                ("height", "u4"),
                ("pellet_count", "u4"),
                ("has_tunnels", "u4"),
                ("player_start", "u2"),
                ("ghost_starts", "u2", GHOSTS),
                ("_align", "u1", 30),
                ("pellets", "u1", MAX_CELLS),
                ("xy", "u1", (MAX_CELLS, 2)),
                ("exits", "u1", MAX_CELLS),  # one bit for each open direction
                ("neighbour", "u2", (MAX_CELLS, 5)),  # the cell itself for a wall and for STAY
                ("sight", "u1", (MAX_CELLS, 4)),  # open cells in a straight line
                ("entropy_gain", "f4", MAX_CELLS),  # growth of v log v with one more visit
                ("tunnel_detour", "u2", (2, MAX_SIDE, MAX_SIDE)),
                ("distance", "u1", MAX_CELLS * MAX_CELLS),
            ],
            align=True,
        ),
    )
)


@inlined
def distance(tables: Tables, origin: int, target: int) -> int:
    """Steps through the maze; exact below FAR."""
    return int64(tables.distance[int64(origin) * int64(tables.stride) + int64(target)])


@inlined
def neighbour(tables: Tables, cell: int, direction: int) -> int:
    return int64(tables.neighbour[cell, direction & 7])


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
            tables.distance[origin * int64(tables.stride) + here] = far if far < FAR else FAR + far % 64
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


def _tunnel_detours(lanes: np.ndarray) -> np.ndarray:
    """Between two rows (or columns), the extra steps that it takes to pass through a tunnel's."""
    first, second = np.ogrid[:MAX_SIDE, :MAX_SIDE]
    detours = np.full((MAX_SIDE, MAX_SIDE), _NO_TUNNEL)
    for lane in lanes:
        detours = np.minimum(detours, abs(first - lane) + abs(second - lane) - abs(first - second))
    return detours


@lru_cache(maxsize=3)
def cell_numbers(maze: Maze) -> np.ndarray:
    """By [y, x]; -1 for walls and scenery."""
    return np.where(maze.reachable, maze.reachable.cumsum().reshape(maze.walls.shape) - 1, -1)


@lru_cache(maxsize=3)
def tables_of(maze: Maze) -> Tables:
    tables = np.zeros(1, TABLES)[0]
    ys, xs = np.nonzero(maze.reachable)
    cells = len(xs)
    index = cell_numbers(maze)

    tables.cells, tables.stride = cells, -(-cells // _VECTOR) * _VECTOR
    tables.width, tables.height = maze.width, maze.height
    tables.xy[:cells] = np.stack([xs, ys], axis=1)
    tables.pellets[:cells] = maze.pellets[ys, xs]
    tables.pellet_count = tables.pellets.sum()
    tables.player_start = index[maze.player[::-1]]
    tables.ghost_starts[:] = [index[y, x] for x, y in maze.ghosts]

    tables.neighbour[:cells, STAY] = itself = np.arange(cells)
    for direction, (dx, dy) in enumerate(OFFSETS):
        there = index[(ys + dy) % maze.height, (xs + dx) % maze.width]
        is_open = (there >= 0) & (there != itself)
        tables.neighbour[:cells, direction] = np.where(is_open, there, itself)
        tables.exits[:cells] |= is_open.astype(np.uint8) << direction

    for axis, grid in enumerate((maze.reachable, maze.reachable.T)):
        lanes = np.flatnonzero(grid[:, 0] & grid[:, -1])
        tables.tunnel_detour[axis] = _tunnel_detours(lanes)
        tables.has_tunnels |= len(lanes) > 0

    visits = np.arange(MAX_CELLS + 1)
    tables.entropy_gain[:] = np.diff(visits * np.log(np.maximum(visits, 1)))
    _fill_tables(tables)
    return tables


def to_grid(maze: Maze, by_cell: np.ndarray) -> np.ndarray:
    """Values by cell number, laid out as [y, x]."""
    grid = np.zeros(maze.walls.shape + by_cell.shape[1:], by_cell.dtype)
    grid[maze.reachable] = by_cell[: np.count_nonzero(maze.reachable)]
    return grid
