"""Keeps compiled code on disk. The cache is only ever a help: what it cannot give is compiled again.

numba's own cache misses a change in another file, raises on a damaged or unwritable one, runs garbled machine
code, and numbers its files through an index for which two launches can race. Here each piece of code is one
file, named after all that went into it, and checked against a checksum before it is used.
"""

import hashlib
import os
import pickle
import re
import shutil
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

from adaptivepac.sim.native.cache_key import RULEBOOK, ingredients
from adaptivepac.support.fingerprint import PACKAGE
from adaptivepac.support.paths import cache_dir

SHIPPED = PACKAGE / "compiled"
"""The code that comes with the download. It is only read, and is looked at first."""

_STALE_SECONDS = 30 * 24 * 3600
_CHECKSUM_BYTES = hashlib.sha256().digest_size
_BUILD = f"{RULEBOOK} {numba.__version__} {np.__version__} {sys.implementation.cache_tag} {sys.platform}"
_BUILD_FOLDER = hashlib.sha256(_BUILD.encode()).hexdigest()[:16]
_SETTINGS = [str(getattr(numba.config, name, None)) for name in ("OPT", "BOUNDSCHECK", "DEBUGINFO_DEFAULT")]

unsaved: dict[str, bytes] = {}
"""By file name, the code that the disk would not take. Another process can hand its own over."""

_this_thread = threading.local()
_used_folders: set[Path] = set()


class NotCachedError(BaseException):
    """It is no `Exception`, so that neither numba nor the blaming of plug-ins takes it for a failure."""


@contextmanager
def only_loading() -> Iterator[None]:
    """On this thread, code that would have to be compiled raises `NotCachedError`."""
    _this_thread.only_loading = True
    try:
        yield
    finally:
        _this_thread.only_loading = False


class CodeCache(NullCache):
    """One function's machine code."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        name = self._file_name(signature, context.codegen())
        for read in (_read_shipped, _read):
            # Whatever is wrong with a file, compiling mends it.
            with suppress(Exception):
                stored = read(name)
                checksum, pickled = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
                if checksum == _checksum(name, pickled):
                    return CompileResult._rebuild(context, *pickle.loads(pickled))
        if getattr(_this_thread, "only_loading", False):
            raise NotCachedError(name)
        return None

    def save_overload(self, signature: Any, code: Any) -> None:
        if code.library.has_dynamic_globals:  # addresses that hold in this process alone
            return
        name = self._file_name(signature, code.codegen)
        with suppress(pickle.PicklingError, TypeError):
            pickled = dumps(code._reduce())
            unsaved[name] = _checksum(name, pickled) + pickled
            with suppress(OSError):
                _write(name, unsaved[name])
                del unsaved[name]

    def _file_name(self, signature: Any, target: Any) -> str:
        key = repr((_BUILD, ingredients(self._function), str(signature), target.magic_tuple(), _SETTINGS))
        label = re.sub(r"\W", "", self._function.__name__, flags=re.ASCII)[:40]
        return f"{label}-{hashlib.sha256(key.encode()).hexdigest()[:20]}.nbc"


def _checksum(name: str, pickled: bytes) -> bytes:
    return hashlib.sha256(name.encode() + pickled).digest()


def _folder() -> Path:
    """On first use it is dated today, and other builds' folders are deleted if they have long lain idle."""
    folder = cache_dir() / "compiled" / _BUILD_FOLDER
    if folder not in _used_folders:
        _used_folders.add(folder)
        with suppress(OSError):
            os.utime(folder)
        with suppress(OSError):
            for other in folder.parent.glob("[0-9a-f]" * len(folder.name)):
                if other != folder and _is_stale(other):
                    shutil.rmtree(other, ignore_errors=True)
    return folder


def _is_stale(path: Path) -> bool:
    return time.time() - path.stat().st_mtime > _STALE_SECONDS


def _read_shipped(name: str) -> bytes:
    return (SHIPPED / name).read_bytes()


def _read(name: str) -> bytes:
    if name in unsaved:
        return unsaved[name]
    file = _folder() / name
    stored = file.read_bytes() if file.is_file() else b""
    with suppress(OSError):
        os.utime(file)
    return stored


def _write(name: str, stored: bytes) -> None:
    folder = _folder()
    folder.mkdir(parents=True, exist_ok=True)
    partial = folder / f"{name}.{os.urandom(4).hex()}"
    try:
        partial.write_bytes(stored)
        partial.replace(folder / name)
    finally:
        partial.unlink(missing_ok=True)
    # Each edit of a compiled plug-in leaves a version behind.
    for version in folder.glob(f"{name.rpartition('-')[0]}-*"):
        if _is_stale(version):
            version.unlink()
