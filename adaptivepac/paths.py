"""Where shipped files and the user's own files live."""

import os
from pathlib import Path

import platformdirs

_APP = "adaptivepac"
_PACKAGE = Path(__file__).parent


def _shipped(folder: str) -> Path:
    """Inside the package in a wheel, beside it in a checkout."""
    inside = _PACKAGE / folder
    return inside if inside.is_dir() else _PACKAGE.parent / folder


def assets_dir() -> Path:
    return _shipped("assets")


def saves_dir() -> Path:
    return _shipped("saves")


def _home() -> Path | None:
    home = os.environ.get("ADAPTIVEPAC_HOME")
    return Path(home) if home else None


def data_dir() -> Path:
    return _home() or platformdirs.user_data_path(_APP, appauthor=False)


def config_dir() -> Path:
    return _home() or platformdirs.user_config_path(_APP, appauthor=False)


def cache_dir() -> Path:
    """Compiled code. ADAPTIVEPAC_CACHE lets several homes share it."""
    if cache := os.environ.get("ADAPTIVEPAC_CACHE"):
        return Path(cache)
    home = _home()
    return home / "cache" if home else platformdirs.user_cache_path(_APP, appauthor=False)
