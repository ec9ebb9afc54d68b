"""Who takes part in a comparison: folders opened out, and a short label for each."""

import ast
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from adaptivepac.bench.arguments import ArgumentError
from adaptivepac.bench.entrant import BrainChoice, Entrant, label_of, open_entrant
from adaptivepac.bench.labels import distinct, short_label
from adaptivepac.bench.matchup import PlayerChoice
from adaptivepac.brains.contract import Brain
from adaptivepac.brains.registry import brain_names
from adaptivepac.players.registry import HELD_OUT, PLAYERS
from adaptivepac.storage.brain_choice import saved_file
from adaptivepac.storage.formats.brain_file import read_brain_file
from adaptivepac.support.blame import blaming
from adaptivepac.support.errors import AdaptivePacError, BadInputError, PluginError
from adaptivepac.support.plugins import load_class
from adaptivepac.support.reading import MEGABYTE, read_text


@dataclass(frozen=True)
class Contender:
    label: str
    starts: tuple[Entrant, ...] = ()
    """One for each run."""
    failure: AdaptivePacError | None = None
    """Why there are none."""


def contenders(choices: Sequence[BrainChoice], seeds: Sequence[int], codes: Sequence[str]) -> list[Contender]:
    """A mistyped name is refused. Code that fails, or a bad file in a folder, only marks its own rows."""
    found: list[Contender] = []
    unused = set(codes)

    def add(choice: BrainChoice, forgiven: type[AdaptivePacError]) -> None:
        label = choice.__name__ if isinstance(choice, type) else short_label(label_of(choice))
        try:
            code = _code_of(choice, codes)
            unused.discard(code or "")
            found.append(Contender(label, tuple(open_entrant(choice, seed, code) for seed in seeds)))
        except forgiven as failure:
            found.append(Contender(label, failure=failure))

    for choice in choices:
        files = _files(choice)
        if files is None:
            add(choice, PluginError)
            continue
        before = len(found)
        for file in files:
            try:
                for member in list(_brains_in(file)):
                    add(member, BadInputError)
            except BadInputError as failure:
                found.append(Contender(file.name, failure=failure))
        if len(found) == before:
            raise BadInputError(
                f"{choice} holds no brain: no .json save, and no subclass of Brain in a .py file."
            )
    if unused:
        raise ArgumentError(f"`code` {min(unused)} is not the code of any saved brain here.")
    labels = distinct(one.label for one in found)
    return [Contender(label, one.starts, one.failure) for label, one in zip(labels, found, strict=True)]


def players_among(choices: Sequence[PlayerChoice]) -> list[PlayerChoice]:
    """A folder stands for the play tables in it."""
    players: list[PlayerChoice] = []
    for choice in choices:
        if not (isinstance(choice, str | Path) and _is_folder(choice, PLAYERS | HELD_OUT)):
            players.append(choice)
        elif tables := _listed(Path(choice), ".csv"):
            players += tables
        else:
            raise BadInputError(f"{choice} holds no play table, whose name would end in .csv.")
    return players


def _is_folder(choice: str | Path, names: Iterable[str]) -> bool:
    """Names come before paths."""
    return os.path.isdir(choice) and not (isinstance(choice, str) and choice.lower() in names)


def _listed(folder: Path, *endings: str) -> list[Path]:
    return sorted(
        path for path in folder.iterdir() if path.suffix.lower() in endings and path.name[0] not in "._"
    )


def _files(choice: BrainChoice) -> list[Path] | None:
    """Of a folder, or of a .py file that is named without a class. None for a single brain."""
    if not isinstance(choice, str | Path):
        return None
    if _is_folder(choice, brain_names()):
        return _listed(Path(choice), ".json", ".py")
    return [Path(choice)] if Path(choice).suffix.lower() == ".py" and os.path.isfile(choice) else None


def _brains_in(file: Path) -> Iterator[BrainChoice]:
    if file.suffix.lower() == ".json":
        yield file
        return
    with blaming(f"Loading {file.name}"):
        statements = ast.parse(read_text(file, "Python", 10 * MEGABYTE), file.name).body
    for name in (one.name for one in statements if isinstance(one, ast.ClassDef) and one.name[0] != "_"):
        if issubclass(load_class(f"{file}:{name}", "brain"), Brain):
            yield f"{file}:{name}"


def _code_of(choice: BrainChoice, codes: Sequence[str]) -> str | None:
    """Among `codes`, the one that this save names as its maker."""
    if not (codes and isinstance(choice, str | Path) and (path := saved_file(choice))):
        return None
    maker = read_brain_file(path).brain.partition("(")[0]
    return next((code for code in codes if PureWindowsPath(code).name.partition("(")[0] == maker), None)
