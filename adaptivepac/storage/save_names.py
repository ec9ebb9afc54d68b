"""A save's or a profile's name is any short line of text. A file name spells that text harmlessly."""

import os
import re
import unicodedata
from collections.abc import Iterable
from itertools import chain, count
from urllib.parse import quote, unquote

from adaptivepac.storage.formats.documents import as_text
from adaptivepac.support.errors import BadInputError

MAX_NAME = 48  # at four bytes a letter, still a legal file name

_UNSAFE = re.compile(r"^-|^(?=(?:con|prn|aux|nul|com.|lpt.)$).|[^\w ()\x80-\U0010ffff-]", re.I | re.A)


def tidy(name: str) -> str:
    """The nearest name that is allowed."""
    return as_text(name)[:MAX_NAME].strip() or "unnamed"


def checked(name: str, kind: str = "brain") -> str:
    """A name that the user typed is refused rather than changed."""
    if tidy(name) != " ".join(unicodedata.normalize("NFC", name).split()):
        raise BadInputError(f"A {kind}'s name must be 1 to {MAX_NAME} printable characters.")
    return tidy(name)


def free(name: str, taken: Iterable[str]) -> str:
    """`name`, or `name (2)` and so on if it is taken."""
    name, others = tidy(name), set(map(folded, taken))
    candidates = chain([name], (_numbered(name, number) for number in count(2)))
    return next(candidate for candidate in candidates if folded(candidate) not in others)


def _numbered(name: str, number: int) -> str:
    suffix = f" ({number})"
    return re.sub(r" \(\d+\)$", "", name)[: MAX_NAME - len(suffix)].rstrip() + suffix


def folded(name: str) -> str:
    """Equal for names that some disks cannot tell apart."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def to_stem(name: str) -> str:
    stem = _UNSAFE.sub(lambda match: f"%{ord(match[0]):02X}", name)
    try:
        os.fsencode(stem)
    except UnicodeEncodeError:  # the system's locale lacks these letters
        return quote(stem, safe=" %()")
    return stem


def file_name(name: str) -> str:
    return f"{to_stem(name)}.json"


def from_stem(stem: str) -> str:
    return as_text(unquote(stem))
