"""A file of settings, which must never keep the game from starting, nor be lost to a fault."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from adaptivepac.storage.atomic import locked, reporting_failure, write_atomically
from adaptivepac.storage.formats.settings import SETTINGS_FORMAT, Settings
from adaptivepac.storage.troubles import Reporter, Trouble, put_aside
from adaptivepac.support.errors import AdaptivePacError, BadInputError
from adaptivepac.support.reading import NoSuchFileError


def read(path: Path, report: Reporter) -> Settings:
    """A file that cannot be used is reported, and gives the defaults."""
    found = _look(path)
    if isinstance(found, Settings):
        return found
    report(found)
    return Settings()


def change(path: Path, changes: Mapping[str, Any]) -> None:
    """Writes only these, and so leaves alone what another window has changed."""
    with locked(path.parent):
        found = _look(path)
        if isinstance(found, Trouble):
            if found.fault != "broken":
                raise AdaptivePacError(found.message)
            put_aside(path, found.fault)
            found = Settings()
        if version := SETTINGS_FORMAT.check_replaceable(path):
            # The file of an older release is kept for good, so that the user can go back to that release.
            old = path.with_suffix(f".json.v{version}")
            is_first_change = version < SETTINGS_FORMAT.version and not old.exists()
            with reporting_failure(path):
                write_atomically(old if is_first_change else _earlier(path), path.read_bytes())
        SETTINGS_FORMAT.write(path, found.model_copy(update=changes))


def _earlier(path: Path) -> Path:
    return path.with_suffix(".json.bak")


def _restore(trouble: Trouble, earlier: Settings) -> None:
    put_aside(trouble.path, trouble.fault)
    SETTINGS_FORMAT.write(trouble.path, earlier)


def _look(path: Path) -> Settings | Trouble:
    try:
        return SETTINGS_FORMAT.read(path)
    except NoSuchFileError:
        return Settings()
    except BadInputError as error:
        trouble = Trouble.of("settings", path, error)
    if trouble.fault == "unreadable":
        return trouble
    with suppress(BadInputError):
        trouble = replace(trouble, restore=partial(_restore, trouble, SETTINGS_FORMAT.read(_earlier(path))))
    return replace(trouble, set_aside=partial(put_aside, path, trouble.fault))
