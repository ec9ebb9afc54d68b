"""Reads a text file however it was saved, and never more of it than a stated limit."""

import codecs
import os
from pathlib import Path

from adaptivepac.support.errors import BadInputError

MEGABYTE = 1_000_000

# UTF-32 comes first because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DOS_END_OF_FILE = "\x1a"
_JOINERS = "\u200c\u200d"  # invisible, but part of Persian and Indian spelling, and of emoji


def read_text(path: Path, kind: str, limit: int) -> str:
    """The file's text. `kind` names it in errors; `limit` is in bytes."""
    try:
        with open(os.path.expanduser(path), "rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise BadInputError(f"{path}: no such {kind} file.") from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise BadInputError(f"{path}: cannot read this {kind} file: {cause}.") from None
    if len(data) > limit:
        raise BadInputError(f"{path}: a {kind} file may be at most {limit / MEGABYTE:g} MB.")
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8")
    try:
        return data.decode(encoding).lstrip("\ufeff").rstrip(_DOS_END_OF_FILE)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadInputError(f"{path}, line {line}: not UTF-8 text, as a {kind} file must be.") from None


def is_text(char: str) -> bool:
    """False for whatever could steer a terminal, or break a line."""
    return char.isprintable() or char in _JOINERS


def looks_like_path(text: str) -> bool:
    """Whether a name that matched nothing was more likely meant as a file."""
    return any(mark in text for mark in "./\\")
