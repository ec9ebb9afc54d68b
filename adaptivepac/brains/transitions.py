"""A game as its ghosts lived it, for learners that go by reward."""

from typing import Any, NamedTuple

import numpy as np

from adaptivepac.brains.senses import Senses
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.atlas import Atlas
from adaptivepac.sim.log import GameLog
from adaptivepac.sim.maze import DIRECTIONS, GHOSTS, STAY
from adaptivepac.sim.policy import Actor
from adaptivepac.sim.position import Position
from adaptivepac.sim.rules import Outcome


class Transition(NamedTuple):
    """One ghost's choice at a junction, and what followed until its next choice."""

    ghost: int
    step: int
    senses: Senses
    move: str
    next_senses: Senses | None
    """None if the game ended first."""
    outcome: str
    """`playing`, or how the game ended: `caught`, `cleared` or `timed out`."""
    steps: int
    eaten: int
    """The pellets that the player ate meanwhile."""


def transitions_in(log: GameLog) -> list[Transition]:
    """Returns them in the order in which they ended. A choice with nothing after it yet is left out."""
    atlas, found = Atlas(log.maze), []
    waiting: dict[int, tuple[Position, int]] = {}

    def close(ghost: int, now: Position, outcome: Outcome) -> None:
        then, move = waiting.pop(ghost)
        if move == STAY:
            return
        following = Senses(atlas, now, ghost) if outcome == Outcome.PLAYING else None
        choice = ghost, then.step, Senses(atlas, then, ghost), DIRECTIONS[move]
        ending = outcome.name.lower().replace("_", " ")
        found.append(Transition(*choice, following, ending, now.step - then.step, now.eaten - then.eaten))

    def player(_tables: Any, position: Position, *_: Any) -> int:
        return int(log.moves[position.step, 0])

    def ghosts(_tables: Any, position: Position, _context: Any, _row: Any, ghost: int) -> int:
        now, move = position.copy(), int(log.moves[position.step - 1, 1 + ghost])
        if ghost in waiting:
            close(ghost, now, Outcome.PLAYING)
        waiting[ghost] = now, move
        return move

    nothing = np.zeros((GHOSTS, 1), np.float32)
    arena = Arena(log.maze, Actor(player, nothing), log.rules, log.start)
    arena.begin(0)
    arena.advance(Actor(ghosts, nothing), log.steps)
    for ghost in sorted(waiting) if log.outcome != Outcome.PLAYING else ():
        close(ghost, arena.position, log.outcome)
    return found
