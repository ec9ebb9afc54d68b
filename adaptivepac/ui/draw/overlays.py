"""What the ghosts think, drawn on the maze: as lines and tiles, since a dot would pass for a pellet."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from adaptivepac.sim.maze import DOWN, OFFSETS, RIGHT, Place
from adaptivepac.storage.formats.settings import OverlayName
from adaptivepac.ui.draw import theme
from adaptivepac.ui.draw.maze_view import MazeView
from adaptivepac.ui.draw.shapes import Point

if TYPE_CHECKING:
    from adaptivepac.play.session import Session

OVERLAYS: dict[OverlayName, str] = {
    "off": "What the ghosts think",
    "heading": "Where they are heading",
    "expected": "Where they expect you",
    "trail": "Where they have been",
}
_LANES = (-0.46, -0.26, 0.26, 0.46)  # beside the pellets, and so that no ghost's line hides another's
_LINE_CELLS = 0.09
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
    ends = _in_lane(start, ghost), _in_lane(end, ghost)
    return lambda maze_view: maze_view.put_link(*ends, colour, _LINE_CELLS)


def _in_lane(at: Place, ghost: int) -> Point:
    return at[0] + _LANES[ghost], at[1] + _LANES[ghost]
