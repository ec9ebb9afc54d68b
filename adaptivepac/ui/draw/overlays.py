"""What the ghosts think, drawn on the maze."""

from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from adaptivepac.sim.maze import Place
from adaptivepac.storage.settings import OverlayName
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
_LANES = ((-0.22, -0.22), (0.22, -0.22), (-0.22, 0.22), (0.22, 0.22))  # so that no ghost hides another's
_MOST_TRAIL_MARKS = 1500

Mark = tuple[Point, float, theme.Colour, float]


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
                maze_view.put_disc(*mark)

    def _headings(self) -> list[Mark]:
        marks: list[Mark] = []
        for ghost, path in enumerate(self._session.foresight().ghost_paths):
            colour = theme.GHOST_CAST[ghost].colour
            for (x0, y0), (x1, y1) in pairwise(path):
                if abs(x1 - x0) + abs(y1 - y0) == 1:
                    along = [(x0 + (x1 - x0) * share, y0 + (y1 - y0) * share) for share in (1 / 3, 2 / 3, 1)]
                    marks += [(_in_lane(at, ghost), 0.2, colour, 0.9) for at in along]
            marks.append((_in_lane(path[-1], ghost), 0.56, colour, 0.9))
        return marks

    def _expected(self) -> list[Mark]:
        expected = self._session.foresight().expected
        return [
            ((x, y), 0.5 + 0.5 * expected[y, x], theme.FORECAST, 0.2 + 0.5 * expected[y, x])
            for y, x in np.argwhere(expected).tolist()
        ]

    def _trails(self) -> list[Mark]:
        visits = self._session.trails()
        return [
            (_in_lane((x, y), ghost), 0.2 + 0.07 * min(visits[y, x, ghost], 4), cast.colour, 0.7)
            for ghost, cast in enumerate(theme.GHOST_CAST)
            for y, x in np.argwhere(visits[..., ghost])[: _MOST_TRAIL_MARKS // 4].tolist()
        ]


def _in_lane(at: Point | Place, ghost: int) -> Point:
    return at[0] + _LANES[ghost][0], at[1] + _LANES[ghost][1]
