"""`adaptivepac.read_replay` and `adaptivepac.read_play_table`: recorded play as rows."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from adaptivepac.bench.results import Row
from adaptivepac.storage.formats import play_table, replays


@dataclass(frozen=True)
class Recording:
    """Given as a player, it stands for its file, and so for the model fitted to it."""

    path: Path
    rows: list[Row] = field(repr=False)
    """One for each step, with the columns of a play table."""
    notices: tuple[str, ...] = ()
    about: Row = field(default_factory=Row)

    def __fspath__(self) -> str:
        return os.fspath(self.path)


def read_play_table(path: str | Path) -> Recording:
    """A CSV file with a row for each step of one player, under our rules or another game's."""
    path = Path(path).expanduser().absolute()
    table = play_table.read_play_table(path)
    return Recording(path, list(map(Row, table.rows)), table.notices)


def read_replay(path: str | Path) -> Recording:
    """A game or a whole arcade run, checked against the rules."""
    path = Path(path).expanduser().absolute()
    replay = replays.read_replay(path)
    replays.verify(replay, path)
    names = ("played", "brain", "player", "challenge", "score", "seed")
    about = Row({name: getattr(replay, name) for name in names})
    about |= {"outcome": replay.outcome, "rules": replay.rules.id, "mazes": replay.mazes}
    return Recording(path, list(map(Row, play_table.rows_of(replay.logs))), about=about)
