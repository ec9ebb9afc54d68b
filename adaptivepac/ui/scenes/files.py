"""Asking for a file's name."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from adaptivepac.support.errors import BadInputError
from adaptivepac.ui.scenes.base import Prompt

if TYPE_CHECKING:
    from adaptivepac.ui.app import App


def typed_path(entry: str) -> Path:
    """File managers put quotes around a path that they copy."""
    return Path(os.path.abspath(os.path.expanduser(entry.strip("\"'"))))


def ask_where_to_export(app: "App", suggestion: str, export: Callable[[Path], object]) -> None:
    def accept(entry: str) -> None:
        path = typed_path(entry)
        if os.path.exists(path):
            raise BadInputError(f"{path} exists already. Choose another name.")
        export(path)
        app.notify(f"Exported to {path}")

    app.push(Prompt(app, "Export", "The file to write:", os.path.join("~", suggestion), accept))
