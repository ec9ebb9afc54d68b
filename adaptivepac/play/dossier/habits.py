"""A named habit of one player. Each is a count that anyone can make again from the games."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import reduce
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from adaptivepac.sim.maze import Maze, Place
from adaptivepac.sim.tables import places_of

FEWEST_GAMES = 3  # in which a habit must have shown
_SIGNIFICANCE = 0.01  # the greatest chance that a player without the habit would be told of it


class HabitKind(StrEnum):
    OPENING = "opening"
    ROUND = "round"
    TURN = "turn"
    SAME_WAY = "same_way"
    LEFT_HAND = "left_hand"
    RIGHT_HAND = "right_hand"
    STRAIGHT_ON = "straight_on"
    FLEES = "flees"
    DODGES = "dodges"
    HESITATES = "hesitates"
    WAITS = "waits"
    LURKS = "lurks"


@dataclass(frozen=True)
class Habit:
    kind: HabitKind
    count: int
    out_of: int
    maze: Maze
    """The maze of `place`, or else the latest on which the habit showed."""
    places: tuple[Place, ...]
    """Where it showed on that maze, most often first."""
    p_value: float
    """The chance that a player without the habit gives some habit of this kind such a count."""
    place: Place | None = None
    """None for a habit that belongs to no place."""
    heading: int | None = None
    """The heading on arriving at the place; None for any."""
    ways: tuple[int, ...] = ()
    """The moves from the place. With no place: an opening's legs, or the way of fleeing or dodging."""

    @property
    def route(self) -> tuple[Place, ...]:
        """The places that the moves lead through."""
        if self.place is None:
            return ()
        return tuple(
            accumulate(self.ways, lambda at, way: self.maze.neighbour(at, way) or at, initial=self.place)
        )


class Occasions(NamedTuple):
    """The times at which a habit could have shown, oldest first."""

    game: NDArray[np.integer]
    cell: NDArray[np.integer]
    shown: NDArray[np.bool_]
    chance: NDArray[np.float64] | float
    """The chance that a player without the habit would have done the same."""


def chance_of_at_least(count: int, chances: NDArray[np.float64]) -> float:
    """The upper tail of the Poisson binomial distribution."""
    return float(reduce(np.convolve, np.column_stack([1 - chances, chances]), np.ones(1))[count:].sum())


def habit_from(
    kind: HabitKind, occasions: Occasions, mazes: Sequence[Maze], tries: float = 1
) -> Habit | None:
    """The habit, if the evidence carries it. `mazes` are by game; `tries` such habits were looked for."""
    game, cell, shown, chance = occasions
    chances, count = np.broadcast_to(chance, len(shown)), int(shown.sum())
    if count <= chances.sum() or len(np.unique(game[shown])) < FEWEST_GAMES:
        return None
    if (p_value := max(tries, 1) * chance_of_at_least(count, chances)) > _SIGNIFICANCE:
        return None
    maze = mazes[game[shown][-1]]
    cells, times = np.unique(cell[shown & np.array([one == maze for one in mazes])[game]], return_counts=True)
    places = tuple(places_of(maze)[cell] for cell in cells[np.argsort(-times, kind="stable")])
    return Habit(kind, count, len(shown), maze, places, p_value)
