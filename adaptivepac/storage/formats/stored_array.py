"""A numpy array as JSON that reads back bit for bit."""

import math
from functools import cached_property
from typing import Annotated, Any, Literal, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, StrictInt, model_validator

from adaptivepac.storage.formats.documents import Model

_Dtype = Literal[
    "bool",
    "int8",
    "int16",
    "int32",
    "int64",
    "uint8",
    "uint16",
    "uint32",
    "uint64",
    "float16",
    "float32",
    "float64",
]
_JSON_TYPES: dict[str, set[type]] = {"b": {bool}, "i": {int}, "u": {int}, "f": {int, float}}


class StoredArray(Model):
    dtype: _Dtype
    shape: Annotated[list[Annotated[StrictInt, Field(ge=0, lt=2**31)]], Field(max_length=8)]
    values: list[Any]
    """Flat, with the last axis running fastest."""

    @staticmethod
    def fields_of(array: NDArray[Any]) -> dict[str, Any]:
        flat = array.ravel()
        if flat.dtype == np.float32:
            # 0.1 rather than 0.10000000149011612, wherever that reads back the same.
            short = flat.astype(str).astype(np.float64)
            flat = np.where(short.astype(np.float32) == flat, short, flat)
        return {"dtype": array.dtype.name, "shape": list(array.shape), "values": flat.tolist()}

    @cached_property
    def array(self) -> NDArray[Any]:
        with np.errstate(over="ignore"):
            return np.array(self.values, self.dtype).reshape(self.shape)

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if len(self.values) != math.prod(self.shape):
            raise ValueError(f"{len(self.values)} values do not fill the shape {self.shape}")
        if not set(map(type, self.values)) <= _JSON_TYPES[np.dtype(self.dtype).kind]:
            raise ValueError(f"a value is not of the type {self.dtype}")
        try:
            fits = bool(np.isfinite(self.array).all())
        except OverflowError:
            fits = False
        if not fits:
            raise ValueError(f"a value is not a finite {self.dtype}")
        return self
