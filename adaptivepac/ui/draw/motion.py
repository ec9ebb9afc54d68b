"""Smooth movement between the steps of a game.

Sprites glide towards the frame that the coming step will give, and the step is taken as they arrive.
So the picture never trails the game, and a capture happens where it is seen. Ghosts move every second
step and take two to cross a cell: they are half way when their move is taken.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from adaptivepac.sim.log import Frame
from adaptivepac.sim.maze import Maze
from adaptivepac.ui.draw.shapes import Point


class Motion:
    """Row 0 is the player and the others are the ghosts. `phase` runs from 0 to 1 during a step."""

    def __init__(self, maze: Maze, frame: Frame) -> None:
        self._extent = np.array([maze.width, maze.height], float)
        self._start = self._end = _cells(frame)
        self._since = 0.0
        self.phase = 0.0

    @property
    def places(self) -> list[Point]:
        return [(x, y) for x, y in ((self._now() + 0.5) % self._extent - 0.5).tolist()]

    def aim(self, frame: Frame, coming: Frame) -> None:
        """Glides from where the sprites are now, so a change of plan never makes one jump."""
        cells = _cells(frame)
        travel = self._shortest(_cells(coming) - cells)
        travel[1:] /= 2
        self._start, self._since = cells + self._shortest(self._now() - cells), self.phase
        self._end = cells + travel

    def turn_back(self, frame: Frame) -> None:
        """Starts the player back at once, to be on its old cell when the step after this one ends."""
        self._start, self._since = self._now(), self.phase
        way_back = self._shortest(frame.player - self._start[0])
        self._end[0] = self._start[0] + way_back * (1 - self.phase) / (2 - self.phase)

    def arrive(self) -> None:
        self._start, self._since, self.phase = self._end.copy(), 0.0, 0.0

    def _now(self) -> NDArray[np.float64]:
        share = (self.phase - self._since) / (1 - self._since)
        return self._start + (self._end - self._start) * share

    def _shortest(self, offsets: ArrayLike) -> NDArray[np.float64]:
        """The same offsets, through a tunnel where that is nearer."""
        return np.asarray((offsets + self._extent / 2) % self._extent - self._extent / 2)


def _cells(frame: Frame) -> NDArray[np.float64]:
    return np.array([frame.player, *frame.ghosts], float)
