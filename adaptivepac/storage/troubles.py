"""A stored file that cannot be used, and what the player can do about it."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Literal, Self

from adaptivepac.storage.atomic import move
from adaptivepac.storage.formats.documents import NewerFormatError
from adaptivepac.support.errors import AdaptivePacError
from adaptivepac.support.reading import CannotReadError

Fault = Literal["unreadable", "broken", "newer"]
"""The system will not read it now; it holds something wrong; or a later release wrote it."""

_IS = {"unreadable": "cannot be used now", "broken": "is damaged", "newer": "is from a newer release"}


def fault_of(error: AdaptivePacError) -> Fault:
    if isinstance(error, CannotReadError):
        return "unreadable"
    return "newer" if isinstance(error, NewerFormatError) else "broken"


@dataclass(frozen=True)
class Trouble:
    what: str
    """What the file holds, as it follows "your": `settings`, or `ghosts "Night shift"`."""
    path: Path
    fault: Fault
    cause: str
    restore: Callable[[], None] | None = field(default=None, compare=False)
    """Puts a sound earlier copy in the file's place, if there is one. The faulty file is kept."""
    set_aside: Callable[[], None] | None = field(default=None, compare=False)
    """Starts afresh, if that is a way out. The faulty file is kept."""

    @classmethod
    def of(cls, what: str, path: Path, error: AdaptivePacError) -> Self:
        return cls(what, path, fault_of(error), str(error).removeprefix(f"{path}: "))

    @property
    def message(self) -> str:
        return f"The file of your {self.what}, {self.path.name}, {_IS[self.fault]}: {self.cause}"


Reporter = Callable[[Trouble], object]


def put_aside(path: Path, fault: Fault) -> None:
    """Gives a file a name under which nothing reads, replaces or deletes it."""
    names = (path.with_name(f"{path.name}.{fault}-{number}") for number in count(1))
    if os.path.lexists(path):
        move(path, next(name for name in names if not os.path.lexists(name)))
