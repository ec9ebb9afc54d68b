"""A long run as independent parts, each kept on disk as it finishes, so that the run can resume."""

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from adaptivepac.bench.pool import Spread
from adaptivepac.storage.atomic import write_atomically
from adaptivepac.support.fingerprint import fingerprint

Record = dict[str, Any]
"""A part's result, as JSON holds it, with the `steps` that it simulated."""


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


def _do(numbered: tuple[int, Part]) -> tuple[int, Record]:
    number, part = numbered
    # Through JSON, so that a fresh record is just like one from the shelf.
    return number, json.loads(json.dumps(part.work(), allow_nan=False))


def complete(
    parts: Sequence[Part], shelf: Shelf, spread: Spread, progress: Callable[[Part, bool], None]
) -> dict[tuple[str | int, ...], Record]:
    """Each part's record by its name. `progress` also hears whether the part came from the shelf."""
    records = [shelf.get(part.name) if part.kept else None for part in parts]
    for part, record in zip(parts, records, strict=True):
        if record is not None:
            progress(part, True)
    for number, record in spread(_do, [(at, part) for at, part in enumerate(parts) if records[at] is None]):
        records[number] = record
        if parts[number].kept:
            shelf.put(parts[number].name, record)
        progress(parts[number], False)
    return {part.name: record for part, record in zip(parts, records, strict=True) if record is not None}
