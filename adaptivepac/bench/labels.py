"""Short names for brains, players and mazes in a table."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path, PureWindowsPath

from adaptivepac.support.arguments import split_arguments, with_arguments
from adaptivepac.support.plugins import file_and_class, names_code


def short_label(choice: object) -> str:
    """Without the folders of a path, or the file of a class."""
    if not isinstance(choice, str):
        return getattr(choice, "__name__", type(choice).__name__)
    name, arguments = split_arguments(choice) if choice.endswith(")") else (choice, {})
    short = PureWindowsPath(name).name or name
    return with_arguments(short.rpartition(":")[2] if names_code(short) else short, arguments)


def file_of(choice: object) -> str | None:
    """The file of a plug-in, a recording or a maze that was given as a path."""
    if isinstance(choice, str) and ".py:" in choice.lower():
        return file_and_class(choice)[0]
    return str(choice) if isinstance(choice, str | Path) and Path(choice).suffix else None


def distinct(labels: Sequence[str], files: Sequence[str | None]) -> list[str]:
    """Namesakes are told apart by as much of their paths as it takes. Only true twins get a number."""
    paths = [Path(file).absolute().parts if file else () for file in files]
    seen: Counter[str] = Counter()
    names = []
    for label, path in zip(labels, paths, strict=True):
        others = {other for name, other in zip(labels, paths, strict=True) if name == label} - {path}
        if path and others:
            depth = next((n for n in range(1, len(path)) if all(path[-n:] != o[-n:] for o in others)), 0)
            tail = Path(*path[-depth:]).as_posix()
            label = tail if label == path[-1] else f"{tail}:{label}"
        seen[label] += 1
        names.append(label if seen[label] == 1 else f"{label} #{seen[label]}")
    return names
