"""How the rules ask a player or a ghost for its move.

Compiled policies are reached by address, so the rules compile once for all of them, and are
cached. For a plain-Python one, the arena leaves the compiled rules just for the decision.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numba import types
from numba.extending import intrinsic, overload
from numpy.typing import NDArray

from adaptivepac.sim.context import Context
from adaptivepac.sim.jit import JIT_OFF, callable_by_address, compiled
from adaptivepac.sim.position import Position
from adaptivepac.sim.tables import Tables

Weights = NDArray[np.float32]
Choose = Callable[[Tables, Position, Context, Weights, int], int]
"""(tables, position, context, this actor's row of weights, the ghost's number or 0) -> direction."""

_ROW = types.CPointer(types.float32)  # type: ignore[no-untyped-call]
_SIGNATURE = types.int64(Tables._numba_type_, Position._numba_type_, Context._numba_type_, _ROW, types.int64)
_NO_COUNTING: Any = {"_nrt": False}  # of references, which the inner loop does not need


def ask(policy: Any, tables: Tables, position: Position, context: Context, weights: Weights, who: int) -> int:
    return int(policy(tables, position, context, weights[who], who))


@intrinsic
def _call_address(
    _: Any, address: Any, tables: Any, position: Any, context: Any, weights: Any, who: Any
) -> Any:
    def generate(target: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        from llvmlite import ir

        address, tables, position, context, weights, who = arguments
        array = target.make_array(signature.args[4])(target, builder, weights)
        row_length = builder.extract_value(array.shape, 1)
        values = [tables, position, context, builder.gep(array.data, [builder.mul(who, row_length)]), who]
        function = ir.FunctionType(who.type, [value.type for value in values])
        return builder.call(builder.inttoptr(address, function.as_pointer()), values)

    return types.int64(types.int64, tables, position, context, weights, types.int64), generate


@overload(ask, jit_options=_NO_COUNTING | {"forceinline": True})
def _ask_compiled(policy: Any, tables: Any, position: Any, context: Any, weights: Any, who: Any) -> Any:
    def call(policy: Any, tables: Any, position: Any, context: Any, weights: Any, who: Any) -> Any:
        return _call_address(policy, tables, position, context, weights, who)  # type: ignore[call-arg]

    return call


@compiled
def _ask_from_python(
    address: int, tables: Tables, position: Position, context: Context, weights: Weights, who: int
) -> int:
    return ask(address, tables, position, context, weights, who)


class Policy:
    """Decorates a `Choose` function that is compiled at its first use.

    Its weights arrive as a bare pointer: index them, but do not slice them.
    """

    def __init__(self, function: Choose) -> None:
        self._function = function

    @cached_property
    def _machine_code(self) -> Any:
        return callable_by_address(self._function, _SIGNATURE)

    @cached_property
    def address(self) -> int:
        return int(self._machine_code.address)

    def __call__(
        self, tables: Tables, position: Position, context: Context, weights: Weights, who: int
    ) -> int:
        if JIT_OFF:
            return self._function(tables, position, context, weights, who)
        return _ask_from_python(self.address, tables, position, context, np.tile(weights, (who + 1, 1)), who)


@dataclass(frozen=True)
class Actor:
    """The player (one row of weights) or the team of ghosts (four), ready for the rules."""

    choose: Choose
    weights: Weights
    model: "Actor | None" = None
    """The player as these ghosts picture it."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "weights", np.array(self.weights, np.float32, order="C", ndmin=2))

    @property
    def address(self) -> int | None:
        """None for plain Python."""
        return self.choose.address if isinstance(self.choose, Policy) and not JIT_OFF else None
