"""A maze's tables in the terms of plain-Python brains and players, who know places and not cells."""

import numpy as np
from numpy.typing import NDArray

from adaptivepac.sim.maze import Maze, Place
from adaptivepac.sim.tables import FAR, places_of, steps_between, tables_of


class Atlas:
    def __init__(self, maze: Maze) -> None:
        self.maze, self.tables, self.places = maze, tables_of(maze), places_of(maze)
        self._cells = {place: cell for cell, place in enumerate(self.places)}

    def places_at(self, cells: NDArray[np.uint16]) -> tuple[Place, ...]:
        """Those that are nowhere are left out."""
        return tuple([self.places[cell] for cell in cells.tolist() if cell < len(self.places)])

    def distance(self, origin: Place, target: Place) -> int:
        """Steps through the maze between two open places."""
        first, second = self._cell(origin), self._cell(target)
        steps: int = self.tables.distance.item(first, second)
        return steps if steps < FAR else steps_between(self.tables, first, second, len(self.places))

    def _cell(self, place: Place) -> int:
        x, y = place
        if (x, y) not in self._cells:
            raise ValueError(f"{place} is not an open cell")
        return self._cells[x, y]
