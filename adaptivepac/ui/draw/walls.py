"""Walls as smooth outlines.

A tile spans the centres of four cells, so there are sixteen kinds. Each is shaded from its distance to
the wall's edge, which keeps the line even at any size.
"""

from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray

from adaptivepac.sim.maze import Maze
from adaptivepac.ui.draw import theme

_HALF_THICKNESS = 0.27
_INNER_BEND = 0.3
_LINE = 0.045
_GLOW = 0.17
_CORNERS = ((0, 0), (1, 0), (0, 1), (1, 1))

Samples = NDArray[np.float64]


def _distance(walled: list[tuple[int, int]], x: Samples, y: Samples) -> Samples:
    """The distance in cells from each point of a tile to the wall's edge. It is negative inside."""
    if len(walled) in (0, 4):
        return np.full_like(x, -1 if walled else 1)
    if len(walled) == 3:
        ((open_x, open_y),) = set(_CORNERS) - set(walled)
        straight = 1 - _HALF_THICKNESS - _INNER_BEND
        past = np.maximum(abs(x - open_x) - straight, 0), np.maximum(abs(y - open_y) - straight, 0)
        return np.asarray(_INNER_BEND - np.hypot(*past))
    (x0, y0), (x1, y1) = walled[0], walled[-1]
    if len(walled) == 2 and (x0 == x1 or y0 == y1):
        return np.asarray((abs(x - x0) if x0 == x1 else abs(y - y0)) - _HALF_THICKNESS)
    return np.asarray(np.minimum(np.hypot(x - x0, y - y0), np.hypot(x - x1, y - y1)) - _HALF_THICKNESS)


def _tile(kind: int, cell: int, palette: theme.Palette) -> pygame.Surface:
    x, y = (np.mgrid[:cell, :cell] + 0.5) / cell
    distance = _distance([corner for bit, corner in enumerate(_CORNERS) if kind >> bit & 1], x, y)[..., None]
    ground = np.where(distance < 0, palette.wall, theme.NIGHT)
    glow = 0.22 * np.clip(1 - abs(distance) / _GLOW, 0, 1) ** 1.5
    stroke = np.clip((max(_LINE, 0.5 / cell) - abs(distance)) * cell + 0.5, 0, 1)
    shade = ground + (np.array(palette.line) - ground) * np.maximum(glow, stroke)
    return pygame.surfarray.make_surface(shade.round().astype(np.uint8))


@lru_cache(maxsize=3)
def wall_picture(maze: Maze, cell: int, palette: theme.Palette) -> pygame.Surface:
    walls = np.pad(maze.walls, 1).astype(int)
    kinds = walls[:-1, :-1] + 2 * walls[:-1, 1:] + 4 * walls[1:, :-1] + 8 * walls[1:, 1:]
    tiles = {kind: _tile(kind, cell, palette) for kind in set(kinds.ravel().tolist())}
    picture = pygame.Surface((maze.width * cell, maze.height * cell))
    for (y, x), kind in np.ndenumerate(kinds):
        picture.blit(tiles[int(kind)], (x * cell - cell // 2, y * cell - cell // 2))
    return picture
