"""Lets a compiled ghost play the game on in its head."""

from numpy import uint64

from adaptivepac.sim.chance import seed_streams
from adaptivepac.sim.context import Context
from adaptivepac.sim.native.block import copy_into
from adaptivepac.sim.native.jit import inlined
from adaptivepac.sim.policy import ask
from adaptivepac.sim.position import Position
from adaptivepac.sim.rules import NO_LIMIT
from adaptivepac.sim.scalars import int64
from adaptivepac.sim.tables import Tables


@inlined
def imagined(position: Position, context: Context, luck: int) -> Position:
    """A copy to play on, in the context's scratch space; equal `luck` gives equal chance.

    It has random streams of its own and no step limit, or it would foresee the real player and the end.
    For a ghost that does not see the player, the copy takes its belief for the truth.
    """
    future: Position = context.future
    copy_into(future, position)
    seed_streams(future, luck, 0)
    future.step_limit, future.can_hide, future.blind = NO_LIMIT, 0, 0
    return future


@inlined
def expected_move(tables: Tables, future: Position, context: Context) -> int:
    """A move drawn from the model of the player. Without a model, the player keeps going."""
    context.imagined_steps += uint64(1)
    if context.model == 0:
        return int64(future.heading)
    return ask(int64(context.model), tables, future, context, context.model_traits, 0)
