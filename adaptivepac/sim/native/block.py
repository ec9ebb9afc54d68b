"""Named fields in one run of bytes, which compiled code reaches through one pointer.

A numpy record would do if its arrays had a fixed size. Here they are as large as the maze. Python and
compiled code use the same attributes: `position.player`, `position.trail[cell, ghost]`.
"""

from collections.abc import Callable
from math import prod
from typing import Any, ClassVar, Self

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.typing.templates import AttributeTemplate
from numba.extending import (
    NativeValue,
    infer_getattr,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
    unbox,
)
from numba.np.arrayobj import populate_array

_CACHE_LINE = 64
_INTEGER = ir.IntType(64)
# Of the struct module. Numpy's own letters for these types differ between Windows and Unix.
_CODES: dict[str, Any] = {"uint8": "B", "uint16": "H", "uint32": "I", "uint64": "Q", "float32": "f"}
_KINDS: dict[str, type["Block"]] = {}


class Field:
    """A number, or an array. A length is a number, or the name of a field that is set at creation.

    A field whose `dtype` is a kind of block points to one, and keeps it alive.
    """

    def __init__(self, dtype: "str | type[Block]", *shape: int | str) -> None:
        self.target = None if isinstance(dtype, str) else dtype
        self.dtype, self.shape = np.dtype("u8" if self.target else dtype), shape
        self.is_sized = any(isinstance(length, str) for length in shape)


def field(dtype: "str | type[Block]", *shape: int | str) -> Any:
    return Field(dtype, *shape)


def _number_property(code: str, index: int) -> property:
    def get(block: "Block") -> Any:
        return block.numbers[code][index]

    def put(block: "Block", value: Any) -> None:
        block.numbers[code][index] = int(value) % 2**64 if code == "Q" else value

    return property(get, put)


def _pointer_property(name: str, index: int) -> property:
    def put(block: "Block", target: "Block") -> None:
        vars(block)[name], block.numbers["Q"][index] = target, target.address

    return property(lambda block: vars(block)[name], put)


class Block:
    """A subclass declares its fields with `field`. Those of a fixed size form the header."""

    fields: ClassVar[dict[str, Field]]
    header: ClassVar[np.dtype[np.void]]
    """Holds the offset of each array that follows it."""
    _numba_type_: ClassVar[Any]

    def __init_subclass__(cls) -> None:
        cls.fields = {name: value for name, value in vars(cls).items() if isinstance(value, Field)}
        layout = [
            (name, "u4") if one.is_sized else (name, one.dtype, one.shape) for name, one in cls.fields.items()
        ]
        cls.header = np.dtype([("byte_count", "u4"), *layout], align=True)
        for name, one in cls.fields.items():
            if one.shape:
                delattr(cls, name)
            elif one.target:
                setattr(cls, name, _pointer_property(name, cls.offset(name) // one.dtype.itemsize))
            else:
                code = _CODES[one.dtype.name]
                setattr(cls, name, _number_property(code, cls.offset(name) // one.dtype.itemsize))
        _KINDS[cls.__name__] = cls
        cls._numba_type_ = _BlockType(cls.__name__)

    def __init__(self, **lengths: int) -> None:
        self._lengths, places, end = lengths, {}, self.header.itemsize
        for name, one in self.fields.items():
            shape = tuple(lengths[length] if isinstance(length, str) else length for length in one.shape)
            start = _whole_lines(end) if one.is_sized else self.offset(name)
            places[name] = shape, start
            end = max(end, start + prod(shape) * one.dtype.itemsize)

        size = _whole_lines(end)
        spacious = np.zeros(size + _CACHE_LINE, np.uint8)
        self.bytes = spacious[-spacious.ctypes.data % _CACHE_LINE :][:size]
        self.address: int = self.bytes.ctypes.data
        self.numbers: dict[str, Any] = {code: self.bytes.data.cast(code) for code in _CODES.values()}
        header = self.bytes[: self.header.itemsize].view(self.header)
        header["byte_count"] = size
        for name, (shape, start) in places.items():
            if shape:
                setattr(self, name, np.ndarray(shape, self.fields[name].dtype, self.bytes, start))
            if self.fields[name].is_sized or name in lengths:
                header[name] = lengths.get(name, start)

    @classmethod
    def offset(cls, name: str) -> int:
        assert cls.header.fields is not None
        return cls.header.fields[name][1]

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        Block.__init__(twin, **self._lengths)
        twin.bytes[:] = self.bytes
        return twin


def _whole_lines(size: int) -> int:
    return -(-size // _CACHE_LINE) * _CACHE_LINE


# The rest teaches numba the same attributes.


class _BlockType(types.Type):
    @property
    def kind(self) -> type[Block]:
        return _KINDS[self.name]

    def field_type(self, name: str) -> Any:
        one = self.kind.fields[name]
        if one.target:
            return one.target._numba_type_
        number = numba.from_dtype(one.dtype)
        return types.Array(number, len(one.shape), "C") if one.shape else number


register_model(_BlockType)(models.OpaqueModel)


@unbox(_BlockType)
def _unbox(_: Any, block: Any, boxing: Any) -> Any:
    address = boxing.pyapi.object_getattr_string(block, "address")
    pointer = boxing.pyapi.long_as_voidptr(address)
    boxing.pyapi.decref(address)
    return NativeValue(pointer, is_error=boxing.pyapi.c_api_error())


@infer_getattr
class _Attributes(AttributeTemplate):
    key = _BlockType

    def generic_resolve(self, block: _BlockType, name: str) -> Any:
        return block.field_type(name) if name in block.kind.fields else None


def _pointer(builder: Any, block: Any, offset: Any, to: Any) -> Any:
    return builder.bitcast(builder.gep(block, [offset], inbounds=True), to.as_pointer())


def _constants(builder: Any, kind: type[Block], block: Any) -> Callable[[str], Any]:
    """Reads lengths and offsets. Told that they never change, the compiler keeps them out of loops."""

    def read(name: str) -> Any:
        value = builder.load(_pointer(builder, block, _INTEGER(kind.offset(name)), ir.IntType(32)))
        value.set_metadata("invariant.load", builder.module.add_metadata([]))
        return builder.zext(value, _INTEGER)

    return read


@lower_getattr_generic(_BlockType)
def _get(context: Any, builder: Any, block_type: _BlockType, block: Any, name: str) -> Any:
    kind, result = block_type.kind, block_type.field_type(name)
    one, offset, constant = kind.fields[name], _INTEGER(kind.offset(name)), _constants(builder, kind, block)
    if not one.shape:
        return builder.load(_pointer(builder, block, offset, context.get_data_type(result)))
    shape = [constant(length) if isinstance(length, str) else _INTEGER(length) for length in one.shape]
    strides = [_INTEGER(one.dtype.itemsize)]
    for length in shape[:0:-1]:
        strides.insert(0, builder.mul(strides[0], length))
    start = constant(name) if one.is_sized else offset
    array = context.make_array(result)(context, builder)
    data = _pointer(builder, block, start, context.get_data_type(result.dtype))
    populate_array(array, data, shape, strides, strides[-1], meminfo=None)
    return array._getvalue()


@lower_setattr_generic(_BlockType)
def _set(context: Any, builder: Any, signature: Any, arguments: Any, name: str) -> None:
    (block_type, given), (block, value) = signature.args, arguments
    value = context.cast(builder, value, given, block_type.field_type(name))
    builder.store(value, _pointer(builder, block, _INTEGER(block_type.kind.offset(name)), value.type))


def copy_into(target: Block, source: Block) -> None:
    """Both must have the same lengths. Compiled code may call this too."""
    target.bytes[:] = source.bytes


@numba.extending.type_callable(copy_into)
def _type_copy(_: Any) -> Any:
    return lambda target, source: types.none if target == source else None


@numba.extending.lower_builtin(copy_into, _BlockType, _BlockType)
def _copy(context: Any, builder: Any, signature: Any, blocks: Any) -> Any:
    size = _constants(builder, signature.args[1].kind, blocks[1])("byte_count")
    cgutils.raw_memcpy(builder, *blocks, size, 1)
    return context.get_dummy_value()
