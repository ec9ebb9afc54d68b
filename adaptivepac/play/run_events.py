"""What happens in an arcade run and how the run stands, as plain data for the screen. Free of numba."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from adaptivepac.sim.log import Frame
from adaptivepac.sim.maze import Maze, Place


class Kind(StrEnum):
    PELLET = auto()
    POWER_PELLET = auto()
    GHOST = auto()
    PRIZE_SHOWN = auto()
    PRIZE = auto()
    BLUFF = auto()
    ESCAPE = auto()
    FADE = auto()
    EXTRA_LIFE = auto()
    CAUGHT = auto()
    CLEARED = auto()


@dataclass(frozen=True)
class Event:
    kind: Kind
    step: int
    """Of its game."""
    place: Place
    """The player's, but for a bluff the junction, and for a prize that shows up its own."""
    points: int = 0
    """With the rank and the multiplier counted in."""
    count: int = 0
    """An eaten ghost's place in its chain, from 1. After a bluff, an escape or a fade, the multiplier."""
    ghost: int | None = None
    """The one that was eaten or fooled, or that caught the player."""


@dataclass(frozen=True)
class Standing:
    score: int
    lives: int
    """The one being played included."""
    level: int
    rank: int
    ranked: bool
    """Whether the ghosts play at the rank. Otherwise it only multiplies the points."""
    multiplier: int
    glow: float
    """From 1 down to 0, at which the multiplier drops by one."""
    danger: float
    """0 with no hunting ghost near, and 1 with one on the player's cell."""
    next_life_at: int | None
    levels_cleared: int
    steps: int
    over: bool


class LevelCard(NamedTuple):
    level: int
    maze: Maze
    rank: int
    ranked: bool
    fright_steps: int
    prize_points: int
    """Before the rank and the multiplier."""
    is_new: bool
    """False for another life on the same level."""


class Moment(NamedTuple):
    """A run after one step, or at the start of a game."""

    game: int
    """An index into the games of the run's log."""
    frame: Frame
    events: tuple[Event, ...]
    standing: Standing
