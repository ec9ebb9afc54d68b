"""Everything that the game keeps for one person. Opening it needs no numba."""

import re
from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path, PureWindowsPath
from typing import Any, TypeVar

from adaptivepac.brains.registry import DEFAULT_BRAIN, brain_names
from adaptivepac.sim.log import GameLog
from adaptivepac.storage import settings_file
from adaptivepac.storage.brain_choice import open_brain
from adaptivepac.storage.database import FIRST_PROFILE, Database, ProfileRows, pack, unpack
from adaptivepac.storage.formats.brain_file import RecentPlay
from adaptivepac.storage.formats.documents import validated
from adaptivepac.storage.formats.notes import dump_notes, load_notes
from adaptivepac.storage.formats.replays import Replay
from adaptivepac.storage.formats.settings import PERSONAL, Settings
from adaptivepac.storage.formats.suspended_run import RUN_FORMAT
from adaptivepac.storage.library import Entry, Library, Team
from adaptivepac.storage.records import Records
from adaptivepac.storage.replay_shelf import ReplayShelf
from adaptivepac.storage.revival import is_installed, revive
from adaptivepac.support.arguments import split_arguments
from adaptivepac.support.paths import config_dir, saves_dir
from adaptivepac.support.plugins import names_code

KEPT_GAMES = 60
UNNAMED = "Player 1"

_Notes = TypeVar("_Notes")
_NAME_ROOM = 32  # letters of a brain's name that go into a new team's


@dataclass(frozen=True)
class Suspended:
    id: str
    team: str
    """It is safe to open: a save or an installed brain, never a file or code."""
    speed: int
    replay: Replay


class Profile:
    """Reading never raises: what cannot be used is reported, and counts as empty meanwhile."""

    def __init__(self, database: Database, id: str) -> None:
        self.id, self.database, self.rows = id, database, ProfileRows(database, id)
        self.library = Library(self.rows)
        self.records = Records(self.rows)
        self.replays = ReplayShelf(self.rows, self.records)
        self._trusted: dict[str, str] = {}

    def changing(self) -> AbstractContextManager[None]:
        """One transaction: every change within it is stored, or none is."""
        return self.rows.changing()

    @property
    def name(self) -> str:
        return self.get("name") or UNNAMED

    @property
    def is_named(self) -> bool:
        return bool(self.get("name"))

    @property
    def rank(self) -> float | None:
        rank = self.get("rank")
        return None if rank is None else float(rank)

    def get(self, column: str) -> Any:
        """The profile's `name`, its `rank`, or the key of the `team` that it last played."""
        rows = self.rows.query(f"SELECT {column} FROM profiles WHERE id = :profile")
        return rows[0][0] if rows else None

    def set(self, column: str, value: str | float | None) -> None:
        if value != self.get(column):
            with self.changing():
                self.rows.query(f"UPDATE profiles SET {column} = :value WHERE id = :profile", value=value)

    @property
    def settings_path(self) -> Path:
        """The first profile's own settings stand among the computer's."""
        own = self.database.file(f"settings-{self.id}.json")
        return _computers_settings() if self.id == FIRST_PROFILE else own

    def read_settings(self) -> Settings:
        own = settings_file.read(self.settings_path, self.database.report)
        shared = settings_file.read(_computers_settings(), self.database.report)
        return shared.model_copy(update={name: value for name, value in own if name in PERSONAL})

    def change_settings(self, changes: Mapping[str, Any]) -> None:
        by_file: dict[Path, dict[str, Any]] = {}
        for name, value in changes.items():
            path = self.settings_path if name in PERSONAL else _computers_settings()
            by_file.setdefault(path, {})[name] = value
        for path, values in by_file.items():
            settings_file.change(path, values)

    def last_team(self) -> Entry | None:
        """What Play opens. If its file has a problem, that has been reported."""
        key = self.get("team") or ""
        entry = self.library.entry(self.library.name_of(key) or "")
        if entry is None and is_installed(key):
            return Entry(key, saves_dir(), shipped=True, saved=datetime.now(), brain=key)
        if entry and entry.problem and (trouble := self.library.trouble(entry.name)):
            self.database.report(trouble)
        return entry

    def trust(self, choice: str | None) -> None:
        """Until the program ends, the saves of code that the user has named open without naming it again."""
        if choice and names_code(name := split_arguments(choice)[0]):
            self._trusted[_class_in_file(name)] = name

    def open_team(self, choice: str, seed: int = 0, code: str | None = None, name: str | None = None) -> Team:
        """A team of this profile's own goes on under its name. Any other that learns becomes a new one."""
        entry = None if choice.lower() in brain_names() else self.library.entry(choice)
        if entry:
            code = code or (self._trusted.get(_class_in_file(entry.brain)) if entry.brain else None)
            brain, memory = revive(self.library.read(entry.name), entry.path, code)
        else:
            brain, memory = open_brain(choice, seed, code, self.library)
        self.trust(code or (None if entry else choice))
        if entry and not (brain.learns and (entry.shipped or entry.snapshot)):
            return Team(brain, memory, entry.name, entry.path.name)
        if not brain.learns and is_installed(choice):
            return Team(brain, memory, brain.name)
        name = name or f"{_short(entry.name if entry else choice)} ghosts"
        return Team(brain, memory, self.library.free_name(name))

    def team_key(self, team: Team) -> str | None:
        """What rows call this team. None for a new team that has not been saved yet."""
        if name := self.library.saved_as(team):
            return self.library.key_of(name)
        comes_with_game = is_installed(team.name) or self.library.name_of(team.name)
        return team.name if comes_with_game else None

    def note_as_played(self, team: Team) -> None:
        """A team that needs the user's own code cannot be what one key opens."""
        if is_installed(team.brain.name):
            self.set("team", self.team_key(team))

    def suspended_runs(self) -> list[Suspended]:
        """The best first. Outside a transaction there is at most one."""
        found = []
        for row in self.rows.select("runs", "AND category IS NULL ORDER BY score DESC, rowid DESC"):
            with self.database.reporting("suspended run"):
                run = RUN_FORMAT.load(unpack(row["value"]), self.database.path)
                newcomers = next(filter(is_installed, (row["team"], run.replay.brain, DEFAULT_BRAIN)))
                team = self.library.name_of(row["team"]) or newcomers
                found.append(Suspended(row["id"], team, run.speed, run.replay))
        return found

    def suspended_run(self) -> Suspended | None:
        return next(iter(self.suspended_runs()), None)

    def games(self) -> list[GameLog]:
        """The person's latest, oldest first."""
        logs: list[GameLog] = []
        for row in self.rows.select("games", "ORDER BY rowid"):
            with self.database.reporting("latest games"):
                logs += validated(RecentPlay, unpack(row["value"]), str(self.database.path)).logs
        return logs

    def add_game(self, id: str, log: GameLog) -> None:
        with self.changing():
            self.rows.put("games", id=id, value=pack(RecentPlay.of([log]).model_dump(mode="json")))
            self.rows.keep_latest("games", KEPT_GAMES)

    def read_notes(self, kind: str, notes_type: type[_Notes], team: str = "") -> _Notes | None:
        """What is known of this person, as the dataclass that `write_notes` was given."""
        if (stored := self.rows.note(kind, team)) is not None:
            with self.database.reporting(f"{kind} notes"):
                return load_notes(notes_type, stored, str(self.database.path))
        return None

    def write_notes(self, kind: str, notes: object, team: str = "") -> None:
        """Notes with a `team` key go when that team is deleted."""
        self.rows.put("notes", kind=kind, team=team, value=pack(dump_notes(notes)))


def _computers_settings() -> Path:
    return config_dir() / "settings.json"


def _class_in_file(code: str) -> str:
    """The code as a save names it: `file.py:Class`, without folders or arguments."""
    return PureWindowsPath(split_arguments(code)[0]).name


def _short(choice: str) -> str:
    """A `--brain` choice without its folders, ending or arguments."""
    name = re.split(r"[/\\:]", re.sub(r"(?<=\w)\(.*\)$", "", choice))[-1]
    return name.removesuffix(".json")[:_NAME_ROOM]
