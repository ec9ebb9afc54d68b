"""A stored file that cannot be used, and what the player can do about it."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Literal, Self

from adaptivepac.storage.atomic import locked, move, previous_copy, write_atomically
from adaptivepac.storage.formats.documents import NewerFormatError
from adaptivepac.support.errors import BadInputError
from adaptivepac.support.reading import CannotReadError

Fault = Literal["unreadable", "broken", "newer"]
"""The system will not read it now; it holds something wrong; or a later release wrote it."""

_IS = {"unreadable": "cannot be read now", "broken": "is broken", "newer": "is from a newer release"}


def fault_of(error: BadInputError) -> Fault:
    if isinstance(error, CannotReadError):
        return "unreadable"
    return "newer" if isinstance(error, NewerFormatError) else "broken"


@dataclass(frozen=True)
class Trouble:
    what: str
    """What the file holds, as it follows "your": `scores`, or `ghosts "Night shift"`."""
    path: Path
    fault: Fault
    cause: str
    previous: bytes | None = field(default=None, repr=False, compare=False)
    """The previous copy, if it is sound. It is held here, so that no later save can take it away."""

    @classmethod
    def of(cls, what: str, path: Path, error: BadInputError, read: Callable[[Path], object]) -> Self:
        """`read` is the reader that raised, and tells whether the previous copy is any better."""
        previous = None
        with suppress(BadInputError, OSError):
            read(previous_copy(path))
            previous = previous_copy(path).read_bytes()
        return cls(what, path, fault_of(error), str(error).removeprefix(f"{path}: "), previous)

    @property
    def message(self) -> str:
        return f"The file of your {self.what}, {self.path.name}, {_IS[self.fault]}: {self.cause}"

    @property
    def can_restore(self) -> bool:
        return self.previous is not None

    def restore(self) -> None:
        """Puts the previous copy in the file's place, and keeps the file under another name."""
        if self.previous is None:
            raise BadInputError(f"There is no previous copy of {self.path}.")
        with locked(self.path.parent):
            put_aside(self.path, self.fault)
            write_atomically(self.path, self.previous)

    def set_aside(self) -> None:
        """Starts afresh, and keeps the file under another name."""
        with locked(self.path.parent):
            put_aside(self.path, self.fault)


Report = Callable[[Trouble], None]


def put_aside(path: Path, fault: Fault) -> None:
    """Renames a file and its previous copy, so that no later write touches either."""
    # Lists of saves and replays show every name that ends in .json.
    names = (path.with_name(f"{path.name}.{fault}-{number}") for number in count(1))
    aside = next(name for name in names if not os.path.lexists(name))
    if os.path.lexists(path):
        move(path, aside)
        if os.path.lexists(previous_copy(path)):
            move(previous_copy(path), previous_copy(aside))


def json_files(folder: Path, what: str, report: Report) -> list[Path]:
    """The files of a folder of saves or replays, by name."""
    try:
        names = sorted(os.listdir(folder))
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        report(Trouble(what, folder, "unreadable", f"{error.strerror}."))
        return []
    return [folder / name for name in names if name.endswith(".json") and not name.startswith(".")]


class Troubles:
    """Collects troubles until the window shows them. It takes each one once."""

    def __init__(self) -> None:
        self._known: set[Trouble] = set()
        self._waiting: list[Trouble] = []

    def report(self, trouble: Trouble) -> None:
        if trouble not in self._known:
            self._known.add(trouble)
            self._waiting.append(trouble)

    def take(self) -> list[Trouble]:
        taken, self._waiting = self._waiting, []
        return taken
