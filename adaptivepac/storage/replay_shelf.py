"""One profile's replays: the latest games, those that show a record, and those that the player keeps.

A file's name says why it stays, as in `kept-record-play-20261225-084100-755848-aa89.json`. So no other
file has to be sound for a replay to be safe.
"""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from adaptivepac.sim.log import GameLog
from adaptivepac.storage.atomic import Edition, edition, move
from adaptivepac.storage.formats.replays import REPLAY_FORMAT, Replay, read_replay, verify
from adaptivepac.storage.troubles import Report, Trouble, json_files
from adaptivepac.support.errors import BadInputError
from adaptivepac.support.reading import NoSuchFileError

LATEST = {"play": 30, "demo": 20}  # counted apart, so that a demo cannot push out a person's games

_OUR_NAME = re.compile(r"(kept-)?(record-)?((?:play|demo)-\d{8}-\d{6}-\d{6}-[0-9a-f]{4})")


@dataclass(frozen=True)
class ReplayEntry:
    name: str
    """It stays the same when the replay is kept, or becomes a record."""
    path: Path
    replay: Replay
    kept: bool
    record: bool


def _marks(path: Path) -> tuple[str, bool, bool]:
    """A file's lasting name, whether it is kept, and whether it shows a record. A renamed one is kept."""
    ours = _OUR_NAME.fullmatch(path.stem)
    return (ours[3], bool(ours[1]), bool(ours[2])) if ours else (path.stem, True, False)


class ReplayShelf:
    def __init__(self, profile_folder: Path, report: Report) -> None:
        self.folder, self._report = profile_folder / "replays", report
        self._read: dict[Path, tuple[Edition | None, Replay]] = {}

    def add(self, replay: Replay) -> str | None:
        """Its name, or None if it is too long to keep. The oldest of its kind make room for it."""
        if not replay.fits:
            return None
        kind = "play" if replay.player is None else "demo"
        path = self.folder / f"{kind}-{replay.played:%Y%m%d-%H%M%S-%f}-{os.urandom(2).hex()}.json"
        REPLAY_FORMAT.write(path, replay)
        passing = [old for old in self._files() if old.name.startswith(kind) and not _marks(old)[1]]
        for old in sorted(set(passing) - {path}, reverse=True)[LATEST[kind] - 1 :]:
            # A file that this release cannot read is not this release's to delete.
            if self._replay(old):
                with suppress(OSError):
                    old.unlink()
                del self._read[old]
        return path.stem

    def entries(self) -> list[ReplayEntry]:
        """Newest first. A file that cannot be used is reported, and left out."""
        found = []
        for path in self._files():
            if replay := self._replay(path):
                name, kept, record = _marks(path)
                found.append(ReplayEntry(name, path, replay, kept, record))
        return sorted(found, key=lambda entry: entry.replay.played, reverse=True)

    def games(self) -> list[GameLog]:
        """The person's own, oldest first."""
        own = [entry.replay for entry in reversed(self.entries()) if entry.replay.player is None]
        return [log for replay in own for log in replay.logs if log.steps]

    def find(self, name: str) -> Path | None:
        return next((path for path in self._files() if _marks(path)[0] == name), None)

    def open(self, name: str) -> Replay:
        """Checked against the compiled rules."""
        path = self._existing(name)
        replay = read_replay(path)
        verify(replay, path)
        return replay

    def keep(self, name: str, kept: bool = True) -> None:
        path = self._existing(name)
        self._mark(path, kept, _marks(path)[2])

    def mark_record(self, name: str, record: bool) -> None:
        path = self._existing(name)
        self._mark(path, _marks(path)[1], record)

    def _mark(self, path: Path, kept: bool, record: bool) -> None:
        if _OUR_NAME.fullmatch(path.stem):
            move(path, path.with_stem(f"{'kept-' * kept}{'record-' * record}{_marks(path)[0]}"))

    def _existing(self, name: str) -> Path:
        if path := self.find(name):
            return path
        raise NoSuchFileError(f"That replay is no longer in {self.folder}.")

    def _files(self) -> list[Path]:
        return json_files(self.folder, "replays", self._report)

    def _replay(self, path: Path) -> Replay | None:
        now = edition(path)
        if path not in self._read or self._read[path][0] != now:
            try:
                self._read[path] = now, read_replay(path)
            except NoSuchFileError:
                return None
            except BadInputError as error:
                self._report(Trouble.of("replay", path, error, read_replay))
                return None
        return self._read[path][1]
