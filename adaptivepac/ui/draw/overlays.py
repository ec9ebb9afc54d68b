"""Forecasts and trails on the maze. They are lines and tiles, since a dot would pass for a pellet."""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import pairwise
from math import dist
from typing import TYPE_CHECKING

import numpy as np
import pygame

from adaptivepac.sim.maze import DOWN, OFFSETS, RIGHT, Place
from adaptivepac.storage.formats.settings import OverlayName
from adaptivepac.ui.draw import effects, sprites, theme
from adaptivepac.ui.draw.maze_view import MazeView
from adaptivepac.ui.draw.shapes import Point

if TYPE_CHECKING:
    from adaptivepac.play.session import Session

OVERLAYS: dict[OverlayName, str] = {
    "off": "Forecasts and trails",
    "heading": "Where they are heading",
    "expected": "Your likely way",  # the model foresees it, also for ghosts that make no use of that
    "trail": "Where they have been",
}
_LANES = (-0.46, -0.26, 0.26, 0.46)  # beside the pellets, and so that no ghost's line hides another's
# Each ghost's line has a pattern, so that colour is not needed: even, spiky, battlemented and dashed.
_PATTERNS: tuple[list[Point], ...] = (
    [(-1, 0), (1, 0)],
    [(-1, 0), (-0.75, -0.2), (-0.25, 0.2), (0.25, -0.2), (0.75, 0.2), (1, 0)],
    [(-1, 0.15), (-0.5, 0.15), (-0.5, -0.15), (0.5, -0.15), (0.5, 0.15), (1, 0.15)],
    [(-0.45, 0), (0.45, 0)],
)
_MOST_TRAIL_MARKS = 1500

Mark = Callable[[MazeView], None]


class Overlay:
    """Works out its marks once for each step."""

    def __init__(self, session: "Session") -> None:
        self._session = session
        self._made_for: object = None
        self._marks: list[Mark] = []

    def draw(self, maze_view: MazeView, kind: str, step: int) -> None:
        moment = kind, self._session.memory, step
        if kind != "off":
            if moment != self._made_for:
                make = {"heading": self._headings, "expected": self._expected, "trail": self._trails}[kind]
                self._made_for, self._marks = moment, make()
            for mark in self._marks:
                mark(maze_view)

    def _headings(self) -> list[Mark]:
        marks: list[Mark] = []
        for ghost, path in enumerate(self._session.foresight().ghost_paths):
            colour = theme.GHOST_CAST[ghost].colour
            marks += [_link(start, end, ghost, colour) for start, end in pairwise(path)]
            if len(path) > 1 and (last := tuple(np.subtract(path[-1], path[-2]).tolist())) in OFFSETS:
                at, way = _in_lane(path[-1], ghost), OFFSETS.index(last)
                marks.append(partial(MazeView.put_arrow, at=at, way=way, colour=colour, opacity=1, cells=0.5))
        return marks

    def _expected(self) -> list[Mark]:
        expected = self._session.foresight().expected
        return [
            partial(MazeView.put_tile, at=(x, y), colour=theme.FORECAST, opacity=0.12 + 0.4 * expected[y, x])
            for y, x in np.argwhere(expected).tolist()
        ]

    def _trails(self) -> list[Mark]:
        """The more often a ghost has been on two cells side by side, the brighter the line between them."""
        visits, marks = self._session.trails(), []
        for way, both in (
            (RIGHT, np.minimum(visits[:, :-1], visits[:, 1:])),
            (DOWN, np.minimum(visits[:-1], visits[1:])),
        ):
            dx, dy = OFFSETS[way]
            for y, x, ghost in np.argwhere(both)[: _MOST_TRAIL_MARKS // 2].tolist():
                dimming = 0.6 - 0.15 * min(int(both[y, x, ghost]), 4)
                colour = theme.mix(theme.GHOST_CAST[ghost].colour, theme.NIGHT, dimming)
                marks.append(_link((x, y), (x + dx, y + dy), ghost, colour))
        return marks


def _link(start: Place, end: Place, ghost: int, colour: theme.Colour) -> Mark:
    """A line between two cells that are side by side, and none through a tunnel."""
    middle, upright = _in_lane(effects.between(start, end, 0.5), ghost), start[0] == end[0]
    opacity = float(dist(start, end) == 1)
    return lambda view: view.put(_line(view.cell, ghost, upright, colour), middle, opacity)


@lru_cache(maxsize=64)
def _line(cell: int, ghost: int, upright: bool, colour: theme.Colour) -> pygame.Surface:
    figure = sprites.Figure(cell, colour)
    figure.line(colour, [(y, x) if upright else (x, y) for x, y in _PATTERNS[ghost]], 0.16)
    return figure.done()


def _in_lane(at: Point, ghost: int) -> Point:
    return at[0] + _LANES[ghost], at[1] + _LANES[ghost]
