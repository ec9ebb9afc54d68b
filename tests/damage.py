"""Ways to damage a stored file, for the tests of storage and of the window."""

import errno
import json
import os
from random import Random

from adaptivepac.support import reading
from tools.checks.used_home import OLD_HOME

FILES = sorted(path.relative_to(OLD_HOME) for path in OLD_HOME.rglob("*.json"))
FAULTS = {
    "emptied": "broken",
    "halved": "broken",
    "garbled": "broken",
    "newer": "newer",
    "unreadable": "unreadable",
}


class Damage:
    """Damages a file, and returns what it then holds. `unreadable` lists those that fail to open."""

    def __init__(self, monkeypatch):
        self.unreadable = []
        monkeypatch.setattr(reading, "open", self._open, raising=False)
        monkeypatch.setattr(os, "fsync", lambda _: None)  # no power is cut here, and it is most of the time

    def __call__(self, path, how):
        data, rng = bytearray(path.read_bytes()), Random(path.name)
        if how == "garbled":
            for _ in range(20):
                data[rng.randrange(len(data))] = rng.randrange(256)
        elif how == "newer":
            data = json.dumps(json.loads(data) | {"version": 99, "added": 1}).encode()
        elif how == "unreadable":
            self.unreadable.append(path)
        else:
            data = data[: len(data) // 2 if how == "halved" else 0]
        path.write_bytes(data)
        return bytes(data)

    def _open(self, path, mode):
        if path in self.unreadable:
            raise OSError(errno.EIO, "Input/output error")
        return open(path, mode)
