"""Stores the plain dataclasses of the layers above, which may not import pydantic.

A dataclass may hold numbers, text, arrays, tuples, lists, dicts, named tuples and other dataclasses. Its
annotations are checked on reading, and a ValueError from its `__post_init__` counts as damage.
"""

from dataclasses import MISSING, fields, is_dataclass
from functools import cache, reduce
from operator import or_
from types import UnionType
from typing import Annotated, Any, ClassVar, Self, TypeVar, Union, cast, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray
from pydantic import AfterValidator, Field, PlainSerializer, create_model, model_validator

from adaptivepac.storage.formats.documents import Model, validated
from adaptivepac.storage.formats.stored_array import StoredArray

_Notes = TypeVar("_Notes")


class StoredNotes(Model):
    """The fields of one dataclass."""

    plain_type: ClassVar[type]

    def value(self) -> Any:
        return self.plain_type(**dict(self))

    @model_validator(mode="after")
    def _acceptable(self) -> Self:
        self.value()
        return self


def load_notes(plain_type: type[_Notes], stored: object, source: str) -> _Notes:
    notes: _Notes = validated(_model_of(cast(type, plain_type)), stored, source).value()
    return notes


def dump_notes(notes: object) -> Any:
    """Returns the notes as JSON. Nothing is written which could not be read."""
    load_notes(type(notes), stored := _as_json(notes), f"Cannot save {type(notes).__name__}")
    return stored


@cache
def _model_of(plain_type: type) -> type[StoredNotes]:
    hints = get_type_hints(plain_type)
    stored: dict[str, Any] = {}
    for field in fields(plain_type):
        default = ... if field.default is MISSING else field.default
        if field.default_factory is not MISSING:
            default = Field(default_factory=field.default_factory)
        stored[field.name] = _stored_type(hints[field.name]), default
    model = create_model(plain_type.__name__, __base__=StoredNotes, **stored)
    model.plain_type = plain_type
    return model


def _stored_type(hint: Any) -> Any:
    """The annotation that reads a value of this type from JSON, and writes it back."""
    origin, parts = get_origin(hint), get_args(hint)
    written = PlainSerializer(_as_json)
    if hint is np.ndarray or origin in (np.ndarray, NDArray):
        return Annotated[StoredArray, AfterValidator(lambda stored: stored.array), written]
    if isinstance(hint, type) and is_dataclass(hint):
        return Annotated[_model_of(hint), AfterValidator(lambda stored: stored.value()), written]
    if hasattr(hint, "_fields"):
        items = tuple(map(_stored_type, get_type_hints(hint).values()))
        return Annotated[tuple.__class_getitem__(items), AfterValidator(hint._make), written]
    if origin in (Union, UnionType):
        return reduce(or_, map(_stored_type, parts))
    if origin in (tuple, list, dict):
        return origin[tuple(map(_stored_type, parts))]
    return Annotated[int, Field(gt=-(2**63), lt=2**63)] if hint is int else hint


def _as_json(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return StoredArray.fields_of(value)
    if is_dataclass(value):
        return {field.name: _as_json(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, dict):
        return {key: _as_json(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [_as_json(item) for item in value]
    return value.item() if isinstance(value, np.generic) else value
