"""A folder of results, in which a command replaces only the files that it wrote there itself."""

import hashlib
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from adaptivepac.storage.atomic import check_writable, reporting_failure, write_atomically
from adaptivepac.support.errors import BadInputError


def _entry(name: str, content: str | bytes) -> str:
    return f"{hashlib.sha256(content.encode() if isinstance(content, str) else content).hexdigest()} {name}"


class OutFolder:
    """A hidden file lists what was written, with checksums, so a file that somebody edited is safe too.

    `kind` tells commands apart. `names` are checked at once, so that no long work precedes a refusal.
    """

    def __init__(self, path: Path, kind: str, *names: str) -> None:
        self._path, self._list = path, path / f".adaptivepac-{kind}"
        check_writable(self._list)
        self._own_entries(names)

    def write(self, contents: Mapping[str, str | bytes]) -> None:
        """Also removes what an earlier call wrote, and this one does not."""
        old, new = self._own_entries(contents), [_entry(*item) for item in contents.items()]
        write_atomically(self._list, "\n".join([*old.values(), *new]))  # either may be there after a crash
        for name, content in contents.items():
            write_atomically(self._path / name, content)
        with reporting_failure(self._path):
            for name in old.keys() - contents.keys():
                (self._path / name).unlink()
        write_atomically(self._list, "\n".join(new))

    def _own_entries(self, wanted: Iterable[str]) -> dict[str, str]:
        """The listed files that are as they were written. Refuses if a wanted name is any other file's."""
        own = {}
        listed = self._list.read_text("utf-8", "replace").splitlines() if self._list.is_file() else []
        for entry in listed:
            path = self._path / (name := entry.partition(" ")[2])
            with suppress(OSError, ValueError):
                inside = path.is_file() and path.parent.resolve().is_relative_to(self._path.resolve())
                if inside and _entry(name, path.read_bytes()) == entry:
                    own[name] = entry
        for name in wanted:
            if name not in own and os.path.lexists(self._path / name):
                raise BadInputError(
                    f"Will not write over {self._path / name}: it is not as this command wrote it. "
                    "Move it, or choose another folder."
                )
        return own
