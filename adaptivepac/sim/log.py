"""A game as its moves, and a moment of it as plain data. Free of numba."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from adaptivepac.sim.maze import GHOSTS, Grid, Maze, Place
from adaptivepac.sim.rules import PUBLISHED, Outcome, Rules

Moves = NDArray[np.uint8]
"""A row for each step: the player's move, then the four ghosts'. STAY where one did not move."""

# The pacing measures' reach, in steps through the maze, and the opening that pressure leaves out.
PRESSING, CLOSE, OPENING_STEPS = 5, 4, 30

RESULT = np.dtype(
    [
        ("steps", "i4"),
        ("eaten", "i4"),
        ("outcome", "i4"),
        ("entropy", "f4", GHOSTS),  # H / log V
        ("pressed_steps", "i4"),  # after the opening, with a ghost within PRESSING
        ("close_choices", "i4"),  # made within CLOSE, where some way led nearer
        ("retreats", "i4"),  # those of them that led farther
    ]
)
Results = NDArray[np.void]
"""A row for each game."""


class Doing(IntEnum):
    """What a ghost says that it is doing. Brains that say nothing leave it at UNSAID."""

    UNSAID = 0
    CHASING = 1
    AMBUSHING = 2
    """Making for a place where it expects the player, and can be first."""
    CLOSING_EXIT = 3
    GUARDING = 4
    CIRCLING = 5
    """Coming round from afar."""
    WAITING_OUT = 6
    """Keeping clear of a player who is about to take a power pellet."""


class Intent(NamedTuple):
    doing: Doing
    target: Place


@dataclass(frozen=True, eq=False)
class GameLog:
    """Replays exactly without any brain, however the ghosts changed during the game."""

    maze: Maze
    moves: Moves
    outcome: Outcome
    """PLAYING for a game that goes on, or that was abandoned."""
    rules: Rules = PUBLISHED

    @property
    def steps(self) -> int:
        return len(self.moves)


@dataclass(frozen=True, eq=False)
class Frame:
    """A game after `step` steps. Ghosts move on even steps; a heading is STAY before the first move."""

    player: Place
    heading: int
    move: int
    """The player's move in this step: its heading, or STAY."""
    ghosts: tuple[Place, ...]
    ghost_headings: tuple[int, ...]
    pellets: Grid
    step: int
    eaten: int
    outcome: Outcome
    intents: tuple[Intent, ...] = ()
    """Each ghost's, as of its last choice."""
