"""Turns a profile into an export, and an export into a profile."""

from datetime import UTC, datetime
from pathlib import Path

from adaptivepac.storage.database import new_id, pack, unpack
from adaptivepac.storage.formats.brain_file import BRAIN_FORMAT, checked, read_brain_file
from adaptivepac.storage.formats.documents import validated
from adaptivepac.storage.formats.profile_export import EXPORT_FORMAT, ProfileExport
from adaptivepac.storage.formats.ratings import RATINGS_FORMAT
from adaptivepac.storage.formats.replays import REPLAY_FORMAT
from adaptivepac.storage.formats.scores import SCORES_FORMAT
from adaptivepac.storage.formats.settings import PERSONAL, SETTINGS_FORMAT, Settings
from adaptivepac.storage.formats.suspended_run import RUN_FORMAT
from adaptivepac.storage.profile import Profile


def export(profile: Profile, path: Path) -> None:
    """A team or replay whose file cannot be used is reported, and left out."""
    database, rows, teams, replays = profile.database, profile.rows, [], []
    database.check()
    with database.reading():
        for row in rows.select("teams", "ORDER BY rowid"):
            with database.reporting(f'ghosts "{row["name"]}"', file := database.file(row["file"])):
                stored = BRAIN_FORMAT.dump(read_brain_file(file))
                saved = datetime.fromtimestamp(row["saved"], UTC)
                teams.append({"key": row["id"], "name": row["name"], "saved": saved, "file": stored})
        for entry in reversed(profile.replays.entries()):
            with database.reporting("replay", entry.path):
                replays.append(
                    {"name": entry.name, "kept": entry.kept, "file": REPLAY_FORMAT.dump(entry.replay)}
                )
        runs = [
            unpack(row["value"]) | {"team": row["team"]}
            for row in rows.select("runs", "AND category IS NULL")
        ]
        own = {name: value for name, value in profile.read_settings() if name in PERSONAL}
        fields = {column: profile.get(column) for column in ("name", "rank", "team")} | {
            "settings": SETTINGS_FORMAT.dump(Settings(**own)),
            "scores": SCORES_FORMAT.dump(profile.records.read()),
            "ratings": RATINGS_FORMAT.dump(profile.records.ratings()),
            "run": runs[0] if runs else None,
            "teams": teams,
            "replays": replays,
            "games": [unpack(row["value"]) for row in rows.select("games", "ORDER BY rowid")],
            "notes": [
                {"kind": row["kind"], "team": row["team"], "value": unpack(row["value"])}
                for row in rows.select("notes", "ORDER BY rowid")
            ],
        }
    EXPORT_FORMAT.write(path, validated(ProfileExport, fields, "Cannot export this profile"))


def take_in(profile: Profile, given: ProfileExport, source: str) -> None:
    """Adds to what the profile has, in one transaction. `source` names the export in errors."""
    with profile.changing():
        for column in ("rank", "team"):
            profile.set(column, profile.get(column) or getattr(given, column))
        for team in given.teams:
            place = f"{source}, team {team.name!r}"
            file = checked(BRAIN_FORMAT.load(team.file, place), place)
            key = new_id() if profile.library.name_of(team.key) else team.key
            profile.library.add(file, team.name, key, team.saved.timestamp())
        for replay in given.replays:
            profile.replays.add(
                REPLAY_FORMAT.load(replay.file, f"{source}, a replay"), replay.name, replay.kept
            )
        for log in (log for recent in given.games for log in recent.logs):
            profile.add_game(new_id(), log)
        for note in given.notes:
            if profile.rows.note(note.kind, note.team) is None:
                profile.rows.put("notes", kind=note.kind, team=note.team, value=pack(note.value))
        if given.scores:
            profile.records.take_in(SCORES_FORMAT.load(given.scores, f"{source}, the scores"))
        if given.ratings:
            profile.records.rate(*RATINGS_FORMAT.load(given.ratings, f"{source}, the ratings").ratings)
        if given.run:
            profile.records.suspend_run(new_id(), RUN_FORMAT.load(given.run, f"{source}, the suspended run"))
        if given.settings:
            settings = SETTINGS_FORMAT.load(given.settings, f"{source}, the settings")
            profile.change_settings({name: value for name, value in settings if name in PERSONAL})
