"""A file of the player's own that must never keep the game from starting, nor be lost to a fault."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Generic, TypeVar

from adaptivepac.storage.atomic import locked, remove
from adaptivepac.storage.formats.documents import Format, ModelT
from adaptivepac.storage.troubles import Report, Trouble, put_aside
from adaptivepac.support.errors import AdaptivePacError, BadInputError
from adaptivepac.support.reading import NoSuchFileError

_Result = TypeVar("_Result")


class UserDocument(Generic[ModelT]):
    """Reading never raises. Writing raises unless it is certain that nothing is lost by it."""

    def __init__(self, folder: Path, format: Format[ModelT], report: Report, what: str = "") -> None:
        self.folder, self.format = folder, format
        self.path = folder / f"{format.kind}.json"
        self._report, self._what = report, what or format.kind
        self._unsaved: list[Callable[[ModelT], object]] = []
        self._went_without = False

    def stored(self) -> ModelT | None:
        """What the file holds, or None if there is none that can be used."""
        found = self._look()
        self._went_without = isinstance(found, Trouble)
        return None if isinstance(found, Trouble) else found

    def read(self) -> ModelT:
        """What the file holds, or the defaults, with any changes that could not be saved yet."""
        return self._with_unsaved(self.stored())

    @contextmanager
    def changing(self) -> Iterator[ModelT]:
        """Reads afresh and writes back under a lock, so that two copies of the game lose nothing."""
        with locked(self.folder):
            content = self._with_unsaved(self._make_way())
            yield content
            self.format.write(self.path, content)
        self._unsaved.clear()

    def change(self, alter: Callable[[ModelT], _Result]) -> _Result:
        """Like `changing`. If it cannot be saved now, it raises, but the next change saves this one too."""
        try:
            with self.changing() as content:
                return alter(content)
        except AdaptivePacError:
            self._unsaved.append(alter)
            raise

    def replace(self, content: ModelT) -> None:
        """Refuses if the file failed at the last look and is sound now: `content` was made without it."""
        with locked(self.folder):
            if self._make_way() is not None and self._went_without:
                raise AdaptivePacError(
                    f"Your {self._what} could not be read earlier, so {self.path.name} stays as it is."
                )
            self.format.write(self.path, content)
            self._went_without = False

    def remove(self) -> None:
        """Removes a sound file and its previous copy. One that failed at the last look is kept."""
        with locked(self.folder):
            if not self._went_without and self._make_way() is not None:
                remove(self.path)

    def _look(self) -> ModelT | Trouble | None:
        try:
            return self.format.read(self.path)
        except NoSuchFileError:
            return None
        except BadInputError as error:
            trouble = Trouble.of(self._what, self.path, error, self.format.read)
            self._report(trouble)
            return trouble

    def _make_way(self) -> ModelT | None:
        """A broken file is set aside. One that may well be sound is left in place, and stops the write."""
        found = self._look()
        if not isinstance(found, Trouble):
            return found
        if found.fault != "broken":
            raise AdaptivePacError(found.message)
        put_aside(self.path, found.fault)
        return None

    def _with_unsaved(self, stored: ModelT | None) -> ModelT:
        content = self.format.model() if stored is None else stored
        for alter in self._unsaved:
            alter(content)
        return content
