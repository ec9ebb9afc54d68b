"""Keeps learning runs on disk as they go, so that they can be taken up after an interruption."""

import time
from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from adaptivepac.bench.identity import identity_of
from adaptivepac.bench.learn import LearningRun, follow
from adaptivepac.bench.parts import Record, Shelf
from adaptivepac.storage.atomic import check_writable
from adaptivepac.storage.formats.brain_file import BrainFile
from adaptivepac.support.stopping import save_on_interrupt

_SECONDS_BETWEEN = 10


def _taken_up(start: LearningRun, record: Record | None) -> LearningRun:
    if record is None:
        return start
    return replace(
        start,
        memory=replace(
            BrainFile.model_validate(record["memory"]).unchecked_memory(), brain=start.memory.brain
        ),
        played=record["played"],
        curve=tuple(record["curve"]),
        games={stage: bytes.fromhex(rows) for stage, rows in record["games"].items()},
        imagined_steps=record["imagined_steps"],
        guesses=tuple(record["guesses"]),
    )


def follow_keeping(
    folder: Path, starts: Sequence[LearningRun], jobs: int, cluster: str | None
) -> Generator[list[LearningRun], None, None]:
    """Like `follow`, from where these runs were last left in `folder`."""
    shelf, names = Shelf(folder, "learn"), [identity_of(start) for start in starts]
    check_writable(shelf.path(names[0]))
    runs = [_taken_up(start, shelf.get(name)) for start, name in zip(starts, names, strict=True)]
    kept, kept_at = list(runs), time.monotonic()

    def keep() -> None:
        for number, run in enumerate(runs):
            if run is not kept[number]:
                shelf.put(names[number], run.as_record() | {"memory": BrainFile.of(run.memory).model_dump()})
                kept[number] = run

    yield runs
    with save_on_interrupt(keep), closing(follow(runs, jobs, cluster)) as stages:
        for runs in stages:
            if time.monotonic() - kept_at > _SECONDS_BETWEEN:
                keep()
                kept_at = time.monotonic()
            yield runs
    keep()
