"""What all stored formats share: a name, a version, and validation that fails in one line."""

import unicodedata
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationError

from adaptivepac.storage.atomic import read_json
from adaptivepac.support.errors import BadInputError
from adaptivepac.support.reading import MEGABYTE, is_text

_LONGEST_TEXT = 200


def as_text(text: str) -> str:
    """One short line that any font, terminal or file can take."""
    line = " ".join(unicodedata.normalize("NFC", text).split())[:_LONGEST_TEXT]
    return "".join(char if is_text(char) else "?" for char in line)


Text = Annotated[str, AfterValidator(as_text)]


class Model(BaseModel):
    """A part of a stored file. A key that it does not know is a typing mistake."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, defer_build=True)


ModelT = TypeVar("ModelT", bound=BaseModel)


def stamp(kind: str, version: int) -> dict[str, Any]:
    """The keys with which a file of this kind begins."""
    return {"format": f"adaptivepac-{kind}", "version": version}


def read_document(path: Path, model: type[ModelT], kind: str, version: int, limit: int = MEGABYTE) -> ModelT:
    """Checks the file's stamp, then validates the rest of it as `model`."""
    data = read_json(path, kind, limit)
    expected = stamp(kind, version)["format"]
    if data.pop("format", None) != expected:
        raise BadInputError(f'{path}: not a {kind} file, which has "format": "{expected}".')
    found = data.pop("version", None)
    if type(found) is not int or found < 1:
        raise BadInputError(f'{path}: "version" must be a whole number from 1 up, not {found!r:.20}.')
    if found > version:
        raise BadInputError(
            f"{path}: format version {found} is newer than this release reads ({version}); update the game."
        )
    return validated(model, data, str(path))


def validated(model: type[ModelT], data: object, source: str) -> ModelT:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise BadInputError(f"{source}: {_first_fault(error)}.") from None


def _first_fault(error: ValidationError) -> str:
    fault = error.errors(include_input=False, include_url=False)[0]
    place = ".".join(as_text(str(part)[:40]) for part in fault["loc"])
    cause = (
        "unknown key" if fault["type"] == "extra_forbidden" else fault["msg"].removeprefix("Value error, ")
    )
    return f"{place}: {cause}" if place else cause
