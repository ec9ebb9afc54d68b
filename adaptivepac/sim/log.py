"""A game as its moves, and a moment of it as plain data. Free of numba."""

from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from adaptivepac.sim.levels import Start
from adaptivepac.sim.maze import GHOSTS, Grid, Maze, Place
from adaptivepac.sim.rules import PUBLISHED, Mode, Outcome, Rules

Moves = NDArray[np.uint8]
"""A row for each step: the player's move, then the four ghosts'. STAY where one did not move."""

PRESSING = 5  # cells within which a ghost puts the player under pressure
CLOSE = 4  # cells within which a ghost's turning away counts as a retreat
OPENING_STEPS = 30  # at the start of a game, which pressure leaves out
LONGEST_ROUTE = 64  # cells of a trap's route

RESULT = np.dtype(
    [
        ("steps", "i4"),
        ("eaten", "i4"),
        ("outcome", "i4"),
        ("entropy", "f4", GHOSTS),  # H / log V; 0 for an absent ghost
        ("absent", "i4"),  # ghosts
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
    HEADING_OFF = 7
    """Making for a place on the player's expected way, too far off or too unsure to call it an ambush."""


class Intent(NamedTuple):
    doing: Doing
    target: Place


class IntentChange(NamedTuple):
    step: int
    ghost: int
    doing: Doing
    target: Place


class Trap(NamedTuple):
    """What the ghosts show when they commit to a guess. It never changes."""

    step: int
    """It was laid in this step, after the player's move."""
    route: tuple[Place, ...]
    """The way that they expect, from where the player then stood."""
    ghosts: tuple[int, ...]

    @property
    def place(self) -> Place:
        """Where it springs."""
        return self.route[-1]


class TrapState(IntEnum):
    NONE = 0
    STANDING = 1
    """The route is drawn, and leaving it is a bluff."""
    BLUFFED = 2
    CALLED_OFF = 3
    """The ghosts took fright, or the player dawdled."""
    SPRUNG = 4
    """The player reached the place, and the ghosts close in."""
    ESCAPED = 5


class TrapStatus(NamedTuple):
    trap: Trap
    state: TrapState
    since: int
    """The step in which this state began."""
    reached: int
    """The player's index on the route, or the last one before they left it."""


class Prize(NamedTuple):
    place: Place
    steps_left: int


@dataclass(frozen=True, eq=False)
class GameLog:
    """Replays exactly without any brain, however the ghosts changed during the game."""

    maze: Maze
    moves: Moves
    outcome: Outcome
    """PLAYING for a game that goes on, or that was abandoned."""
    rules: Rules = PUBLISHED
    start: Start = Start()  # noqa: RUF009 (it is frozen)
    intents: tuple[IntentChange, ...] = ()
    """What the ghosts said that they were doing. Only a game played step by step has them."""
    traps: tuple[Trap, ...] = ()

    @property
    def steps(self) -> int:
        return len(self.moves)


def check_traps(log: GameLog) -> None:
    """Raises ValueError for a trap that no ghosts could have laid in this game."""
    steps = [0, *(trap.step for trap in log.traps), log.steps + 1]
    if any(earlier >= later for earlier, later in pairwise(steps)):
        raise ValueError("its traps are not in the order of its steps")
    for _, route, ghosts in log.traps:
        if not (2 <= len(route) <= LONGEST_ROUTE and all(map(log.maze.is_reachable, route))):
            raise ValueError(f"a trap's route is not 2 to {LONGEST_ROUTE} places of the maze")
        if not ghosts or not set(ghosts) <= set(range(log.rules.ghosts)):
            raise ValueError("a trap has no ghost, or one that does not exist")


@dataclass(frozen=True, eq=False)
class Frame:
    """A game after `step` steps. A heading is STAY before the first move."""

    player: Place
    heading: int
    move: int
    """The player's move in this step: its heading, or STAY."""
    ghosts: tuple[Place, ...]
    """Always four. An absent one stays on its start."""
    ghost_headings: tuple[int, ...]
    pellets: Grid
    step: int
    eaten: int
    """Pellets gone in this level, with those of earlier lives and waves."""
    outcome: Outcome
    intents: tuple[Intent, ...] = ()
    """Each ghost's, as of its last choice."""
    modes: tuple[Mode, ...] = (Mode.HUNTING,) * GHOSTS
    fright: int = 0
    """Steps for which the fleeing ghosts stay edible."""
    power_pellets: tuple[Place, ...] = ()
    """Those of the pellets left that are power pellets."""
    prize: Prize | None = None
    charges: tuple[float, ...] = ()
    """For each power pellet left, the share of a fright that it holds. It fades beside a player who idles."""
    trap: TrapStatus | None = None
    """The game's latest trap, also after it has ended."""
    decoy: Place | None = None
    level_pellets: int = 0
    """What `eaten` will be when the level is cleared."""
    wave: int = 0
    """Counted from 0."""
    waves: int = 0
    """0 under rules without waves."""
    flown: tuple[Place, ...] = ()
    """The pellets that flew to the player in this step. They count as eaten."""

    @property
    def trapped(self) -> bool:
        """Whether the player was caught by a ghost of a trap that stood or was closing."""
        if self.trap is None or self.trap.state not in (TrapState.STANDING, TrapState.SPRUNG):
            return False
        return self.catcher in self.trap.trap.ghosts

    @property
    def catcher(self) -> int | None:
        """The ghost that caught the player, if one did."""
        if self.outcome != Outcome.CAUGHT:
            return None
        return list(zip(self.ghosts, self.modes, strict=True)).index((self.player, Mode.HUNTING))
