"""Claims about one player's habits. Each is a count that anyone can make again from the games."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from adaptivepac.sim.maze import Maze, Place
from adaptivepac.sim.tables import places_of

FEWEST_GAMES = 3  # in which a habit must have shown
_LUCK = 0.01  # the most that a kind of claim may be explained by luck


class Kind(StrEnum):
    TURN = "turn"
    SAME_WAY = "same_way"
    LEFT_HAND = "left_hand"
    RIGHT_HAND = "right_hand"
    STRAIGHT_ON = "straight_on"
    FLEES = "flees"
    HESITATES = "hesitates"
    WAITS = "waits"
    LURKS = "lurks"


@dataclass(frozen=True)
class Claim:
    kind: Kind
    count: int
    out_of: int
    maze: Maze
    """That of `place`, or else the latest on which the habit showed."""
    places: tuple[Place, ...]
    """Where it showed on that maze, most often first."""
    luck: float
    """The chance that a player without the habit gives some claim of this kind such a count."""
    place: Place | None = None
    """None for a habit that belongs to no place."""
    heading: int | None = None
    """On arriving at the place; None for any."""
    move: int | None = None


class Occasions(NamedTuple):
    """The times at which a habit could have shown, oldest first."""

    game: NDArray[np.integer]
    cell: NDArray[np.integer]
    shown: NDArray[np.bool_]
    chance: NDArray[np.float64] | float
    """That a player without the habit would have done the same."""


def chance_of_at_least(count: int, chances: NDArray[np.float64]) -> float:
    """Of so many successes in independent tries."""
    return float(reduce(np.convolve, np.column_stack([1 - chances, chances]), np.ones(1))[count:].sum())


def claim_from(kind: Kind, occasions: Occasions, mazes: Sequence[Maze], tries: float = 1) -> Claim | None:
    """If the evidence carries it. `mazes` are by game; `tries` is how many such claims were looked for."""
    game, cell, shown, chance = occasions
    chances, count = np.broadcast_to(chance, len(shown)), int(shown.sum())
    if count <= chances.sum() or len(np.unique(game[shown])) < FEWEST_GAMES:
        return None
    if (luck := max(tries, 1) * chance_of_at_least(count, chances)) > _LUCK:
        return None
    maze = mazes[game[shown][-1]]
    cells, times = np.unique(cell[shown & np.array([one == maze for one in mazes])[game]], return_counts=True)
    places = tuple(places_of(maze)[cell] for cell in cells[np.argsort(-times, kind="stable")])
    return Claim(kind, count, len(shown), maze, places, luck)
