"""What happens in a run and how the run stands, as plain data for the screen. Free of numba."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from adaptivepac.play.run.perks import Perk
from adaptivepac.sim.log import Frame, GameLog
from adaptivepac.sim.maze import Maze, Place
from adaptivepac.sim.run_log import Bet as Bet


class EventKind(StrEnum):
    PELLET = auto()
    FLOWN = auto()
    """Pellets flew to the player, at the end of a wave or to a magnet."""
    POWER_PELLET = auto()
    GHOST = auto()
    PRIZE_SHOWN = auto()
    PRIZE = auto()
    WAVE = auto()
    BLUFF = auto()
    ESCAPE = auto()
    FADE = auto()
    BOUNTY = auto()
    BET_LOST = auto()
    FORGOT = auto()
    EXTRA_LIFE = auto()
    CAUGHT = auto()
    CLEARED = auto()


@dataclass(frozen=True)
class Event:
    kind: EventKind
    step: int
    """The step of its game."""
    place: Place
    """The player's. For a bluff it is where they left the route, and for a prize that shows up its own."""
    points: int = 0
    """The rank and the multiplier are counted in."""
    count: int = 0
    """An eaten ghost's place in its chain, how many pellets flew, the multiplier after a change, or 1 for
    a capture by a trap."""
    ghost: int | None = None
    """The one that was eaten or fooled, or that caught the player."""


@dataclass(frozen=True)
class RunStatus:
    score: int
    lives: int
    """The one being played is included."""
    level: int
    rank: int
    ranked: bool
    """Whether the ghosts play at the rank. Otherwise it only multiplies the points."""
    multiplier: int
    glow: float
    """It runs from 1 down to 0, at which the multiplier drops by one."""
    danger: float
    """0 with no hunting ghost near, and 1 with one on the player's cell."""
    next_life_at: int | None
    levels_cleared: int
    steps: int
    over: bool
    perks: tuple[Perk, ...] = ()
    forgetful: bool = False
    """Whether the ghosts have forgotten the player's routes for now."""
    bet: Bet | None = None
    """This level's."""


class LevelCard(NamedTuple):
    level: int
    maze: Maze
    rank: int
    ranked: bool
    fright_steps: int
    prize_points: int
    """A prize's worth before the rank and the multiplier."""
    is_new: bool
    """False for another life on the same level."""
    bet: str = ""
    bounty: int = 0
    """What breaking the habit pays at this rank, before the multiplier."""


class LevelSummary(NamedTuple):
    level: int
    logs: tuple[GameLog, ...]
    """There is one for each life."""
    events: tuple[Event, ...]
    bet: Bet | None

    @property
    def maze(self) -> Maze:
        return self.logs[0].maze

    @property
    def score(self) -> int:
        return sum(event.points for event in self.events)

    @property
    def traps(self) -> int:
        return sum(len(log.traps) for log in self.logs)


class Moment(NamedTuple):
    """A run after one step, or at the start of a game."""

    game: int
    """An index into the games of the run's log."""
    frame: Frame
    events: tuple[Event, ...]
    status: RunStatus
