"""One profile's replays: the latest games, those that show a record, and those that the player keeps."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path

from adaptivepac.storage.database import ProfileRows, new_id, pack, unpack
from adaptivepac.storage.formats.replays import REPLAY_FORMAT, Replay, read_replay, verify
from adaptivepac.storage.records import Records
from adaptivepac.support.reading import NoSuchFileError

LATEST = {"play": 30, "demo": 20}  # counted apart, so that a demo cannot push out a person's games


@dataclass(frozen=True)
class ReplayEntry:
    """What the index says of a replay. Only `replay` opens its file."""

    name: str
    path: Path
    played: datetime
    kept: bool
    record: bool
    player: str | None
    brain: str
    challenge: str
    rules: str
    score: int
    outcome: str
    level: int
    maze: str
    """The name of the last one played."""

    @cached_property
    def replay(self) -> Replay:
        return read_replay(self.path)


class ReplayShelf:
    def __init__(self, rows: ProfileRows, records: Records) -> None:
        self._rows, self._records = rows, records

    def add(self, replay: Replay, name: str | None = None, kept: bool = False) -> str | None:
        """Returns its name, or None if it is too long to keep. It replaces a replay of the same name."""
        if not replay.fits:
            return None
        name = name or new_id()
        facts = {
            key: getattr(replay, key) for key in ("player", "brain", "challenge", "score", "outcome", "level")
        }
        facts |= {"rules": replay.rules.id, "maze": replay.logs[-1].maze.name}
        with self._rows.changing():
            file = self._rows.database.add_file("replay", REPLAY_FORMAT.encode(replay, "this replay"))
            played, demo = replay.played.timestamp(), replay.player is not None
            self._rows.put(
                "replays", id=name, played=played, demo=demo, kept=kept, file=file, value=pack(facts)
            )
        return name

    def add_passing(self, replay: Replay) -> None:
        """Adds the replay of a demo or a rematch, which counts for no record."""
        with self._rows.changing():
            self.add(replay)
            self.make_room()

    def make_room(self) -> None:
        """Lets the oldest go, unless they are kept or show a record."""
        with self._rows.changing():
            records = self._records.read().replays()
            for kind, room in LATEST.items():
                newest_first = "AND demo = :demo AND NOT kept ORDER BY rowid DESC"
                rows = self._rows.select("replays", newest_first, demo=kind == "demo")
                for name in [row["id"] for row in rows if row["id"] not in records][room:]:
                    self._rows.query("DELETE FROM replays WHERE profile = :profile AND id = :id", id=name)

    def entries(self) -> list[ReplayEntry]:
        """Newest first."""
        records, folder = self._records.read().replays(), self._rows.database.file("")
        return [
            ReplayEntry(
                row["id"],
                folder / row["file"],
                datetime.fromtimestamp(row["played"]).astimezone(),
                bool(row["kept"]),
                row["id"] in records,
                **unpack(row["value"]),
            )
            for row in self._rows.select("replays", "ORDER BY played DESC, rowid DESC")
        ]

    def find(self, name: str) -> Path | None:
        rows = self._rows.select("replays", "AND id = :id", id=name)
        return self._rows.database.file(rows[0]["file"]) if rows else None

    def open(self, name: str) -> Replay:
        """Checked against the compiled rules."""
        path = self.find(name)
        if path is None:
            raise NoSuchFileError("That replay is no longer there.")
        replay = read_replay(path)
        verify(replay, path)
        return replay

    def keep(self, name: str, kept: bool = True) -> None:
        with self._rows.changing():
            change = "UPDATE replays SET kept = :kept WHERE profile = :profile AND id = :id"
            self._rows.query(change, id=name, kept=kept)
