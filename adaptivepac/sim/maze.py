"""A maze as plain data. Free of numba, so that menus can draw one at once."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

MAX_SIDE = 128
GHOSTS = 4
OVERLAP = 4  # steps by which a wave reaches beyond its half of the maze

UP, DOWN, LEFT, RIGHT, STAY = range(5)
DIRECTIONS = ("up", "down", "left", "right")
MOVES = {name: move for move, name in enumerate(DIRECTIONS)}
OFFSETS = ((0, -1), (0, 1), (-1, 0), (1, 0))

Place = tuple[int, int]
Grid = NDArray[np.bool_]


def _read_only(grid: Grid) -> Grid:
    grid.flags.writeable = False
    return grid


@dataclass(frozen=True)
class Maze:
    """Equally long rows of `#`, `.` and space, and where everyone starts, as (x, y)."""

    rows: tuple[str, ...]
    player: Place
    ghosts: tuple[Place, ...]
    name: str = field(default="", compare=False)
    notices: tuple[str, ...] = field(default=(), compare=False)
    power_marks: tuple[Place, ...] = field(default=(), compare=False)
    """The pellets that its file draws as power pellets. Only the arcade rules heed them."""

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @cached_property
    def walls(self) -> Grid:
        return self._where("#")

    @cached_property
    def pellets(self) -> Grid:
        return self._where(".")

    @cached_property
    def pellet_count(self) -> int:
        return int(self.pellets.sum())

    @cached_property
    def pellet_places(self) -> tuple[Place, ...]:
        """The pellets' places, in reading order."""
        return tuple((x, y) for y, x in np.argwhere(self.pellets).tolist())

    @cached_property
    def halves(self) -> tuple[tuple[Place, ...], ...]:
        """The cells that the even and the odd waves fill, of which the even ones are on the player's side.

        The maze is cut most evenly between two rows. Bare corridors are filled too, and each half reaches a
        little into the other: without these, a third of a level is spent with nothing to eat.
        """
        starts = {self.player, *self.ghosts}.difference(self.pellet_places)
        places = [(x, y) for y, x in np.argwhere(self.reachable).tolist() if (x, y) not in starts]
        cuts = [cut for cut in range(1, len(places)) if places[cut - 1][1] != places[cut][1]]
        cut = min(cuts, key=lambda cut: abs(2 * cut - len(places)), default=len(places) // 2)
        upper, lower = places[:cut] or places, places[cut:]
        sides = (upper, lower) if self.player[::-1] < lower[0][::-1] else (lower, upper)
        return tuple(
            tuple(place for place in places if steps[place] <= OVERLAP)
            for steps in map(self.steps_from, sides)
        )

    @cached_property
    def reachable(self) -> Grid:
        """The cells that the player can walk to. Other open cells are scenery."""
        grid = np.zeros_like(self.walls)
        xs, ys = zip(*self.steps_from([self.player]), strict=True)
        grid[ys, xs] = True
        return _read_only(grid)

    @cached_property
    def hash(self) -> str:
        """The same for the same layout, whatever the file's format or name."""
        starts = " ".join(f"{x},{y}" for x, y in (self.player, *self.ghosts))
        return hashlib.sha256("\n".join((*self.rows, starts)).encode()).hexdigest()[:16]

    def neighbour(self, position: Place, direction: int) -> Place | None:
        """The next open cell that way; open cells on opposite edges form a tunnel."""
        dx, dy = OFFSETS[direction]
        x, y = (position[0] + dx) % self.width, (position[1] + dy) % self.height
        return None if self.rows[y][x] == "#" or (x, y) == position else (x, y)

    def neighbours(self, place: Place) -> list[Place]:
        return [there for direction in range(4) if (there := self.neighbour(place, direction))]

    def is_reachable(self, place: Place) -> bool:
        x, y = place
        return x in range(self.width) and y in range(self.height) and bool(self.reachable[y, x])

    def steps_from(self, origins: Iterable[Place]) -> dict[Place, int]:
        """The steps from the nearest origin to each place that can be reached, nearest first."""
        steps = dict.fromkeys(origins, 0)
        queue = list(steps)
        for here in queue:
            for there in self.neighbours(here):
                if there not in steps:
                    steps[there] = steps[here] + 1
                    queue.append(there)
        return steps

    def _where(self, symbol: str) -> Grid:
        return _read_only(np.array([[cell == symbol for cell in row] for row in self.rows]))


@cache
def named(directions: int) -> tuple[str, ...]:
    """The names in a set of directions, which is one bit for each."""
    return tuple(name for bit, name in enumerate(DIRECTIONS) if directions >> bit & 1)


def heading_name(direction: int) -> str | None:
    return None if direction == STAY else DIRECTIONS[direction]
