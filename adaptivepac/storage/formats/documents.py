"""What all stored formats share: a name, a version, upgrades, and validation that fails in one line."""

import json
import os
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any, Generic, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    SerializerFunctionWrapHandler,
    ValidationError,
    model_serializer,
)

from adaptivepac.storage.atomic import read_json, write_atomically
from adaptivepac.support.errors import BadInputError
from adaptivepac.support.reading import MEGABYTE, is_text

_LONGEST_TEXT = 200


def as_text(text: str) -> str:
    """One short line that any font, terminal or file can take."""
    line = " ".join(unicodedata.normalize("NFC", text).split())[:_LONGEST_TEXT]
    return "".join(char if is_text(char) else "?" for char in line)


def _showable(moment: datetime) -> datetime:
    """Some systems cannot turn other years into local time. A time with no zone is taken as UTC."""
    if moment.year not in range(1970, 3000):
        raise ValueError("the year must be from 1970 to 2999")
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


Text = Annotated[str, AfterValidator(as_text)]
Word = Annotated[Text, AfterValidator(str.lower)]
"""A name that the game looks up, in whatever letter case it was typed."""
Count = Annotated[int, Field(ge=0, le=10**15)]
Time = Annotated[datetime, AfterValidator(_showable)]


class Model(BaseModel):
    """A part of a stored file. A key that it does not know is a typing mistake."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, defer_build=True)


ModelT = TypeVar("ModelT", bound=BaseModel)


class Sparse(Model):
    """A part that occurs many times in a file, and so leaves out the keys that have their defaults."""

    @model_serializer(mode="wrap")
    def _without_defaults(self, dump: SerializerFunctionWrapHandler) -> Any:
        fields = type(self).model_fields
        return {key: value for key, value in dump(self).items() if getattr(self, key) != fields[key].default}


Upgrade = Callable[[dict[str, Any]], dict[str, Any]]
"""Turns the keys of one version into those of the next. It must cope with any JSON object."""


class NewerFormatError(BadInputError):
    """The file may be sound, but only a later release can read it."""


@dataclass(frozen=True)
class Format(Generic[ModelT]):
    """One kind of file. `upgrades[0]` takes version 1 to 2, and so on up to today's version."""

    kind: str
    model: type[ModelT]
    upgrades: tuple[Upgrade, ...] = ()
    limit: int = MEGABYTE

    @property
    def version(self) -> int:
        return len(self.upgrades) + 1

    @property
    def stamp(self) -> dict[str, Any]:
        """The keys with which a file of this kind begins."""
        return {"format": f"adaptivepac-{self.kind}", "version": self.version}

    def read(self, path: Path) -> ModelT:
        """An older version is upgraded in memory, and the file stays as it is."""
        return self.load(read_json(path, self.kind, self.limit), path)

    def load(self, document: dict[str, Any], source: Path | str) -> ModelT:
        """Reads what `dump` gave, in this release or an earlier one. `source` names it in errors."""
        version = self._version(document, source)
        data = {key: value for key, value in document.items() if key not in self.stamp}
        for upgrade in self.upgrades[version - 1 :]:
            data = upgrade(data)
        return validated(self.model, data, str(source))

    def dump(self, content: ModelT) -> dict[str, Any]:
        return self.stamp | content.model_dump(mode="json")

    def encode(self, content: ModelT, path: Path | str) -> bytes:
        """Refuses what could not be read back."""
        data = (_lay_out(self.dump(content)) + "\n").encode()
        if len(data) > self.limit:
            raise BadInputError(
                f"Cannot save {path}: a {self.kind} file may be at most {self.limit // MEGABYTE} MB."
            )
        return data

    def write(self, path: Path, content: ModelT) -> None:
        data = self.encode(content, path)
        self.check_replaceable(path)
        write_atomically(path, data)

    def check_replaceable(self, path: Path) -> int | None:
        """Only an empty file or one of this kind may be written over. Returns its version, if any."""
        if not os.path.isfile(path) or not os.path.getsize(path):
            return None
        try:
            return self._version(read_json(path, self.kind, self.limit), path)
        except BadInputError as error:
            raise type(error)(f"Will not write over {error}") from None

    def _version(self, document: dict[str, Any], source: Path | str) -> int:
        expected, found = self.stamp["format"], document.get("version")
        if document.get("format") != expected:
            raise BadInputError(f'{source}: not a {self.kind} file, which has "format": "{expected}".')
        if type(found) is not int or found < 1:
            raise BadInputError(f'{source}: "version" must be a whole number from 1 up, not {found!r:.20}.')
        if found > self.version:
            raise NewerFormatError(
                f"{source}: format version {found!s:.20} is newer than this release reads ({self.version}); "
                "update the game."
            )
        return found


def validated(model: type[ModelT], data: object, source: str) -> ModelT:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise BadInputError(f"{source}: {_first_fault(error)}.") from None
    except NewerFormatError as error:
        raise NewerFormatError(f"{source}: {error}") from None


def _first_fault(error: ValidationError) -> str:
    fault = error.errors(include_input=False, include_url=False)[0]
    place = ".".join(as_text(str(part)[:40]) for part in fault["loc"])
    cause = (
        "unknown key" if fault["type"] == "extra_forbidden" else fault["msg"].removeprefix("Value error, ")
    )
    return f"{place}: {cause}" if place else cause


def _lay_out(value: Any, indent: str = "") -> str:
    """JSON with a line for each key, row or game, but one line for a whole list of numbers."""
    inner = indent + " "
    if isinstance(value, dict) and value:
        lines = (f"{inner}{json.dumps(key)}: {_lay_out(item, inner)}" for key, item in value.items())
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and value and isinstance(value[0], str | dict):
        return "[\n" + ",\n".join(inner + _lay_out(item, inner) for item in value) + f"\n{indent}]"
    return json.dumps(value, separators=(",", ":"), allow_nan=False)
