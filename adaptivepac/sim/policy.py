"""How the rules ask a player or a ghost for its move.

Compiled policies are reached by address, so the rules compile once for all of them, and are
cached. Plain-Python ones are called by the same rules, interpreted.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numba
import numpy as np
from numba import types
from numba.extending import intrinsic, overload
from numpy.typing import NDArray

from adaptivepac.sim.jit import JIT_OFF, compiled, options_for
from adaptivepac.sim.position import POSITION, Position
from adaptivepac.sim.tables import TABLES, Tables

Weights = NDArray[np.float32]
Choose = Callable[[Tables, Position, Weights, int], int]
"""(board, game, this actor's row of weights, the ghost's number or 0) -> direction."""

_ROW = types.CPointer(types.float32)  # type: ignore[no-untyped-call]
_SIGNATURE = types.int64(numba.from_dtype(TABLES), numba.from_dtype(POSITION), _ROW, types.int64)
_NO_COUNTING: Any = {"_nrt": False}  # of references, which the inner loop does not need


def ask(policy: Any, tables: Tables, position: Position, weights: Weights, who: int) -> int:
    return int(policy(tables, position, weights[who], who))


@intrinsic
def _call_address(_: Any, address: Any, tables: Any, position: Any, weights: Any, who: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        from llvmlite import ir

        address, tables, position, weights, who = arguments
        array = context.make_array(signature.args[3])(context, builder, weights)
        row_length = builder.extract_value(array.shape, 1)
        values = [tables, position, builder.gep(array.data, [builder.mul(who, row_length)]), who]
        function = ir.FunctionType(who.type, [value.type for value in values])
        return builder.call(builder.inttoptr(address, function.as_pointer()), values)

    return types.int64(types.int64, tables, position, weights, types.int64), generate


@overload(ask, jit_options=_NO_COUNTING | {"forceinline": True})
def _ask_compiled(policy: Any, tables: Any, position: Any, weights: Any, who: Any) -> Any:
    def call(policy: Any, tables: Any, position: Any, weights: Any, who: Any) -> Any:
        return _call_address(policy, tables, position, weights, who)  # type: ignore[call-arg]

    return call


@compiled
def _ask_from_python(address: int, tables: Tables, position: Position, weights: Weights, who: int) -> int:
    return ask(address, tables, position, weights, who)


class Policy:
    """Decorates a `Choose` function that is compiled at its first use.

    Its weights arrive as a bare pointer: index them, but do not slice them.
    """

    def __init__(self, function: Choose) -> None:
        self._function = function

    @cached_property
    def _machine_code(self) -> Any:
        with options_for(self._function) as options:
            return numba.cfunc(_SIGNATURE, **_NO_COUNTING, **options)(self._function)

    @cached_property
    def address(self) -> int:
        return int(self._machine_code.address)

    def __call__(self, tables: Tables, position: Position, weights: Weights, who: int) -> int:
        if JIT_OFF:
            return self._function(tables, position, weights, who)
        return _ask_from_python(self.address, tables, position, np.tile(weights, (who + 1, 1)), who)


@dataclass(frozen=True)
class Actor:
    """The player (one row of weights) or the team of ghosts (four), ready for the rules."""

    choose: Choose
    weights: Weights

    def __post_init__(self) -> None:
        object.__setattr__(self, "weights", np.array(self.weights, np.float32, order="C", ndmin=2))

    @property
    def address(self) -> int | None:
        """None for plain Python."""
        return self.choose.address if isinstance(self.choose, Policy) and not JIT_OFF else None
