"""Mazes for property tests."""

import numpy as np
from hypothesis import strategies as st

from adaptivepac.sim.maze import Maze


@st.composite
def mazes(draw):
    """Any shape at all: tunnels, dead ends, open rooms and scenery."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    width, height = draw(st.integers(3, 12)), draw(st.integers(1, 12))
    grid = rng.choice(list("#. "), (height, width), p=(0.3, 0.5, 0.2))
    grid[0, :3] = list(" . ")
    reachable = Maze(tuple(map("".join, grid)), (0, 0), ()).reachable
    grid[(grid == ".") & ~reachable] = " "
    cells = [(int(x), int(y)) for y, x in np.argwhere(reachable)[1:]]
    return Maze(
        tuple(map("".join, grid)), (0, 0), tuple(cells[at] for at in rng.integers(len(cells), size=4))
    )


def neighbours(maze, position):
    return {maze.neighbour(position, direction) for direction in range(4)} - {None}
