"""Who takes part in a comparison: folders opened out, each brain checked, and a short label for each."""

import ast
import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from adaptivepac.bench.arguments import ArgumentError, Notify
from adaptivepac.bench.compare.trials import verdict_on
from adaptivepac.bench.entrant import BrainChoice, Entrant, label_of, open_entrant, source_of
from adaptivepac.bench.labels import distinct, file_of, short_label
from adaptivepac.bench.matchup import PlayerChoice
from adaptivepac.bench.pool import Spread, attempts
from adaptivepac.brains.contract import Brain
from adaptivepac.brains.registry import brain_names
from adaptivepac.players.registry import is_player_name
from adaptivepac.storage.brain_choice import saved_file
from adaptivepac.storage.formats.brain_file import read_brain_file
from adaptivepac.support.blame import blaming
from adaptivepac.support.errors import AdaptivePacError, BadInputError, PluginError, WorkerDiedError
from adaptivepac.support.plugins import absolute, load_class, names_code
from adaptivepac.support.reading import MEGABYTE, read_text


@dataclass(frozen=True)
class Contender:
    choice: BrainChoice
    label: str
    file: str | None
    verdict: str | AdaptivePacError
    """The contract's verdict, or why the brain cannot play at all."""
    starts: tuple[Entrant, ...]
    """One for each run, unless it cannot play."""


def contenders(
    choices: Sequence[BrainChoice], seeds: Sequence[int], codes: Sequence[str], spread: Spread, notify: Notify
) -> list[Contender]:
    """A mistyped name is refused. Code that fails, or a bad file in a folder, only marks its own rows.

    This process loads a plug-in only after a worker has survived it.
    """
    members = [member for choice in choices for member in _members(choice, spread, notify)]
    chosen, files = [choice for choice, _ in members], [_file(choice) for choice, _ in members]
    own_codes = [_code_of(choice, codes) for choice in chosen]
    if unused := set(codes) - set(own_codes):
        raise ArgumentError(f"`code` {min(unused)} is not the code of any saved brain here.")
    verdicts: dict[int, str | AdaptivePacError] = {at: one[1] for at, one in enumerate(members) if one[1]}
    entries = {at: (_portable(one), own_codes[at]) for at, one in enumerate(chosen) if at not in verdicts}
    for at, verdict in attempts(spread, verdict_on, entries):
        if not isinstance(verdict, str | PluginError | WorkerDiedError) and chosen[at] in choices:
            raise verdict
        verdicts[at] = verdict
    labels = [short_label(one if isinstance(one, type) else label_of(one)) for one in chosen]
    lineup = []
    for at, label in enumerate(distinct(labels, files)):
        own_seeds = seeds if isinstance(verdicts[at], str) else ()
        starts = tuple(open_entrant(chosen[at], seed, own_codes[at]) for seed in own_seeds)
        lineup.append(Contender(chosen[at], label, files[at], verdicts[at], starts))
    return lineup


def players_among(choices: Sequence[PlayerChoice]) -> list[PlayerChoice]:
    """A folder stands for the play tables in it."""
    players: list[PlayerChoice] = []
    for choice in choices:
        if not (isinstance(choice, str | Path) and os.path.isdir(choice) and not is_player_name(str(choice))):
            players.append(choice)
        elif tables := _listed(Path(choice), ".csv"):
            players += tables
        else:
            raise BadInputError(f"{choice} holds no play table, whose name would end in .csv.")
    return players


def _listed(folder: Path, *endings: str) -> list[Path]:
    return sorted(
        path for path in folder.iterdir() if path.suffix.lower() in endings and path.name[0] not in "._"
    )


def _members(
    choice: BrainChoice, spread: Spread, notify: Notify
) -> Iterable[tuple[BrainChoice, AdaptivePacError | None]]:
    """The brains that a folder or a bare .py file stands for, and the files that cannot be loaded."""
    if not isinstance(choice, str | Path) or (isinstance(choice, str) and choice.lower() in brain_names()):
        return [(choice, None)]
    if os.path.isdir(choice):
        files = _listed(Path(choice), ".json", ".py")
    elif str(choice).lower().endswith(".py") and os.path.isfile(choice):
        files = [Path(choice)]
    else:
        return [(choice, None)]
    sources = {file: file.absolute() for file in files if file.suffix.lower() == ".py"}
    classes = dict(attempts(spread, _brain_classes, sources))
    members: list[tuple[BrainChoice, AdaptivePacError | None]] = []
    for file in files:
        found = classes.get(file)
        if isinstance(found, list):
            members += [(f"{file}:{name}", None) for name in found]
        else:
            members.append((file, found))
    if not members:
        raise BadInputError(
            f"{choice} holds no brain: no .json save, and no subclass of Brain in a .py file."
        )
    for file in sources:
        if not classes[file]:
            notify(f"{file} gets no row: it defines no subclass of Brain.")
    return members


def _brain_classes(file: Path) -> list[str]:
    with blaming(f"Loading {file.name}"):
        statements = ast.parse(read_text(file, "Python", 10 * MEGABYTE), file.name).body
    names = dict.fromkeys(one.name for one in statements if isinstance(one, ast.ClassDef))
    return [one for one in names if one[0] != "_" and issubclass(load_class(f"{file}:{one}", "brain"), Brain)]


def _file(choice: BrainChoice) -> str | None:
    """Refuses an unknown name, before any plug-in has been tried."""
    if not isinstance(choice, str | Path):
        return source_of(choice)
    saved = saved_file(choice)
    return str(saved) if saved else file_of(choice) if names_code(str(choice)) else None


def _portable(choice: BrainChoice) -> BrainChoice:
    """The same brain, for a worker that has another folder or home."""
    if not isinstance(choice, str | Path):
        return choice
    return saved.absolute() if (saved := saved_file(choice)) else absolute(str(choice))


def _code_of(choice: BrainChoice, codes: Sequence[str]) -> str | None:
    """Among `codes`, the one that this save names as its maker."""
    if codes and isinstance(choice, str | Path) and (path := saved_file(choice)):
        with suppress(BadInputError):  # opening it will name the fault
            maker = read_brain_file(path).brain.partition("(")[0]
            return next((one for one in codes if PureWindowsPath(one).name.partition("(")[0] == maker), None)
    return None
