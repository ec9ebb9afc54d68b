"""Compilation: cached on disk, and plain Python when NUMBA_DISABLE_JIT is set.

Compiled code may call compiled code in `sim/` and in its own folder only, because the cache is
keyed on those sources. (numba by itself notices a change in the function's own file alone.)
"""

import hashlib
import inspect
import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

from adaptivepac.support.paths import cache_dir

Function = TypeVar("Function", bound=Callable[..., Any])

_njit: Any = numba.njit  # its stubs lack the options used here

JIT_OFF = bool(numba.config.DISABLE_JIT)  # type: ignore[attr-defined]
_STALE_SECONDS = 30 * 24 * 3600
_ROOM_BYTES = 50_000_000  # numba raises if it cannot write what it has compiled
_MARKS = (b"@compiled", b"@inlined", b"@shared", b"@Policy", b"np.record", b"@intrinsic")


def _sources_key(folder: Path) -> str:
    digest = hashlib.sha256(numba.__version__.encode())
    for path in sorted({*Path(__file__).parent.glob("*.py"), *folder.glob("*.py")}):
        source = path.read_bytes()
        if any(mark in source for mark in _MARKS):
            digest.update(source)
    return digest.hexdigest()[:16]


@cache
def _cache_folder(source_folder: Path) -> Path | None:
    """None where nothing can be written: the code then compiles on every launch."""
    try:
        folder = cache_dir() / "compiled" / _sources_key(source_folder)
        folder.mkdir(parents=True, exist_ok=True)
        folder.touch()
        has_room = shutil.disk_usage(folder).free > _ROOM_BYTES
    except (OSError, RuntimeError):
        return None
    for other in folder.parent.iterdir():
        with suppress(OSError):
            if time.time() - other.stat().st_mtime > _STALE_SECONDS:
                shutil.rmtree(other)
    return folder if has_room and os.access(folder, os.W_OK) else None


@contextmanager
def options_for(function: Callable[..., Any]) -> Iterator[dict[str, Any]]:
    """numba reads its cache folder when a function is decorated, so it is set just for that."""
    folder = _cache_folder(Path(inspect.getfile(function)).parent)
    config: Any = numba.config
    theirs, config.CACHE_DIR = config.CACHE_DIR, str(folder or "")
    try:
        yield {"cache": folder is not None, "error_model": "numpy"}
    finally:
        config.CACHE_DIR = theirs


def compiled(function: Function) -> Function:
    """For a function that Python calls."""
    with options_for(function) as options:
        return cast(Function, _njit(nogil=True, **options)(function))


def inlined(function: Function) -> Function:
    """For a helper of the inner loop: it may not allocate, and only compiled code calls it."""
    options: dict[str, Any] = {"forceinline": True, "no_cpython_wrapper": True, "_nrt": False}
    return cast(Function, _njit(error_model="numpy", no_cfunc_wrapper=True, **options)(function))


def shared(function: Function) -> Function:
    """For a part of the inner loop that Python calls too."""
    with options_for(function) as options:
        return cast(Function, _njit(forceinline=True, _nrt=False, **options)(function))


def interpreted(function: Function) -> Function:
    """The same source, run by Python so that it can call plain-Python code."""
    return cast(Function, getattr(function, "py_func", function))
