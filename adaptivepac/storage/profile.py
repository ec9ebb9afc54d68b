"""Everything that the game keeps for one person. Opening it needs no numba."""

import re
from collections.abc import Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

from pydantic import AfterValidator, Field

from adaptivepac.brains.challenges import RANKS
from adaptivepac.brains.contract import Brain
from adaptivepac.brains.registry import DEFAULT_BRAIN, brain_names
from adaptivepac.learning.memory import TeamMemory
from adaptivepac.sim.maze import Maze
from adaptivepac.storage import save_names
from adaptivepac.storage.brain_choice import open_brain
from adaptivepac.storage.formats.documents import Format, Model, Text, validated
from adaptivepac.storage.formats.notes import MAX_NOTES_BYTES, notes_format, stored_notes
from adaptivepac.storage.formats.ratings import RATINGS_FORMAT
from adaptivepac.storage.formats.replays import Replay
from adaptivepac.storage.formats.settings import PERSONAL, SETTINGS_FORMAT, Settings
from adaptivepac.storage.formats.suspended_run import RUN_FORMAT, SuspendedRun
from adaptivepac.storage.library import Entry, Library
from adaptivepac.storage.profile_folders import NOTE_KINDS, folder_of
from adaptivepac.storage.records import Records
from adaptivepac.storage.replay_shelf import ReplayShelf
from adaptivepac.storage.revival import is_installed
from adaptivepac.storage.troubles import Report
from adaptivepac.storage.user_document import UserDocument
from adaptivepac.support.errors import AdaptivePacError
from adaptivepac.support.paths import config_dir, saves_dir

if TYPE_CHECKING:
    from adaptivepac.measures.interest import Measures

_Notes = TypeVar("_Notes")
_NAME_ROOM = 32


class Card(Model):
    """What `profile.json` holds."""

    name: Annotated[Text, AfterValidator(lambda name: name[: save_names.MAX_NAME])] = ""
    rank: Annotated[float, Field(ge=0, le=2 * RANKS)] | None = None
    team: Text | None = None
    """The save or the installed brain that was last played. Empty if that save was deleted."""


class _Meters(Model):
    """As much of the meter's notes as it takes to rename a team."""

    teams: dict[str, Any] = Field(default_factory=dict)


PROFILE_FORMAT = Format("profile", Card)
_METERS_FORMAT = Format("meter", _Meters, limit=MAX_NOTES_BYTES)


@dataclass
class Team:
    """The ghosts of one sitting. `name` is what they are saved under, if they learn."""

    brain: Brain
    memory: TeamMemory
    name: str


class Profile:
    """Reading never raises: a file that cannot be used is reported, and counts as empty meanwhile."""

    def __init__(self, number: int, report: Report) -> None:
        self.number, self.folder, self._report = number, folder_of(number), report
        self.library = Library(self.folder, report, self._follow_renaming)
        self.replays = ReplayShelf(self.folder, report)
        self.records = Records(self.folder, report, self.replays)
        self.ratings = UserDocument(self.folder, RATINGS_FORMAT, report)
        self._card_file = UserDocument(self.folder, PROFILE_FORMAT, report)
        self._run_file = UserDocument(self.folder, RUN_FORMAT, report, "suspended run")
        self._notes_files: dict[str, UserDocument[Any]] = {}
        self._settings_file = UserDocument(config_dir(), SETTINGS_FORMAT, report)
        # The first profile's own settings stand among the computer's, as they did in release 0.1.0.
        self._own_settings_file = (
            self._settings_file if number == 1 else UserDocument(self.folder, SETTINGS_FORMAT, report)
        )

    @property
    def name(self) -> str:
        return self._card_file.read().name or f"Player {self.number}"

    @property
    def is_named(self) -> bool:
        return bool(self._card_file.read().name)

    def set_name(self, name: str) -> None:
        """`Profiles.rename` checks that the name is free."""
        with self._card_file.changing() as card:
            card.name = name

    @property
    def rank(self) -> float | None:
        return self._card_file.read().rank

    def set_rank(self, rank: float | None) -> None:
        if rank != self.rank:
            checked = validated(Card, {"rank": rank}, "Cannot save this rank").rank
            self._card_file.change(lambda card: setattr(card, "rank", checked))

    def read_settings(self) -> Settings:
        own = {name: value for name, value in self._own_settings_file.read() if name in PERSONAL}
        return self._settings_file.read().model_copy(update=own)

    def change_settings(self, changes: Mapping[str, Any]) -> None:
        """Writes only these, and so leaves alone what another copy of the game has changed."""
        by_file: dict[UserDocument[Settings], dict[str, Any]] = {}
        for name, value in changes.items():
            file = self._own_settings_file if name in PERSONAL else self._settings_file
            by_file.setdefault(file, {})[name] = deepcopy(value)
        failures = []
        for file, values in by_file.items():
            try:
                file.change(partial(_set_all, values))
            except AdaptivePacError as failure:
                failures.append(failure)
        if failures:
            raise failures[0]

    def last_team(self) -> Entry | None:
        """What Continue opens. If its file has a problem, that has been reported."""
        name = self._card_file.read().team
        entry = self.library.played_in_first_release() if name is None else self.library.entry(name)
        if entry is None and name and is_installed(name):
            return Entry(name, saves_dir(), shipped=True, saved=datetime.now(), brain=name)
        if entry and entry.problem and (trouble := self.library.trouble(entry.name)):
            self._report(trouble)
        return entry

    def choose_team(self, name: str) -> None:
        """Makes a save or an installed brain the one that Continue opens."""
        if name != self._card_file.read().team:
            self._card_file.change(lambda card: setattr(card, "team", name))

    def open_team(self, choice: str, seed: int = 0, code: str | None = None, name: str | None = None) -> Team:
        """A team of this profile's own goes on under its name. Any other that learns becomes a new one."""
        entry = None if choice.lower() in brain_names() else self.library.entry(choice)
        if entry:
            brain, memory = self.library.open(choice, code)
        else:
            brain, memory = open_brain(choice, seed, code, self.library)
        goes_on = entry and not (brain.learns and (entry.shipped or entry.snapshot))
        if entry and goes_on:
            team = Team(brain, memory, entry.name)
        elif not brain.learns and is_installed(choice):
            team = Team(brain, memory, brain.name)
        else:
            # It is not Continue until it has been saved.
            name = name or f"{_short(entry.name if entry else choice)} ghosts"
            return Team(brain, memory, self.library.free_name(name))
        # A failure here shows again when the team is saved, and must not stop the game.
        with suppress(AdaptivePacError):
            self._note_as_played(team)
        return team

    def save_team(
        self,
        team: Team,
        memory: TeamMemory,
        maze: Maze | None = None,
        measures: "Measures | Mapping[str, float] | None" = None,
    ) -> None:
        if team.brain.learns:
            team.name = self.library.save(team.name, memory, maze, measures)
            team.memory = memory
            self._note_as_played(team)

    @property
    def has_suspended_run(self) -> bool:
        return self._run_file.stored() is not None

    def suspend_run(self, replay: Replay, team: Team, speed: int) -> None:
        """`replay` is the run so far. Save the team first."""
        if not self._can_open(team.name):
            team.name = self.library.save(team.name, team.memory)
        fields = {"team": team.name, "speed": speed, "replay": replay}
        self._run_file.replace(validated(SuspendedRun, fields, "Cannot suspend this run"))

    def suspended_run(self) -> SuspendedRun | None:
        """Its `team` is safe to open: a save or an installed brain, never a file or code."""
        run = self._run_file.stored()
        if run is None or self._can_open(run.team):
            return run
        newcomers = run.replay.brain if is_installed(run.replay.brain) else DEFAULT_BRAIN
        return run.model_copy(update={"team": newcomers})

    def clear_run(self) -> None:
        self._run_file.remove()

    def read_notes(self, kind: str, notes_type: type[_Notes]) -> _Notes | None:
        """What the ghosts know of this person, as the dataclass that `write_notes` was given."""
        stored = self._notes_file(kind, notes_type).stored()
        return stored and stored.value()

    def write_notes(self, kind: str, notes: object) -> None:
        self._notes_file(kind, type(notes)).replace(stored_notes(notes))

    def _notes_file(self, kind: str, notes_type: type) -> UserDocument[Any]:
        file = UserDocument(self.folder, notes_format(kind, notes_type), self._report, NOTE_KINDS[kind])
        return self._notes_files.setdefault(kind, file)

    def _can_open(self, team: str) -> bool:
        return is_installed(team) or self.library.find(team) is not None

    def _note_as_played(self, team: Team) -> None:
        """A team that needs the user's own code cannot be what one key opens."""
        if is_installed(team.brain.name):
            self.choose_team(team.name)

    def _follow_renaming(self, name: str, new_name: str | None) -> None:
        """What refers to a team goes with it, and does not pass to the next team of that name."""
        if self._card_file.read().team == name:
            self.choose_team(new_name or "")
        if (run := self._run_file.stored()) and run.team == name:
            self._run_file.replace(run.model_copy(update={"team": new_name or ""}))
        meters = UserDocument(self.folder, _METERS_FORMAT, self._report, NOTE_KINDS["meter"])
        if name in meters.read().teams:
            with meters.changing() as stored:
                history = stored.teams.pop(name, None)
                if new_name and history:
                    stored.teams[new_name] = history


def _set_all(values: Mapping[str, Any], settings: Settings) -> None:
    for name, value in values.items():
        setattr(settings, name, deepcopy(value))


def _short(choice: str) -> str:
    """A `--brain` choice without its folders, ending or arguments."""
    name = re.split(r"[/\\:]", re.sub(r"(?<=\w)\(.*\)$", "", choice))[-1]
    return name.removesuffix(".json")[:_NAME_ROOM]
