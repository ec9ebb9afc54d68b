"""Scripted players who watch the screen: they see the hunting ghosts and a drawn trap 250 ms late.

Of a trap they read only the route that is drawn, and never the ghosts' plan.
"""

import numpy as np
from numpy import uint64

from adaptivepac.players.scripted import SCRIPTED, planned_move
from adaptivepac.sim.chance import COUNT, scramble
from adaptivepac.sim.context import Context
from adaptivepac.sim.maze import DOWN, LEFT, RIGHT, UP
from adaptivepac.sim.native.jit import inlined
from adaptivepac.sim.policy import Actor, Policy, Weights
from adaptivepac.sim.position import Position
from adaptivepac.sim.scalars import int64
from adaptivepac.sim.tables import Tables, gain, neighbour
from adaptivepac.sim.trap import BLUFFED, STANDING

# How a watcher answers a trap. One that varies draws one of the first four for each trap.
_LEFT, _RIGHT, _BACK, _LAST_FORK, _FIRST_FORK, _VARIES, _STAYS, _BLIND = range(8)
_ANSWERS = {
    "watcher": _FIRST_FORK,
    "watcher-slow": _FIRST_FORK,
    "watcher-blind": _BLIND,
    "watcher-stays": _STAYS,
    "watcher-left": _LEFT,
    "watcher-back": _BACK,
    "watcher-varies": _VARIES,
}
_PLANNER = SCRIPTED["casual"].weights[0]
_ANSWER, _READING = len(_PLANNER), len(_PLANNER) + 1  # where these stand among the traits
_READING_STEPS = 2  # from the drawing of a trap to the answer
_SLOW_READING_STEPS = 12
_WARY_STEPS = 6  # after a bluff, in which it keeps away from the trap's place
_LEFT_OF = np.array([LEFT, RIGHT, DOWN, UP, LEFT])  # by heading


@inlined
def _ways_by_gain(tables: Tables, cell: int, target: int, wanted: int) -> int:
    """The set of ways that lead nearer to a target (+1) or farther from it (-1)."""
    ways = 0
    for way in range(4):
        ways |= int64(gain(tables, target, cell, neighbour(tables, cell, way)) == wanted) << way
    return ways


@inlined
def _dodge(tables: Tables, position: Position, answer: int) -> int:
    """The set of ways that it favours while it is on a drawn route."""
    here, ahead, heading = int64(position.player), int64(position.trap_reached) + 1, int64(position.heading)
    onward = _ways_by_gain(tables, here, int64(position.trap_route[ahead]), 1)
    if answer == _STAYS:
        return onward
    off_route, forks_left = int64(tables.exits[here]) & ~onward, 0
    for index in range(ahead, int64(position.trap_length) - 1):
        forks_left += int64(COUNT[tables.exits[position.trap_route[index]]] > 2)
    back = off_route & 1 << (heading ^ 1)
    sides = off_route & ~back
    if answer == _BACK:
        return back if back else off_route
    if not sides or (answer == _LAST_FORK and forks_left):
        return onward if forks_left else off_route
    if answer in (_LEFT, _RIGHT):
        hand = int64(_LEFT_OF[heading]) ^ int64(answer == _RIGHT)
        return (sides & 1 << hand) or (sides & 1 << heading) or sides
    return sides


@Policy
def _watching(tables: Tables, position: Position, context: Context, traits: Weights, _who: int) -> int:
    answer, step, favoured = int64(traits[_ANSWER]), int64(position.step), 0
    if position.trap and answer != _BLIND and step - int64(position.trap_step) >= traits[_READING]:
        place = int64(position.trap_route[int64(position.trap_length) - 1])
        if answer == _VARIES:
            answer = int64(scramble(uint64(int64(position.trap_step) << 16 | place))) & 3
        if position.trap == STANDING and not position.trap_left:
            favoured = _dodge(tables, position, answer)
        elif position.trap in (STANDING, BLUFFED) and step - int64(position.trap_since) < _WARY_STEPS:
            favoured = _ways_by_gain(tables, int64(position.player), place, -1)
    return planned_move(tables, position, context, traits, favoured)


def watcher(name: str) -> Actor:
    reading = _SLOW_READING_STEPS if name == "watcher-slow" else _READING_STEPS
    return Actor(_watching, np.array([*_PLANNER, _ANSWERS[name], reading], np.float32))
