"""Recorded play, from a replay or a play table."""

from pathlib import Path

from adaptivepac.measures.trace import Trace, trace_of
from adaptivepac.storage.formats.play_table import read_play_table
from adaptivepac.storage.formats.replays import read_replay, verify


def read_traces(path: Path) -> tuple[Trace, ...]:
    """A file that ends in .json is a replay, and any other a play table."""
    if path.suffix.lower() != ".json":
        return read_play_table(path).traces
    replay = read_replay(path)
    verify(replay, path)
    return tuple(trace_of(log) for log in replay.logs if log.steps)
