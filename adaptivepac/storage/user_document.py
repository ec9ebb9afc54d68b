"""A small file of the player's own that must never keep the game from starting."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Generic

from adaptivepac.storage.atomic import locked, reporting_failure, write_json
from adaptivepac.storage.documents import ModelT, read_document, stamp
from adaptivepac.support.errors import BadInputError
from adaptivepac.support.reading import MEGABYTE

VERSION = 1


@dataclass(frozen=True)
class UserDocument(Generic[ModelT]):
    folder: Path
    kind: str
    model: type[ModelT]
    notify: Callable[[str], None]
    limit: int = MEGABYTE

    @property
    def path(self) -> Path:
        return self.folder / f"{self.kind}.json"

    def read(self) -> ModelT:
        """The file's content, or the defaults. A broken file is set aside, with a notice."""
        try:
            if self.path.exists():
                return read_document(self.path, self.model, self.kind, VERSION, self.limit)
        except BadInputError as error:
            self._set_aside(str(error).removeprefix(f"{self.path}: "))
        except OSError as error:
            self.notify(f"Cannot read {self.path}: {error.strerror}.")
        return self.model()

    @contextmanager
    def changing(self) -> Iterator[ModelT]:
        """Reads afresh and writes back under a lock, so that two copies of the game lose nothing."""
        with locked(self.folder):
            content = self.read()
            yield content
            data = stamp(self.kind, VERSION) | content.model_dump(mode="json")
            write_json(self.path, data, keep_previous=False)

    def _set_aside(self, cause: str) -> None:
        names = (self.folder / f"{self.kind}.broken-{number}.json" for number in count(1))
        aside = next(name for name in names if not name.exists())
        try:
            with reporting_failure(self.path):
                self.path.rename(aside)
        except BadInputError:
            self.notify(f"Your {self.kind} file cannot be used: {cause}")
        else:
            self.notify(f"Your {self.kind} file was set aside as {aside.name}: {cause}")
