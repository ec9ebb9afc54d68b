"""One profile's saved teams, beside the shipped ones. Listing them needs no numba."""

import sqlite3
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from adaptivepac.brains.contract import Brain
from adaptivepac.brains.registry import brain_names
from adaptivepac.learning.memory import TeamMemory
from adaptivepac.sim.maze import Maze
from adaptivepac.storage import save_names
from adaptivepac.storage.atomic import Edition, edition, reporting_failure, write_atomically
from adaptivepac.storage.database import ProfileRows, new_id, pack
from adaptivepac.storage.formats.brain_file import BRAIN_FORMAT, BrainFile, RecentPlay, read_brain_file
from adaptivepac.storage.formats.documents import validated
from adaptivepac.storage.revival import for_a_friend, read_verified
from adaptivepac.storage.troubles import Fault, Trouble, fault_of
from adaptivepac.support.errors import BadInputError, unknown_name
from adaptivepac.support.paths import saves_dir

if TYPE_CHECKING:
    from adaptivepac.measures.interest import Measures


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


@dataclass(frozen=True)
class Team:
    """The ghosts of one sitting, as they were opened."""

    brain: Brain
    memory: TeamMemory
    name: str
    file: str | None = None
    """The save that they go on from. Without one they are a new team, or ghosts that need no saving."""
    sitting: str = field(default_factory=new_id)


class Library:
    """Other rows refer to a team by its key: a save's id, or the name of ghosts that come with the game."""

    def __init__(self, rows: ProfileRows) -> None:
        self._rows, self.database = rows, rows.database
        self._listed: dict[Path, tuple[Edition | None, Entry]] = {}

    def entries(self) -> list[Entry]:
        """The user's own, newest first, then the shipped ones. Broken files are listed too."""
        return [entry for name in self.names() if (entry := self.entry(name))]

    def entry(self, name: str) -> Entry | None:
        """A file is read again only if it has changed, or could not be read the last time."""
        if (path := self.find(name)) is None:
            return None
        listed, entry = self._listed.get(path, (None, None))
        if entry is None or listed != edition(path) or entry.problem:
            entry = _described(path)
            self._listed[path] = edition(path), entry
        if row := self._row(name):
            return replace(entry, name=row["name"], shipped=False, saved=datetime.fromtimestamp(row["saved"]))
        return entry

    def names(self) -> list[str]:
        own = self._rows.select("teams", "ORDER BY saved DESC, rowid DESC")
        return [*(row["name"] for row in own), *(path.stem for path in _shipped())]

    def find(self, name: str) -> Path | None:
        if row := self._row(name):
            return self.database.file(row["file"])
        return next((path for path in _shipped() if path.stem == save_names.folded(name)), None)

    def free_name(self, name: str) -> str:
        """`name`, or `name (2)` and so on if a save or an installed brain has it."""
        return save_names.free(name, (*self.names(), *brain_names()))

    def key_of(self, name: str) -> str:
        row = self._row(name)
        return str(row["id"]) if row else name

    def name_of(self, key: str) -> str | None:
        """None for a key that is no save's, or whose save has been deleted."""
        rows = self._rows.select("teams", "AND id = :id", id=key)
        return rows[0]["name"] if rows else next((key for path in _shipped() if path.stem == key), None)

    def saved_as(self, team: Team) -> str | None:
        """The name of the save that is this sitting's to replace: no other window has saved it since."""
        its_own = "AND (file = :file OR writer = :sitting)"
        rows = self._rows.select("teams", its_own, file=team.file, sitting=team.sitting)
        return rows[0]["name"] if rows else None

    def save_team(self, team: Team, file: BrainFile) -> str:
        """Returns the name used. Two windows never overwrite each other: the later takes a free name.

        The team's file holds nothing of the person. Their latest games against it go into their notes.
        """
        with self._rows.changing():
            row = self._row(self.saved_as(team) or "")
            key, name = (row["id"], row["name"]) if row else (new_id(), self.free_name(team.name))
            self._put(key, name, file.without_player(), time.time(), team.sitting, row["file"] if row else "")
            recent = file.recent.model_dump(mode="json") if file.recent else {}
            self._rows.put("notes", kind="recent", team=key, value=pack(recent))
        return str(name)

    def read(self, name: str) -> BrainFile:
        """A save, with this person's latest games against it and nobody else's."""
        file, recent = read_brain_file(self.existing(name)), None
        with self.database.reporting("latest games"):
            stored = self._rows.note("recent", self.key_of(name))
            recent = validated(RecentPlay, stored, str(self.database.path)) if stored else None
        return file.without_player().changed(recent=recent)

    def exported(self, name: str, with_player: bool) -> BrainFile:
        """What a friend gets. A file that was imported with its own player keeps that one."""
        file, entry = read_verified(path := self.existing(name)), self.entry(name)
        if not with_player:
            file = for_a_friend(file, path)
        elif entry and not (entry.shipped or file.portrait or file.recent):
            model, skill = ((self._rows.note(kind) or {}).get("arrays", {}) for kind in ("model", "skill"))
            file = self.read(name).changed(portrait=model, skill=skill)
        return file.model_copy(update={"name": entry.name if entry else name})

    def export(self, name: str, target: Path, with_player: bool = False) -> None:
        self.exported(name, with_player).write(target)

    def add(self, file: BrainFile, name: str, key: str | None = None, saved: float | None = None) -> str:
        """Returns the name used. It never replaces a save."""
        with self._rows.changing():
            name = self.free_name(name)
            self._put(key or new_id(), name, file, saved or time.time(), "")
        return name

    def save(self, name: str, memory: TeamMemory, maze: Maze | None = None) -> str:
        """Adds a new team. Returns the name used."""
        return self.add(BrainFile.of(memory, name, maze), name)

    def snapshot(
        self, name: str, memory: TeamMemory, maze: Maze | None = None, measures: "Measures | None" = None
    ) -> str:
        """Saves the team as it is now, to stay so. Returns the name used."""
        return self._add_snapshot(BrainFile.of(memory, name, maze, measures), name)

    def snapshot_of(self, saved_name: str, name: str) -> str:
        return self._add_snapshot(read_brain_file(self.existing(saved_name)), name)

    def import_file(self, source: Path, name: str | None = None) -> str:
        file = read_verified(source)
        return self.add(file, save_names.checked(name) if name is not None else file.name or source.stem)

    def rename(self, name: str, new_name: str) -> str:
        new_name = save_names.checked(new_name)
        with self._rows.changing():
            key = self.own_key(name)
            if self.key_of(new_name) != key and self.free_name(new_name) != new_name:
                raise BadInputError(f"There is already a brain named {new_name!r}.")
            change = "UPDATE teams SET name = :name, folded = :folded WHERE profile = :profile AND id = :id"
            self._rows.query(change, name=new_name, folded=save_names.folded(new_name), id=key)
        return new_name

    def delete(self, name: str) -> None:
        with self._rows.changing():
            key = self.own_key(name)
            self._rows.query("DELETE FROM teams WHERE profile = :profile AND id = :id", id=key)
            self._rows.query("DELETE FROM notes WHERE profile = :profile AND team = :id", id=key)

    def own_key(self, name: str) -> str:
        """The key of a save that the user may rename or delete."""
        if row := self._row(name):
            return str(row["id"])
        if name.lower() not in brain_names():
            self.existing(name)
        raise BadInputError(f"{name!r} is part of the installation, so it cannot be renamed or deleted.")

    def existing(self, name: str) -> Path:
        if path := self.find(name):
            return path
        self.database.check()
        raise unknown_name("saved brain", name, self.names())

    def trouble(self, name: str) -> Trouble | None:
        """What is wrong with a save, if anything."""
        path, row = self.existing(name), self._row(name)
        try:
            read_brain_file(path)
        except BadInputError as error:
            trouble = Trouble.of(f'ghosts "{row["name"] if row else name}"', path, error)
        else:
            return None
        if row and row["previous"]:
            with suppress(BadInputError):
                earlier = read_brain_file(self.database.file(row["previous"]))
                trouble = replace(trouble, restore=partial(self._mend, row, earlier, trouble))
        if row and trouble.fault != "unreadable":
            trouble = replace(trouble, set_aside=partial(self._mend, row, None, trouble))
        return trouble

    def _mend(self, row: sqlite3.Row, earlier: BrainFile | None, trouble: Trouble) -> None:
        """Keeps a copy of the faulty file, and puts the earlier save in its place, or else nothing."""
        with self._rows.changing():
            if (path := trouble.path).exists():
                with reporting_failure(path):
                    write_atomically(path.with_suffix(f".json.{trouble.fault}"), path.read_bytes())
            if earlier is None:
                self.delete(row["name"])
                return
            self._put(row["id"], row["name"], earlier, time.time(), "")
            # The games of the lost save are more than the earlier one has played.
            lost = "DELETE FROM notes WHERE profile = :profile AND kind = 'recent' AND team = :id"
            self._rows.query(lost, id=row["id"])

    def _add_snapshot(self, file: BrainFile, name: str) -> str:
        return self.add(file.without_player().model_copy(update={"snapshot": True}), name)

    def _put(
        self, key: str, name: str, file: BrainFile, saved: float, writer: str, previous: str = ""
    ) -> None:
        content = BRAIN_FORMAT.encode(file.model_copy(update={"name": name}), f"the team {name!r}")
        written = self.database.add_file("team", content)
        names = {"id": key, "name": name, "folded": save_names.folded(name)}
        self._rows.put("teams", **names, saved=saved, file=written, previous=previous, writer=writer)

    def _row(self, name: str) -> sqlite3.Row | None:
        return next(
            iter(self._rows.select("teams", "AND folded = :name", name=save_names.folded(name))), None
        )


def _shipped() -> list[Path]:
    return sorted(saves_dir().glob("*.json"))


def _described(path: Path) -> Entry:
    known = path.stem, path, True, datetime.fromtimestamp((edition(path) or (0,))[0] / 1e9)
    try:
        file = read_brain_file(path)
    except BadInputError as error:
        return Entry(*known, problem=str(error).removeprefix(f"{path}: "), fault=fault_of(error))
    return Entry(*known, file.brain, file.origin.maze, file.games, file.origin.measures, file.snapshot)
