"""The user's saved brains, beside the shipped ones. Listing them needs no numba."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING

from adaptivepac.brains.contract import Brain
from adaptivepac.brains.registry import brain_names
from adaptivepac.learning.memory import TeamMemory
from adaptivepac.sim.maze import Maze
from adaptivepac.storage import save_names
from adaptivepac.storage.atomic import locked, previous_copy, reporting_failure
from adaptivepac.storage.brain_file import BrainFile, read_brain_file
from adaptivepac.storage.revival import read_verified, revive
from adaptivepac.support.errors import BadInputError, unknown_name
from adaptivepac.support.paths import data_dir, saves_dir

if TYPE_CHECKING:
    from adaptivepac.measures.interest import Measures

_Edition = tuple[int, int, int]


@dataclass(frozen=True)
class Entry:
    name: str
    path: Path
    shipped: bool
    saved: datetime
    brain: str = ""
    maze: str = ""
    games: int = 0
    measures: Mapping[str, float] = field(default_factory=dict)
    problem: str = ""
    """Why the file cannot be read, if so."""


class Library:
    """Keep one for as long as the game runs: it remembers which saves are its own to replace."""

    def __init__(self) -> None:
        self.folder = data_dir() / "brains"
        self._seen: dict[Path, _Edition | None] = {}

    def entries(self) -> list[Entry]:
        """The user's own, newest first, then the shipped ones. Broken files are listed too."""
        return [*self._own_entries(), *_entries(saves_dir())]

    def latest(self) -> Entry | None:
        """What Continue should open: the newest of the user's own that needs no further code."""
        return next((entry for entry in self._own_entries() if entry.brain in brain_names()), None)

    def names(self) -> list[str]:
        return [save_names.from_stem(path.stem) for path in self._files()]

    def find(self, name: str) -> Path | None:
        wanted = save_names.folded(name)
        found = [
            path for path in self._files() if save_names.folded(save_names.from_stem(path.stem)) == wanted
        ]
        # Files copied in by hand can differ in letter case alone.
        return min(found, key=lambda path: save_names.from_stem(path.stem) != name, default=None)

    def free_name(self, name: str) -> str:
        """`name`, or `name (2)` and so on if a save or an installed brain has it."""
        name = save_names.tidy(name)
        taken = {save_names.folded(other) for other in (*self.names(), *brain_names())}
        candidates = chain([name], (save_names.numbered(name, number) for number in count(2)))
        return next(candidate for candidate in candidates if save_names.folded(candidate) not in taken)

    def open(self, name: str, code: str | None = None) -> tuple[Brain, TeamMemory]:
        path = self._existing(name)
        edition = _edition(path)
        opened = revive(_read(path), path, code)
        self._seen[path] = edition
        return opened

    def save(
        self,
        name: str,
        memory: TeamMemory,
        maze: Maze | None = None,
        measures: "Measures | Mapping[str, float] | None" = None,
    ) -> str:
        """Returns the name used, which is the one to pass next time.

        It replaces only a file that this library opened or saved, and that nobody has changed since.
        Otherwise it takes a free name, so two copies of the game never overwrite each other.
        """
        file, name = BrainFile.of(memory, name, maze, measures), save_names.tidy(name)
        with locked(self.folder):
            path = self.find(name)
            if path is None or path.parent != self.folder or self._seen.get(path) != _edition(path):
                path = self._path(self.free_name(name))
            return self._write(file, path)

    def import_file(self, source: Path, name: str | None = None) -> str:
        """Returns the name used. It never replaces a save."""
        file = read_verified(source)
        name = save_names.checked(name) if name is not None else file.name or source.stem
        with locked(self.folder):
            return self._write(file, self._path(self.free_name(name)))

    def export(self, name: str, target: Path) -> None:
        path = self._existing(name)
        _read(path).model_copy(update={"name": save_names.from_stem(path.stem)}).write(target)

    def rename(self, name: str, new_name: str) -> str:
        new_name = save_names.checked(new_name)
        with locked(self.folder):
            path, new_path = self.own_file(name), self._path(new_name)
            if self.find(new_name) != path and self.free_name(new_name) != new_name:
                raise BadInputError(f"There is already a brain named {new_name!r}.")
            with reporting_failure(path):
                path.rename(new_path)
                with suppress(FileNotFoundError):
                    previous_copy(path).replace(previous_copy(new_path))
        self._seen[new_path] = self._seen.pop(path, None)
        return new_name

    def delete(self, name: str) -> None:
        with locked(self.folder):
            path = self.own_file(name)
            with reporting_failure(path):
                path.unlink()
                previous_copy(path).unlink(missing_ok=True)

    def own_file(self, name: str) -> Path:
        """The file of a save that the user may rename or delete."""
        path = None if name.lower() in brain_names() and not self.find(name) else self._existing(name)
        if path is None or path.parent != self.folder:
            raise BadInputError(f"{name!r} is part of the installation, so it cannot be renamed or deleted.")
        return path

    def _existing(self, name: str) -> Path:
        if path := self.find(name):
            return path
        raise unknown_name("saved brain", name, self.names())

    def _files(self) -> list[Path]:
        return [*_brain_files(self.folder), *_brain_files(saves_dir())]

    def _own_entries(self) -> list[Entry]:
        return sorted(_entries(self.folder), key=lambda entry: entry.saved, reverse=True)

    def _path(self, name: str) -> Path:
        return self.folder / save_names.file_name(name)

    def _write(self, file: BrainFile, path: Path) -> str:
        name = save_names.from_stem(path.stem)
        file.model_copy(update={"name": name}).write(path)
        self._seen[path] = _edition(path)
        return name


def _brain_files(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.glob("[!.]*.json") if path.is_file())
    except OSError:
        return []


def _edition(path: Path) -> _Edition | None:
    """Changes whenever anyone writes the file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ino, status.st_size


def _read(path: Path) -> BrainFile:
    try:
        return read_brain_file(path)
    except BadInputError as error:
        if previous_copy(path).is_file():
            raise BadInputError(
                f"{error} Its previous copy, {previous_copy(path).name}, can be imported."
            ) from None
        raise


def _entries(folder: Path) -> list[Entry]:
    return [_entry(path, edition) for path in _brain_files(folder) if (edition := _edition(path))]


@lru_cache(maxsize=512)
def _entry(path: Path, edition: _Edition) -> Entry:
    known = (
        save_names.from_stem(path.stem),
        path,
        path.parent == saves_dir(),
        datetime.fromtimestamp(edition[0] / 1e9),
    )
    try:
        file = _read(path)
    except BadInputError as error:
        return Entry(*known, problem=str(error).removeprefix(f"{path}: "))
    return Entry(*known, file.brain, file.origin.maze, file.games, file.origin.measures)
