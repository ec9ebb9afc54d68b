"""Short names for brains, players and mazes in a table."""

from collections import Counter
from collections.abc import Iterable
from pathlib import PureWindowsPath

from adaptivepac.support.arguments import split_arguments, with_arguments
from adaptivepac.support.plugins import names_code


def short_label(label: str) -> str:
    """Without the folders of a path, or the file of a class."""
    name, arguments = split_arguments(label) if label.endswith(")") else (label, {})
    short = PureWindowsPath(name).name or name
    return with_arguments(short.rpartition(":")[2] if names_code(short) else short, arguments)


def distinct(labels: Iterable[str]) -> list[str]:
    """Namesakes get a number from the second on."""
    seen: Counter[str] = Counter()
    numbered = []
    for label in labels:
        seen[label] += 1
        numbered.append(label if seen[label] == 1 else f"{label} #{seen[label]}")
    return numbered
