"""A whole arcade run as plain data. Free of numba."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from adaptivepac.sim.log import GameLog
from adaptivepac.sim.maze import GHOSTS, Maze

MOST_LEVELS = 60  # a run that clears them all is won


class Bluff(NamedTuple):
    step: int
    ghost: int
    """The one that had committed to the expected way."""


def maze_of_level(mazes: Sequence[Maze], level: int) -> Maze:
    return mazes[(level - 1) % len(mazes)]


@dataclass(frozen=True, eq=False)
class RunLog:
    """Enough to replay a run exactly, or to take it up again. The score follows from it."""

    mazes: tuple[Maze, ...]
    """The levels go through these, and then round again."""
    first_rank: int
    ranked: bool
    """Whether the ghosts played at the rank. Otherwise it only multiplied the points."""
    games: tuple[GameLog, ...]
    """A game ends with a life or with a level. In a suspended run the last may still be going on."""
    bluffs: tuple[tuple[Bluff, ...], ...]
    """Each game's. They depend on what the ghosts thought, so the moves do not tell them."""
    leaps: tuple[tuple[int, int], ...] = ()
    """Each level at which the rank rose by more than one, with that rank."""

    def __post_init__(self) -> None:
        if not (self.mazes and self.games and len(self.bluffs) == len(self.games)):
            raise ValueError("a run needs a maze, a game, and a list of bluffs for each game")
        if self.first_rank < 1:
            raise ValueError("ranks count from 1")
        if any(ghost not in range(GHOSTS) for of_game in self.bluffs for _, ghost in of_game):
            raise ValueError("a bluff fools a ghost that does not exist")
        for game in self.games:
            if not game.rules.is_arcade or game.maze != maze_of_level(self.mazes, game.start.level):
                raise ValueError("a game of the run is not an arcade game on its level's maze")
