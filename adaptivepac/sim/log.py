"""A game as its moves, and a moment of it as plain data. Free of numba."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from adaptivepac.sim.maze import Grid, Maze, Place
from adaptivepac.sim.rules import Outcome

Moves = NDArray[np.uint8]
"""A row for each step: the player's move, then the four ghosts'. STAY where one did not move."""


@dataclass(frozen=True, eq=False)
class GameLog:
    """Replays exactly without any brain, however the ghosts changed during the game."""

    maze: Maze
    moves: Moves
    outcome: Outcome
    """PLAYING for a game that goes on, or that was abandoned."""

    @property
    def steps(self) -> int:
        return len(self.moves)


@dataclass(frozen=True, eq=False)
class Frame:
    """A game after `step` steps. Ghosts move on even steps; a heading is STAY before the first move."""

    player: Place
    heading: int
    move: int
    """The player's move in this step: its heading, or STAY."""
    ghosts: tuple[Place, ...]
    ghost_headings: tuple[int, ...]
    pellets: Grid
    step: int
    eaten: int
    outcome: Outcome
