"""The life of a trap. A brain lays it, and from then on the rules alone say what became of it."""

from adaptivepac.sim.log import TrapState
from adaptivepac.sim.native.jit import inlined, shared
from adaptivepac.sim.position import Position
from adaptivepac.sim.rules import CAUGHT
from adaptivepac.sim.scalars import int64

NO_TRAP, STANDING, BLUFFED, CALLED_OFF, SPRUNG, ESCAPED = (int(state) for state in TrapState)

SHOWN_STEPS = 4  # half a second; a bluff pays only once the trap has been drawn for so long
DAWDLING_STEPS = 12  # a player who falls this far behind the route makes the ghosts give up
CLOSING_STEPS = 32  # how long a sprung trap has to catch the player


@inlined
def _enter(position: Position, state: int) -> None:
    position.trap, position.trap_since = state, position.step


@shared
def lay_trap(position: Position, length: int, ghosts: int) -> None:
    """Lays a trap on the first `length` cells of `trap_route`, with a set of ghosts, a bit for each."""
    _enter(position, STANDING)
    position.trap_step, position.trap_length, position.trap_ghosts = position.step, length, ghosts
    position.trap_reached = position.trap_left = 0
    position.traps_laid += 1


@shared
def follow_trap(position: Position) -> None:
    """Ends a step, by judging the player's move against the trap."""
    age, reached = int64(position.step) - int64(position.trap_step), int64(position.trap_reached)
    has_closed = int64(position.step) - int64(position.trap_since) >= CLOSING_STEPS
    if position.trap == SPRUNG and has_closed and position.outcome != CAUGHT:
        _enter(position, ESCAPED)
    if position.trap != STANDING or age == 0:
        return
    if not position.trap_left:
        if position.player == position.trap_route[reached + 1]:
            position.trap_reached = reached = reached + 1
        elif position.player != position.trap_route[reached]:
            position.trap_left = 1
    if position.trap_left:
        if age >= SHOWN_STEPS:
            _enter(position, BLUFFED)
    elif position.fright or age - reached > DAWDLING_STEPS:
        _enter(position, CALLED_OFF)
    elif reached + 1 == position.trap_length:
        _enter(position, SPRUNG)
