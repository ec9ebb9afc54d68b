"""The rules of a game as data, which `step` reads, and how a game can end. Free of numba."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Literal

from adaptivepac.sim.maze import Maze
from adaptivepac.support.errors import unknown_name

PLAYING, CAUGHT, CLEARED, TIMED_OUT = range(4)
HUNTING, FLEEING, HOMING, WAITING = range(4)
POWER_PELLETS, PRIZES = 4, 2  # in a level
NO_LIMIT = 2**31 - 1
STEPS_PER_SECOND = 8  # at normal speed

PUBLISHED_PELLETS, PUBLISHED_STEPS, SHORTEST_STEPS = 187, 300, 60

GhostMoves = Literal["forward", "turn-back", "stand"]
GHOST_MOVES: tuple[GhostMoves, ...] = ("forward", "turn-back", "stand")


class Outcome(IntEnum):
    PLAYING = PLAYING
    CAUGHT = CAUGHT
    CLEARED = CLEARED
    TIMED_OUT = TIMED_OUT


class Mode(IntEnum):
    """Only a hunting ghost is dangerous, and only it is moved by its brain."""

    HUNTING = HUNTING
    FLEEING = FLEEING
    HOMING = HOMING
    WAITING = WAITING


def measured_steps(maze: Maze) -> int:
    """t_max: 300 on the reference maze, and in proportion to the pellets elsewhere."""
    return max(SHORTEST_STEPS, round(PUBLISHED_STEPS * maze.pellet_count / PUBLISHED_PELLETS))


@dataclass(frozen=True)
class Rules:
    """What may differ between experiments. The defaults are the product's readings."""

    step_limit: int | None = None
    """None is the maze's t_max; NO_LIMIT is a person's game."""
    ghost_moves: GhostMoves = "forward"
    """`turn-back` lets ghosts reverse anywhere; `stand` also lets them choose a wall and stay."""
    pooled_entropy: bool = False
    """One entropy over all ghosts' visits, not one for each ghost."""
    traps: bool = True
    """Whether ghosts that know how may set traps."""
    trap_warning: int = 0
    """Steps of warning that a trap gives beyond what the ghosts' rank allows."""
    id: str = "published"
    version: int = 1
    """Raised whenever the same moves would give a different game. Logs and stored files carry both."""

    @property
    def is_arcade(self) -> bool:
        return self.id == ARCADE.id

    def limit(self, maze: Maze) -> int:
        return measured_steps(maze) if self.step_limit is None else min(self.step_limit, NO_LIMIT)


PUBLISHED = Rules()
ARCADE = Rules(id="arcade")
RULE_SETS = {rules.id: rules for rules in (PUBLISHED, ARCADE)}


def rules_named(name: str) -> Rules:
    if name.lower() not in RULE_SETS:
        raise unknown_name("rule set", name, RULE_SETS)
    return RULE_SETS[name.lower()]
