"""Lets compiled rollouts draw moves from a plain-Python model, and remembers its answers.

The ghosts ask for thousands of moves in a search. A model's chances depend only on what it reads of the view,
so they are kept in a hash table under those parts of the position, and Python is asked only on a miss.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy import uint64

from adaptivepac.players.model.guess import Chances
from adaptivepac.players.view import LazyView
from adaptivepac.sim.chance import player_bits, scramble, uniform
from adaptivepac.sim.context import Context
from adaptivepac.sim.maze import GHOSTS, STAY
from adaptivepac.sim.native.jit import inlined
from adaptivepac.sim.policy import Actor, Policy, Weights, ask
from adaptivepac.sim.position import Position
from adaptivepac.sim.scalars import float32, int64
from adaptivepac.sim.tables import Tables
from adaptivepac.sim.trap import STANDING

# The parts of a position that a model may read, beside the player's cell, a bit for each.
_HEADING, _MOVES, _GHOSTS, _PELLETS, _TRAP, _STEP = (1 << bit for bit in range(6))
_PARTS = {
    "heading": _HEADING,
    "moves": _MOVES,
    "ghosts": _GHOSTS,
    "modes": _GHOSTS,
    "pellets": _PELLETS,
    "power_pellets": _PELLETS,
    "traps": _TRAP,
    "step": _STEP,
}

# The traits are the parts read so far, and then the slots. A slot is 48 bits of its key, and four chances.
_SLOT_BITS = 15
_SLOT = 6
_READ = 4  # where in `Context.scores` Python leaves the parts that were read, after the chances


@inlined
def _mixed(key: uint64, value: int) -> uint64:
    return scramble(key + uint64(value) + uint64(1))


@inlined
def _key(tables: Tables, position: Position, parts: int) -> uint64:
    key = _mixed(uint64(parts << 16), position.player)
    key = _mixed(key, position.heading if parts & _HEADING else 0)
    key = _mixed(key, position.recent_moves if parts & _MOVES else 0)
    key = _mixed(key, position.step if parts & _STEP else 0)
    for ghost in range(GHOSTS if parts & _GHOSTS else 0):
        key = _mixed(key, int64(position.ghosts[ghost]) << 8 | int64(position.modes[ghost]))
    for cell in range(int64(tables.cells) if parts & _PELLETS else 0):
        key = _mixed(key, position.pellets[cell])
    if parts & _TRAP and position.trap == STANDING:
        key = _mixed(key, int64(position.trap_step) << 8 | int64(position.trap_ghosts))
        for index in range(int64(position.trap_length)):
            key = _mixed(key, position.trap_route[index])
    return key


@inlined
def _slot_of(key: uint64) -> tuple[int, float, float]:
    slot = 1 + _SLOT * int64(key >> uint64(64 - _SLOT_BITS))
    return slot, float32(int64(key) & 0xFFFFFF), float32(int64(key) >> 24 & 0xFFFFFF)


@Policy
def _from_memo(tables: Tables, position: Position, context: Context, memo: Weights, _who: int) -> int:
    slot, low, high = _slot_of(_key(tables, position, int64(memo[0])))
    if memo[slot] != low or memo[slot + 1] != high:
        python = int64(context.plain_model)
        if python == 0 or ask(python, tables, position, context, context.model_traits, 0) == STAY:
            return STAY  # the model has failed, which the arena will report
        memo[0] = int64(memo[0]) | int64(context.scores[_READ])
        slot, memo_low, memo_high = _slot_of(_key(tables, position, int64(memo[0])))
        memo[slot], memo[slot + 1] = memo_low, memo_high
        for way in range(4):
            memo[slot + 2 + way] = context.scores[way]
    mark, chosen = uniform(player_bits(position), 0), STAY
    for way in range(4):
        if mark >= 0 and memo[slot + 2 + way] > 0:
            mark, chosen = mark - memo[slot + 2 + way], way
    return chosen


def memoised(chances: Callable[[Position, type[LazyView]], Chances]) -> Actor:
    """A player who moves by these chances. They get a position, and the kind of view to show the model."""
    read: set[str] = set()

    class WatchedView(LazyView):
        def __getattribute__(self, name: str) -> Any:
            read.add(name)
            return object.__getattribute__(self, name)

    def answer(_tables: Tables, position: Position, context: Context, _memo: Weights, _who: int) -> int:
        context.scores[:_READ] = chances(position, WatchedView)
        context.scores[_READ] = sum({_PARTS.get(name, 0) for name in read})
        return 0

    return Actor(_from_memo, np.zeros(1 + (_SLOT << _SLOT_BITS), np.float32), plain=answer)
