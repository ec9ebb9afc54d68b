"""Writes that a crash, a full disk or a second copy of the game cannot spoil, and reading JSON back."""

import errno
import glob
import json
import math
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from adaptivepac.support.errors import AdaptivePacError, BadInputError
from adaptivepac.support.paths import NOWHERE
from adaptivepac.support.reading import MEGABYTE, patiently, read_bytes

_LOCK_PATIENCE_SECONDS = 10
_ABANDONED_AFTER_SECONDS = 3600
_DRAFT_NAME = 50  # letters of the target's name that surely leave room for a suffix
_NOT_THE_USERS_FAULT = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO)


def write_atomically(path: Path, content: str | bytes) -> None:
    """Afterwards `path` holds all of the old content or all of the new, whatever happens."""
    data = content.encode() if isinstance(content, str) else content
    with reporting_failure(path):
        target = Path(os.path.realpath(path))
        if target.exists() and not target.is_file():
            raise BadInputError(f"Cannot save {path}: it is not a regular file.")
        target.parent.mkdir(parents=True, exist_ok=True)
        _remove_abandoned_drafts(target)
        with _draft(target) as draft:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            patiently(lambda: draft.replace(target))
    _sync_folder(target.parent)


def read_json(path: Path, kind: str, limit: int = MEGABYTE) -> dict[str, Any]:
    """The one JSON object in a file of at most `limit` bytes. `kind` names the file in errors."""
    raw = read_bytes(path, kind, limit)
    try:
        data = json.loads(raw, parse_float=_finite, parse_constant=_finite, object_pairs_hook=_unique_keys)
    except (json.JSONDecodeError, UnicodeDecodeError) as error:
        raise BadInputError(f"{path}: not valid JSON, as a {kind} file must be: {error}.") from None
    except RecursionError:
        raise BadInputError(f"{path}: nested too deeply to be a {kind} file.") from None
    except ValueError as error:
        raise BadInputError(f"{path}: {error}.") from None
    if not isinstance(data, dict):
        raise BadInputError(f"{path}: not a {kind} file, which holds one JSON object.")
    return data


def move(path: Path, new_path: Path) -> None:
    with reporting_failure(path):
        patiently(lambda: path.replace(new_path))


def check_writable(path: Path) -> None:
    """Refuses a path that cannot be written, so that no long work is lost to a mistyped one."""
    with reporting_failure(path):
        if path.exists() and not path.is_file():
            raise BadInputError(f"Cannot save {path}: it is not a regular file.")
        nearest = next(folder for folder in path.absolute().parents if folder.exists())
        # One try only: on Windows, tempfile tries 2**31 names in a folder that is denied by its ACL.
        with _draft(nearest / "probe") as draft:
            draft.open("xb").close()


Edition = tuple[int, int, int]


def edition(path: Path) -> Edition | None:
    """Changes whenever anyone writes the file. It begins with the time of writing, in nanoseconds."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ino, status.st_size


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keeps other copies of the game waiting during a read, change and write in `folder`."""
    from filelock import FileLock, Timeout

    lock = FileLock(folder / ".lock", timeout=_LOCK_PATIENCE_SECONDS)
    with reporting_failure(folder):
        folder.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire()
        except Timeout:
            raise AdaptivePacError(f"Cannot save in {folder}: another copy of the game holds it.") from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def reporting_failure(path: Path) -> Iterator[None]:
    """Turns the system's refusal to change `path` into one line."""
    try:
        yield
    except OSError as error:
        if path.is_relative_to(NOWHERE):
            raise BadInputError("There is no home folder to save in. Set ADAPTIVEPAC_HOME to one.") from None
        if blocker := next(filter(os.path.isfile, path.parents), None):
            raise BadInputError(f"Cannot write to {path}: {blocker} is a file, not a folder.") from None
        failure = AdaptivePacError if error.errno in _NOT_THE_USERS_FAULT else BadInputError
        raise failure(f"Cannot write to {path}: {error.strerror or error}.") from None


@contextmanager
def _draft(target: Path) -> Iterator[Path]:
    """A name beside `target` that no other process uses, and that is gone afterwards."""
    draft = target.with_name(f".{target.name[:_DRAFT_NAME]}.{os.urandom(6).hex()}.tmp")
    try:
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


def _remove_abandoned_drafts(target: Path) -> None:
    for draft in target.parent.glob(f".{glob.escape(target.name[:_DRAFT_NAME])}.*.tmp"):
        with suppress(OSError):
            if time.time() - draft.stat().st_ctime > _ABANDONED_AFTER_SECONDS:
                draft.unlink()


def _sync_folder(folder: Path) -> None:
    """Makes the rename survive a power cut, on systems where a folder can be opened."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _finite(text: str) -> float:
    number = float(text)
    if not math.isfinite(number):
        raise ValueError(f"{text[:20]} is not a finite number")
    return number


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f"the key {key[:40]!r} appears twice")
        found[key] = value
    return found
