"""Tells one build of the program from another, so that results of two are never mixed."""

import hashlib
from functools import cache
from pathlib import Path

from adaptivepac.support.paths import assets_dir, saves_dir

_PACKAGE = Path(__file__).parent.parent
_NO_BEARING = ("cli", "ui")


@cache
def fingerprint() -> str:
    """Of the code and the shipped data that a result can depend on."""
    code = [path for path in _PACKAGE.rglob("*.py") if path.relative_to(_PACKAGE).parts[0] not in _NO_BEARING]
    data = [*saves_dir().rglob("*.json"), *(assets_dir() / "mazes").glob("*.txt")]
    # Line ends and the order of paths differ between systems.
    contents = sorted(path.read_bytes().replace(b"\r\n", b"\n") for path in (*code, *data))
    return hashlib.sha256(b"\0".join(contents)).hexdigest()[:16]
