"""Reads a file however it was saved, and never more of it than a stated limit."""

import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from adaptivepac.support.errors import BadInputError

MEGABYTE = 1_000_000

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
JOINERS = "\u200c\u200d"  # invisible, but part of Persian and Indian spelling, and of emoji

# Windows denies access to a file while another program, such as a virus scanner, has it open.
_PATIENCE_SECONDS = 1.5 if sys.platform == "win32" else 0
_PAUSE_SECONDS = 0.03

_Result = TypeVar("_Result")


class NoSuchFileError(BadInputError):
    """There is no file of that name."""


class CannotReadError(BadInputError):
    """The system refused to read a file. That says nothing about what the file holds."""


def patiently(operation: Callable[[], _Result]) -> _Result:
    """Tries a file operation again for as long as a denial may be a passing one."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while True:
        try:
            return operation()
        except PermissionError:
            if time.monotonic() >= deadline:
                raise
            time.sleep(_PAUSE_SECONDS)


def read_bytes(path: Path, kind: str, limit: int) -> bytes:
    """`kind` names the file in errors; `limit` is in bytes."""

    def read() -> bytes:
        with open(path, "rb") as file:
            return file.read(limit + 1)

    try:
        data = patiently(read)
    except (FileNotFoundError, NotADirectoryError):
        raise NoSuchFileError(f"{path}: no such {kind} file.") from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise CannotReadError(f"{path}: cannot read this {kind} file: {cause}.") from None
    if len(data) > limit:
        raise BadInputError(f"{path}: a {kind} file may be at most {limit / MEGABYTE:g} MB.")
    return data


def read_text(path: Path, kind: str, limit: int) -> str:
    """The text of a file in UTF-8 or Windows-1252, or in UTF-16 or UTF-32 with a byte order mark."""
    from charset_normalizer import from_bytes

    # A maze is all punctuation, which the default threshold would take for a wrong decoding.
    found = from_bytes(read_bytes(path, kind, limit), cp_isolation=_ENCODINGS, threshold=float("inf"))
    # Nearly any bytes are valid Windows-1252, so that comes last.
    text = str(min(found, key=lambda reading: reading.encoding == "cp1252", default="\0"))
    if "\0" in text:
        raise BadInputError(f"{path}: not UTF-8 text, as a {kind} file must be.")
    return text


def is_text(char: str) -> bool:
    """False for whatever could steer a terminal, or break a line."""
    return char.isprintable() or char in JOINERS


def looks_like_path(text: str) -> bool:
    """Whether a name that matched nothing was more likely meant as a file."""
    return any(mark in text for mark in "./\\")
