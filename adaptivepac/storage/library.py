"""The user's saved brains, beside the shipped ones. Listing them needs no numba."""

import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING

from adaptivepac.brains.contract import Brain
from adaptivepac.brains.registry import brain_names
from adaptivepac.learning.memory import TeamMemory
from adaptivepac.sim.maze import Maze
from adaptivepac.storage import save_names
from adaptivepac.storage.atomic import Edition, edition, locked, move, previous_copy, remove
from adaptivepac.storage.formats.brain_file import BRAIN_FORMAT, BrainFile, read_brain_file
from adaptivepac.storage.profile_folders import current_folder
from adaptivepac.storage.revival import is_installed, read_verified, revive
from adaptivepac.storage.troubles import Fault, Report, Trouble, fault_of, json_files
from adaptivepac.support.errors import AdaptivePacError, BadInputError, unknown_name
from adaptivepac.support.paths import saves_dir

if TYPE_CHECKING:
    from adaptivepac.measures.interest import Measures

_NEWEST_LOOKED_AT = 20
_SNAPSHOT = {"snapshot": True}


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
    snapshot: bool = False
    problem: str = ""
    """Why the file cannot be used, if so."""
    fault: Fault | None = None


class Library:
    """One profile's saves. Keep it for as long as the game runs: it remembers which are its to replace."""

    def __init__(
        self,
        profile_folder: Path | None = None,
        report: Report = lambda trouble: None,
        renamed: Callable[[str, str | None], None] = lambda name, new_name: None,
    ) -> None:
        """`renamed` hears of a save's new name, or of None when it is deleted."""
        self.folder = (profile_folder or current_folder(report)) / "brains"
        self._report, self._renamed = report, renamed
        self._seen: dict[Path, Edition | None] = {}
        self._listed: dict[Path, tuple[Edition, Entry]] = {}

    def entries(self) -> list[Entry]:
        """The user's own, newest first, then the shipped ones. Broken files are listed too."""
        return [entry for path in (*self._newest_first(), *self._shipped()) if (entry := self._entry(path))]

    def entry(self, name: str) -> Entry | None:
        path = self.find(name)
        return self._entry(path) if path else None

    def played_in_first_release(self) -> Entry | None:
        """Release 0.1.0 kept no note of the last team. It is the newest autosave that it wrote."""
        newest = self._newest_first()[:_NEWEST_LOOKED_AT]
        for path in sorted(newest, key=lambda path: "autosave" not in path.stem.lower()):
            entry = self._entry(path)
            if entry and entry.problem and "autosave" in entry.name.lower():
                return entry
            with suppress(BadInputError):
                if entry and is_installed(entry.brain) and BRAIN_FORMAT.version_of(path) == 1:
                    return entry
        return None

    def trouble(self, name: str) -> Trouble | None:
        """What is wrong with a save, if anything."""
        path = self._existing(name)
        try:
            read_brain_file(path)
        except BadInputError as error:
            return Trouble.of(f'ghosts "{save_names.from_stem(path.stem)}"', path, error, read_brain_file)
        return None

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
        read_edition = edition(path)
        opened = revive(_read(path), path, code)
        self._seen[path] = read_edition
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
            if path and path.parent == self.folder and self._seen.get(path, ()) == edition(path):
                return self._write(file, path)
            return self._write_new(file, name)

    def snapshot(
        self,
        name: str,
        memory: TeamMemory,
        maze: Maze | None = None,
        measures: "Measures | Mapping[str, float] | None" = None,
    ) -> str:
        """Saves the team as it is now, to stay so. Returns the name used."""
        return self._add(BrainFile.of(memory, name, maze, measures).model_copy(update=_SNAPSHOT), name)

    def snapshot_of(self, saved_name: str, name: str) -> str:
        return self._add(_read(self._existing(saved_name)).model_copy(update=_SNAPSHOT), name)

    def import_file(self, source: Path, name: str | None = None) -> str:
        """Returns the name used. It never replaces a save."""
        file = read_verified(source)
        name = save_names.checked(name) if name is not None else file.name or source.stem
        return self._add(file, name)

    def export(self, name: str, target: Path, with_player: bool = False) -> None:
        """The model of the player and their games stay behind, unless they ask for them to go along."""
        path = self._existing(name)
        file = _read(path) if with_player else _read(path).without_player()
        file.model_copy(update={"name": save_names.from_stem(path.stem)}).write(target)

    def rename(self, name: str, new_name: str) -> str:
        new_name = save_names.checked(new_name)
        with locked(self.folder):
            path, new_path = self.own_file(name), self._path(new_name)
            if self.find(new_name) != path and self.free_name(new_name) != new_name:
                raise BadInputError(f"There is already a brain named {new_name!r}.")
            move(path, new_path)
            if previous_copy(path).exists():
                move(previous_copy(path), previous_copy(new_path))
        self._seen[new_path] = self._seen.pop(path, None)
        self._renamed(save_names.from_stem(path.stem), new_name)
        return new_name

    def delete(self, name: str) -> None:
        with locked(self.folder):
            path = self.own_file(name)
            remove(path)
        self._renamed(save_names.from_stem(path.stem), None)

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
        return [*self._own(), *self._shipped()]

    def _own(self) -> list[Path]:
        return json_files(self.folder, "saved ghosts", self._report)

    def _shipped(self) -> list[Path]:
        return json_files(saves_dir(), "shipped ghosts", self._report)

    def _newest_first(self) -> list[Path]:
        return sorted(self._own(), key=lambda path: edition(path) or (), reverse=True)

    def _entry(self, path: Path) -> Entry | None:
        """A file is read again only if it has changed, or could not be read the last time."""
        now = edition(path)
        if now is None:
            return None
        listed, entry = self._listed.get(path, (None, None))
        if entry is None or listed != now or entry.fault == "unreadable":
            entry = _described(path, datetime.fromtimestamp(now[0] / 1e9))
            self._listed[path] = now, entry
        return entry

    def _add(self, file: BrainFile, name: str) -> str:
        with locked(self.folder):
            return self._write_new(file, name)

    def _write_new(self, file: BrainFile, name: str) -> str:
        path = self._path(self.free_name(name))
        if os.path.lexists(path):
            raise AdaptivePacError(f"Cannot save {path}: its folder cannot be listed now.")
        return self._write(file, path)

    def _path(self, name: str) -> Path:
        return self.folder / save_names.file_name(name)

    def _write(self, file: BrainFile, path: Path) -> str:
        name = save_names.from_stem(path.stem)
        file.model_copy(update={"name": name}).write(path)
        self._seen[path] = edition(path)
        return name


def _read(path: Path) -> BrainFile:
    try:
        return read_brain_file(path)
    except BadInputError as error:
        if previous_copy(path).is_file():
            raise type(error)(
                f"{error} Its previous copy, {previous_copy(path).name}, can be imported."
            ) from None
        raise


def _described(path: Path, saved: datetime) -> Entry:
    known = save_names.from_stem(path.stem), path, path.parent == saves_dir(), saved
    try:
        file = _read(path)
    except BadInputError as error:
        return Entry(*known, problem=str(error).removeprefix(f"{path}: "), fault=fault_of(error))
    return Entry(*known, file.brain, file.origin.maze, file.games, file.origin.measures, file.snapshot)
