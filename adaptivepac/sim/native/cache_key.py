"""Works out all that goes into a function's machine code, so that a change to any of it compiles anew.

That is this folder, the layouts of the blocks, and whatever the function reaches by name: the
functions that it calls and the constants that it reads, in whichever folder or plug-in they are.
"""

import hashlib
import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import Enum
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from adaptivepac.support.fingerprint import digest_of

_NATIVE = Path(__file__).parent
_LAYOUTS = [_NATIVE.parent / f"{name}.py" for name in ("context", "position", "tables")]
RULEBOOK = digest_of([*_NATIVE.glob("*.py"), *_LAYOUTS])

# These change only with versions that the cache notes by itself.
_SETTLED = {"numba", "numpy", *sys.stdlib_module_names}
_PLAIN = (bool, int, float, complex, str, bytes, slice, range, np.generic, np.dtype, Enum, type(None))


@cache
def ingredients(function: Callable[..., Any]) -> str:
    parts = (function.__module__, *_described(function, (), set()))
    return hashlib.sha256("\0".join(parts).encode(errors="backslashreplace")).hexdigest()


def _described(value: Any, names: tuple[str, ...], seen: set[object]) -> Iterator[str]:
    """`names` are those that the calling code uses, and so all that it can take from a module."""
    if isinstance(value, _PLAIN):
        yield repr(value)
    elif isinstance(value, np.ndarray):
        yield f"{value.dtype} {value.shape} {hashlib.sha256(value.tobytes()).hexdigest()}"
    elif isinstance(value, tuple | frozenset):
        yield f"{len(value)} {getattr(value, '_fields', '')}"
        for item in value if isinstance(value, tuple) else sorted(value, key=repr):
            yield from _described(item, names, seen)
    elif isinstance(value, CodeType):
        yield f"{value.co_qualname} {value.co_code.hex()} {value.co_names}"
        yield from _described(value.co_consts, names, seen)
    elif isinstance(value, ModuleType):
        yield value.__name__
        if not _is_settled(value.__name__) and (value, names) not in seen:
            seen.add((value, names))
            yield from _named(vars(value), names, seen)
    elif isinstance(value, FunctionType):
        yield from _function(value, seen)
    elif isinstance(value, type):
        yield value.__qualname__
        if not _is_settled(value.__module__):
            with suppress(TypeError, OSError):  # a notebook has no file
                yield digest_of([Path(inspect.getfile(value))])
    elif wrapped := getattr(value, "__wrapped__", None):  # one of numba's decorators
        yield repr(sorted(getattr(value, "targetoptions", {}).items()))
        yield from _described(wrapped, names, seen)
    else:
        yield f"{type(value).__qualname__} {getattr(value, 'name', None) or getattr(value, '__name__', '')}"


def _function(function: FunctionType, seen: set[object]) -> Iterator[str]:
    yield f"{function.__module__} {function.__qualname__}"
    if function in seen or _is_settled(function.__module__):
        return
    seen.add(function)
    names = tuple(_names_in(function.__code__))
    enclosed = tuple(cell.cell_contents for cell in function.__closure__ or ())
    # An annotation is the only trace of a kind of block whose fields the function reads.
    kinds = tuple(kind for kind in function.__annotations__.values() if hasattr(kind, "_numba_type_"))
    yield from _described((function.__code__, function.__defaults__, enclosed, kinds), names, seen)
    yield from _named(function.__globals__, names, seen)


def _named(space: dict[str, Any], names: tuple[str, ...], seen: set[object]) -> Iterator[str]:
    for name in names:
        if name in space:
            yield from _described(space[name], names, seen)


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)


def _is_settled(module: str | None) -> bool:
    return (module or "").partition(".")[0] in _SETTLED
