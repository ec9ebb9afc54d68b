"""Tells our code from other people's, and one build from another, so that their results are never mixed."""

import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from adaptivepac.support.paths import assets_dir, saves_dir

PACKAGE = Path(__file__).parents[1]
_NO_BEARING = ("cli", "ui")


def is_ours(file: str) -> bool:
    return Path(file).is_relative_to(PACKAGE)


def digest_of(files: Iterable[Path]) -> str:
    """A hash of the files' contents alone: line ends and the order of paths differ between systems."""
    contents = sorted(file.read_bytes().replace(b"\r\n", b"\n") for file in files)
    return hashlib.sha256(b"\0".join(contents)).hexdigest()[:16]


@cache
def fingerprint() -> str:
    """A hash of the code and the shipped data that a result can depend on."""
    code = [path for path in PACKAGE.rglob("*.py") if path.relative_to(PACKAGE).parts[0] not in _NO_BEARING]
    return digest_of([*code, *saves_dir().rglob("*.json"), *(assets_dir() / "mazes").glob("*.txt")])
