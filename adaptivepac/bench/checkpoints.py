"""Keeps learning runs on disk as they go, so that they can be taken up after an interruption."""

import time
from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from adaptivepac.bench.learn import Run, follow
from adaptivepac.bench.parts import Record, Shelf, digest
from adaptivepac.storage.brain_file import BrainFile
from adaptivepac.support.plugins import names_code

_SECONDS_BETWEEN = 10


def _name(start: Run) -> str:
    """All that decides a run, down to the source of a brain or player from a file."""
    schedule = start.schedule
    actors = start.memory.brain, schedule.matchup.player, schedule.then.player if schedule.then else ""
    sources = [Path(name.rpartition(":")[0]).read_bytes() for name in actors if names_code(name)]
    return digest(schedule, start.seed, actors, sources, BrainFile.of(start.memory).checksum)


def _record(run: Run) -> Record:
    return {"played": run.played, "curve": run.curve, "mind": BrainFile.of(run.memory).model_dump()}


def _taken_up(start: Run, record: Record | None) -> Run:
    if record is None:
        return start
    memory = replace(BrainFile.model_validate(record["mind"]).unchecked_memory(), brain=start.memory.brain)
    return replace(start, memory=memory, played=record["played"], curve=tuple(record["curve"]))


def follow_keeping(
    folder: Path, starts: Sequence[Run], jobs: int, cluster: str | None
) -> Generator[list[Run], None, None]:
    """Like `follow`, from where these runs were last left in `folder`."""
    shelf, names = Shelf(folder, "learn"), [_name(start) for start in starts]
    runs = [_taken_up(start, shelf.get(name)) for start, name in zip(starts, names, strict=True)]
    kept, kept_at = list(runs), time.monotonic()

    def keep() -> None:
        for number, run in enumerate(runs):
            if run is not kept[number]:
                shelf.put(names[number], _record(run))
                kept[number] = run

    yield runs
    try:
        with closing(follow(runs, jobs, cluster)) as stages:
            for runs in stages:
                if time.monotonic() - kept_at > _SECONDS_BETWEEN:
                    keep()
                    kept_at = time.monotonic()
                yield runs
    finally:
        keep()
