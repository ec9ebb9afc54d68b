"""Calls a compiled policy by its address, so that the caller compiles once for all policies."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, overload

from adaptivepac.sim.native.block import Block
from adaptivepac.sim.native.callback import POLICY

_NO_COUNTING: Any = {"_nrt": False}  # of references, which the inner loop does not need


def ask(policy: Any, tables: Block, position: Block, context: Block, weights: Any, who: int) -> int:
    if not callable(policy):  # the address of a Callback, when nothing is compiled
        return int(POLICY(int(policy))(tables.address, position.address, context.address, None, who))
    return int(policy(tables, position, context, weights[who], who))


@intrinsic
def _call_address(
    _: Any, address: Any, tables: Any, position: Any, context: Any, weights: Any, who: Any
) -> Any:
    def generate(target: Any, builder: Any, signature: Any, arguments: Any) -> Any:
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


def at_address(kind: type[Block]) -> Any:
    """Returns a function with which compiled code takes the bytes at an address for a block of this kind."""

    def generate(target: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.inttoptr(arguments[0], target.get_value_type(signature.return_type))

    def block_at(_: Any, address: Any) -> Any:
        return kind._numba_type_(types.uintp), generate

    return intrinsic(block_at)


def policy_signature(*blocks: type[Block]) -> Any:
    """A policy takes these blocks, a pointer to its weights and its number, and returns a direction."""
    row = types.CPointer(types.float32)  # type: ignore[no-untyped-call]
    return types.int64(*(block._numba_type_ for block in blocks), row, types.int64)
