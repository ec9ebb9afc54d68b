"""Where shipped files and the user's own files live."""

import os
from collections.abc import Callable
from pathlib import Path

import platformdirs

_APP = "adaptivepac"
_PACKAGE = Path(__file__).parents[1]
# Reads as empty, and cannot be written to.
NOWHERE = Path(os.devnull, "no home folder")


def _shipped(folder: str) -> Path:
    """Inside the package in a wheel, beside it in a checkout."""
    inside = _PACKAGE / folder
    return inside if inside.is_dir() else _PACKAGE.parent / folder


def assets_dir() -> Path:
    return _shipped("assets")


def saves_dir() -> Path:
    return _shipped("saves")


def _named_by(variable: str) -> Path | None:
    folder = os.environ.get(variable)
    return Path(os.path.expanduser(folder)) if folder else None


def _user_folder(find: Callable[..., Path], in_home: str = "") -> Path:
    if home := _named_by("ADAPTIVEPAC_HOME"):
        return home / in_home
    try:
        return find(_APP, appauthor=False)
    except RuntimeError:
        return NOWHERE


def data_dir() -> Path:
    return _user_folder(platformdirs.user_data_path)


def config_dir() -> Path:
    return _user_folder(platformdirs.user_config_path)


def cache_dir() -> Path:
    """Compiled code. ADAPTIVEPAC_CACHE lets several homes share it."""
    return _named_by("ADAPTIVEPAC_CACHE") or _user_folder(platformdirs.user_cache_path, "cache")
