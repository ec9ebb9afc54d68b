"""Keeps compiled code on disk.

Compiled code may call compiled code in `sim/` and in its own folder only, because the cache is
keyed on those sources. (numba by itself notices a change in the function's own file alone.)
"""

import hashlib
import os
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import CompileResultCacheImpl, FunctionCache, _CacheLocator

from adaptivepac.support.paths import cache_dir

_STALE_SECONDS = 30 * 24 * 3600
_NEVER_COMPILED = ("cache.py", "maze_file.py")


@cache
def _folder_for(sources: Path) -> Path:
    digest = hashlib.sha256(numba.__version__.encode())
    for path in (*sorted(Path(__file__).parent.glob("*.py")), *sorted(sources.glob("*.py"))):
        if path.name not in _NEVER_COMPILED:
            digest.update(path.read_bytes())
    folder = cache_dir() / "compiled" / digest.hexdigest()[:16]
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        os.utime(folder)
        for other in folder.parent.iterdir():
            if time.time() - other.stat().st_mtime > _STALE_SECONDS:
                shutil.rmtree(other)
    return folder


class _Locator(_CacheLocator):
    def __init__(self, function: Callable[..., Any], file: str) -> None:
        self._py_file, self._line = file, function.__code__.co_firstlineno
        self._folder = _folder_for(Path(file).parent)

    @classmethod
    def from_function(cls, function: Callable[..., Any], file: str) -> "_Locator":
        return cls(function, file)

    def get_cache_path(self) -> str:
        return str(self._folder)

    def get_source_stamp(self) -> str:
        return self._folder.name

    def get_disambiguator(self) -> str:
        return str(self._line)


class _Layout(CompileResultCacheImpl):
    _locator_classes = (_Locator,)


class CodeCache(FunctionCache):
    """One function's machine code. Where it cannot be written, the code compiles on every launch."""

    _impl_class = _Layout

    def save_overload(self, signature: Any, code: Any) -> None:
        with suppress(OSError):
            super().save_overload(signature, code)
