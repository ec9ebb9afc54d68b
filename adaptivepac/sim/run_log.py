"""A whole arcade run as plain data. Free of numba."""

from dataclasses import dataclass

from adaptivepac.sim.log import GameLog
from adaptivepac.sim.maze import Maze

MOST_LEVELS = 60  # a run that clears them all is won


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
    bluffs: tuple[tuple[int, ...], ...]
    """For each game, the steps at which a bluff was called. That depends on what the ghosts thought."""
