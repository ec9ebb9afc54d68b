"""One frame of a game as an array of pixels, with no window."""

import numpy as np
import pygame
from numpy.typing import NDArray

from adaptivepac.sim.log import Frame
from adaptivepac.sim.maze import RIGHT, STAY, Maze
from adaptivepac.ui.draw import figures, traps
from adaptivepac.ui.draw.canvas import PAGE, Box, Canvas
from adaptivepac.ui.draw.maze_view import MazeView

_CELL_PIXELS = 16


class StillPicture:
    def __init__(self, maze: Maze) -> None:
        cell = min(_CELL_PIXELS, PAGE.width // maze.width, PAGE.height // maze.height)
        self._canvas = Canvas(pygame.Surface(PAGE.size))
        self._view = MazeView(maze, Box(0, 0, cell * maze.width, cell * maze.height))

    def of(self, frame: Frame) -> NDArray[np.uint8]:
        """Returns the pixels, indexed by [y, x, colour]."""
        view = self._view
        view.draw(self._canvas, frame.pellets)
        traps.draw_ground(view, frame, frame.step, frame.ghosts)
        figures.draw_power_pellets(view, frame, 0)
        figures.draw_prize(view, frame, frame.prize.steps_left if frame.prize else 0)
        view.put_player(frame.player, RIGHT if frame.heading == STAY else frame.heading)
        for ghost, place in enumerate(figures.spread(frame, frame.ghosts)):
            figures.draw_ghost(view, frame, frame.step, ghost, place, frame.ghost_headings[ghost])
        self._canvas.paint()
        pixels = pygame.surfarray.array3d(self._canvas.screen.subsurface(view.place))
        return np.ascontiguousarray(pixels.swapaxes(0, 1))
