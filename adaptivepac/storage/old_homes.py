"""Takes the files of releases 0.1.0 and 0.2.0 into the database, and leaves them as they are.

The first profile's files were in the data folder itself, and the others' in `profiles/2/` and so on. The
database lists the files that it has taken in. So one that cannot be read today is taken in on a later day,
and so is a profile's folder that is copied in from another computer.
"""

import os
import re
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from pydantic import ConfigDict

from adaptivepac.storage import save_names
from adaptivepac.storage.atomic import edition, read_json
from adaptivepac.storage.database import FIRST_PROFILE, Database, new_id
from adaptivepac.storage.formats.brain_file import BRAIN_FORMAT, RecentPlay, checked
from adaptivepac.storage.formats.documents import Count, Format, Model
from adaptivepac.storage.formats.profile_export import Document, ProfileCard, ProfileExport
from adaptivepac.storage.formats.ratings import RATINGS_FORMAT
from adaptivepac.storage.formats.replays import REPLAY_FORMAT
from adaptivepac.storage.formats.scores import SCORES_FORMAT
from adaptivepac.storage.formats.settings import SETTINGS_FORMAT
from adaptivepac.storage.formats.suspended_run import RUN_FORMAT
from adaptivepac.storage.profile import KEPT_GAMES, Profile
from adaptivepac.storage.revival import is_installed
from adaptivepac.storage.transfer import take_in
from adaptivepac.storage.troubles import Trouble, fault_of
from adaptivepac.support.errors import AdaptivePacError, BadInputError
from adaptivepac.support.reading import MEGABYTE


class _Notes(Model):
    """Their keys are checked when the notes are used."""

    model_config = ConfigDict(extra="allow")


class _Meters(Model):
    teams: dict[str, Document]


class _LastUsed(Model):
    profile: Count = 1


# By a file's name: what it holds, as it follows "your", and its format.
_FILES: dict[str, tuple[str, Format[Any]]] = {
    "profile": ("name and rank", Format("profile", ProfileCard)),
    "scores": ("scores", SCORES_FORMAT),
    "ratings": ("ratings", RATINGS_FORMAT),
    "run": ("suspended run", RUN_FORMAT),
    "model": ("player model", Format("model", _Notes, limit=16 * MEGABYTE)),
    "dossier": ("dossier", Format("dossier", _Notes, limit=16 * MEGABYTE)),
    "meter": ("interest history", Format("meter", _Meters, limit=16 * MEGABYTE)),
    "settings": ("settings", SETTINGS_FORMAT),
    "profiles": ("choice of profile", Format("profiles", _LastUsed)),
}
# A file, its previous copy, a copy of an older version, or one that was set aside.
_FILE_OR_COPY = re.compile(r"([^.].*)\.json(\.(bak|v\d+|(broken|newer|unreadable)-\d+))*")
_REPLAY_NAME = re.compile(r"(kept-)?(?:record-)?((?:play|demo)-\d{8}-\d{6}-\d{6}-[0-9a-f]{4})")


def take_in_old_files(database: Database) -> None:
    """One transaction takes in all of them, so that a kill or a full disk leaves none half done."""
    if not _new_files(database):
        return
    try:
        with database.changing():
            ids = {
                number: _take_in(database, number, paths) for number, paths in _new_files(database).items()
            }
            if last := _Reader(database, [database.path.with_name("profiles.json")]).named("profiles"):
                choose = "UPDATE home SET last_profile = :id WHERE last_profile IS NULL"
                database.query(choose, id=ids.get(last[0].profile))
    except AdaptivePacError as error:
        database.fail("unreadable", f"those of an earlier release are safe, but cannot be taken in. {error}")


def _new_files(database: Database) -> dict[int, list[Path]]:
    """The files that have not been taken in yet, by the number of their profile."""
    home, found = database.path.parent, {}
    later = sorted(
        int(name) for name in _names_in(home / "profiles") if re.fullmatch("[1-9][0-9]{0,8}", name)
    )
    known = {os.fsdecode(row["path"]) for row in database.query("SELECT path FROM old_files")}
    for number in dict.fromkeys([1, *later]):
        folder = "" if number == 1 else f"profiles/{number}/"
        own = _FILES.keys() - {"profiles"} - ({"settings"} if number == 1 else set())
        names = [
            folder + inner + name
            for inner in ("", "brains/", "replays/")
            for name in _names_in(home / folder / inner)
            if folder + inner + name not in known
            and (parts := _FILE_OR_COPY.fullmatch(name))
            and (inner or parts[1] in own)
        ]
        if names:
            found[number] = [home / name for name in names]
    return found


def _names_in(folder: Path) -> list[str]:
    try:
        return sorted(os.listdir(folder))
    except OSError:
        return []


class _Reader:
    def __init__(self, database: Database, paths: list[Path]) -> None:
        self._report = database.report
        self.paths = list(paths)
        """Those that need not be looked at again."""

    def named(self, name: str) -> tuple[Any, Document] | None:
        paths = [path for path in self.within("") if path.stem == name and os.path.lexists(path)]
        return self.read(paths[0], *_FILES[name]) if paths else None

    def within(self, folder: str) -> list[Path]:
        def is_inside(path: Path) -> bool:
            return folder == (path.parent.name if path.parent.name in ("brains", "replays") else "")

        return [path for path in self.paths if path.suffix == ".json" and is_inside(path)]

    def read(self, path: Path, what: str, format: Format[Any]) -> tuple[Any, Document] | None:
        """A file's content and its JSON. If it is damaged, its previous copy stands in for it."""
        try:
            return _load(path, format)
        except BadInputError as error:
            if fault_of(error) != "broken":
                self.paths.remove(path)
                self._report(Trouble.of(what, path, error))
                return None
            try:
                earlier, outcome = _load(path.with_suffix(".json.bak"), format), "Its previous copy is used."
            except BadInputError:
                earlier, outcome = None, "It has no sound previous copy."
            self._report(Trouble.of(what, path, BadInputError(f"{error} {outcome}")))
            return earlier


def _load(path: Path, format: Format[Any]) -> tuple[Any, Document]:
    document = read_json(path, format.kind, format.limit)
    content = format.load(document, path)
    return checked(content, path) if format is BRAIN_FORMAT else content, document


def _take_in(database: Database, number: int, paths: list[Path]) -> str:
    """Returns the profile's id."""
    reader = _Reader(database, paths)
    found = {name: read for name in _FILES if (read := reader.named(name))}
    card = found["profile"][0] if "profile" in found else ProfileCard()
    profile = _profile_of(database, number, card.name)
    teams, notes, played = _teams(reader, card.team)
    keys = {team["name"]: team["key"] for team in teams}
    parts: Document = {name: found[name][1] for name in ("scores", "ratings", "settings") if name in found}
    if "run" in found:
        parts["run"] = found["run"][1] | {"team": keys.get(found["run"][0].team, found["run"][0].team)}
    # Of two notes of one kind the first counts, so `model.json` goes before the last team's model.
    notes[:0] = [
        {"kind": kind, "value": dict(found[kind][0])} for kind in ("model", "dossier") if kind in found
    ]
    for name, meter in found["meter"][0].teams.items() if "meter" in found else ():
        notes.append({"kind": "meter", "team": keys.get(name, name), "value": meter})
    parts |= {"rank": card.rank, "team": keys.get(played, played), "teams": teams, "notes": notes}
    take_in(profile, ProfileExport(**parts, **_replays(reader)), str(paths[0].parent))
    for path in reader.paths:
        within = os.fsencode(path.relative_to(database.path.parent).as_posix())
        profile.rows.put("old_files", number=number, path=within)
    return profile.id


def _profile_of(database: Database, number: int, name: str) -> Profile:
    """The one that earlier files of this number went to, or else a new one."""
    if rows := database.query(
        "SELECT profile FROM old_files WHERE number = :n AND profile NOT NULL", n=number
    ):
        return Profile(database, rows[0]["profile"])
    taken = [row["name"] for row in database.query("SELECT name FROM profiles")]
    first = Profile(database, FIRST_PROFILE)
    if number == 1 and first.get("used") is not None:
        first.set("name", first.get("name") or (name and save_names.free(name, taken)))
        return first
    return Profile(database, database.add_profile(save_names.free(name or f"Player {number}", taken)))


def _teams(reader: _Reader, played: str | None) -> tuple[list[Document], list[Document], str]:
    """The teams, what they knew of the person, and the name of the one that was last played."""
    teams, notes, files = [], [], {}
    for path in sorted(reader.within("brains"), key=lambda path: edition(path) or (), reverse=True):
        name = save_names.from_stem(path.stem)
        if read := reader.read(path, f'ghosts "{name}"', BRAIN_FORMAT):
            files[name], saved = read, datetime.fromtimestamp(max(0, (edition(path) or [0])[0]) / 1e9, UTC)
            teams.append({"key": (key := new_id()), "name": name, "saved": saved, "file": read[1]})
            if recent := read[0].recent:
                notes.append({"kind": "recent", "team": key, "value": recent.model_dump(mode="json")})
    if played is None:  # Release 0.1.0 kept no note of it: it is the newest autosave.
        first = [
            name for name, (file, raw) in files.items() if raw["version"] == 1 and is_installed(file.brain)
        ]
        played = min(first, key=lambda name: "autosave" not in name.lower(), default="")
    if played in files and files[played][1]["portrait"]:
        notes.append({"kind": "model", "value": {"arrays": files[played][1]["portrait"]}})
    return teams, notes, played


def _replays(reader: _Reader) -> Document:
    """A file's name said why it stayed. One that the user renamed was kept."""
    found = [
        (path, *read)
        for path in reader.within("replays")
        if (read := reader.read(path, "replay", REPLAY_FORMAT))
    ]
    replays, logs = [], []
    for path, replay, document in sorted(found, key=lambda one: one[1].played):
        ours = _REPLAY_NAME.fullmatch(path.stem)
        replays.append(
            {"name": ours[2] if ours else path.stem, "kept": not ours or bool(ours[1]), "file": document}
        )
        logs += [log for log in replay.logs if log.steps and replay.player is None]
    return {"replays": replays, "games": [RecentPlay.of([log]) for log in logs[-KEPT_GAMES:]]}
