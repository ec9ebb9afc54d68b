"""A long run as independent parts, each kept on disk as it finishes, so that the run can resume."""

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from adaptivepac.bench.arguments import Progress
from adaptivepac.bench.pool import Spread, attempts
from adaptivepac.storage.atomic import write_atomically
from adaptivepac.support.errors import AdaptivePacError
from adaptivepac.support.fingerprint import fingerprint

Record = dict[str, Any]
"""A part's result, as JSON holds it."""


@dataclass(frozen=True)
class Part:
    name: tuple[str | int, ...]
    work: Callable[[], Record]
    kept: bool = True
    """False where the result depends on somebody's code, which may since have changed."""


def digest(*things: object) -> str:
    return hashlib.sha256(repr(things).encode()).hexdigest()[:20]


class Shelf:
    """Finished work in a folder. Work done on other terms, or by another build, is never taken for it."""

    def __init__(self, folder: Path, terms: object) -> None:
        self._folder, self._terms = folder, (fingerprint(), terms)

    def path(self, name: object) -> Path:
        return self._folder / f"{digest(self._terms, name)}.json"

    def get(self, name: object) -> Record | None:
        """None also for a damaged file: the work is then done again."""
        try:
            stored = json.loads(self.path(name).read_bytes())
            record = dict(stored["record"])
            return record if stored["checksum"] == digest(json.dumps(record)) else None
        except (OSError, ValueError, KeyError, TypeError, RecursionError):
            return None

    def put(self, name: object, record: Record) -> None:
        stored = {"name": name, "checksum": digest(json.dumps(record)), "record": record}
        write_atomically(self.path(name), json.dumps(stored))


def _do(part: Part) -> Record:
    """The record goes through JSON, so that a fresh one is just like one from the shelf."""
    return dict(json.loads(json.dumps(part.work(), allow_nan=False)))


def complete(
    parts: Sequence[Part],
    shelf: Shelf | None,
    spread: Spread,
    progress: Progress,
    failed: Callable[[AdaptivePacError], Record] | None = None,
) -> tuple[dict[tuple[str | int, ...], Record], int]:
    """Each part's record by its name, and how many came from the shelf.

    `failed` gives the record of a part that fails, which is never kept. Without it, the error is raised.
    """
    named = {part.name: part for part in parts}
    records = {name: kept for name in named if shelf and named[name].kept and (kept := shelf.get(name))}
    resumed = len(records)
    progress(resumed, len(named))
    for name, record in attempts(spread, _do, {name: named[name] for name in named if name not in records}):
        if isinstance(record, AdaptivePacError):
            if failed is None:
                raise record
            record = failed(record)
        elif shelf and named[name].kept:
            shelf.put(name, record)
        records[name] = record
        progress(len(records), len(named))
    return {name: records[name] for name in named}, resumed
