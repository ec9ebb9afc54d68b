"""The ghosts of an experiment, from a name, a file or an instance."""

import copy
import inspect
import os
from contextlib import suppress
from dataclasses import dataclass, replace
from importlib.metadata import entry_points
from pathlib import Path

import numpy as np

from adaptivepac.bench.arguments import ArgumentError
from adaptivepac.bench.matchup import Matchup
from adaptivepac.brains.contract import Brain, arguments_of
from adaptivepac.brains.registry import BUILT_IN, GROUP
from adaptivepac.brains.role_model import role_model_games
from adaptivepac.learning.memory import TeamMemory, checked_state, new_memory, team_of
from adaptivepac.storage.brain_choice import open_brain, saved_file
from adaptivepac.support.arguments import split_arguments, with_arguments
from adaptivepac.support.blame import blaming
from adaptivepac.support.errors import BadInputError
from adaptivepac.support.fingerprint import is_ours


@dataclass(frozen=True)
class Entrant:
    brain: Brain
    memory: TeamMemory


BrainChoice = str | Path | Brain | type[Brain] | Entrant
CodeChoice = str | Brain | type[Brain] | None
"""The code of a save that was not made by an installed brain."""


def open_entrant(choice: BrainChoice, seed: int, code: CodeChoice = None) -> Entrant:
    """A save goes on where it was, and any other brain starts afresh from `seed`."""
    if isinstance(choice, str | Path):
        return Entrant(*open_brain(choice, seed, code if isinstance(code, str | None) else _named(code)))
    if code is not None:
        raise ArgumentError("`code` goes with a saved brain, not with a class or an instance.")
    if isinstance(choice, Entrant):
        return Entrant(choice.brain, choice.memory)
    brain = _named(choice)
    return Entrant(brain, new_memory(brain, seed))


def is_saved(choice: BrainChoice) -> bool:
    """Whether the choice brings a memory of its own."""
    return isinstance(choice, Entrant) or (isinstance(choice, str | Path) and saved_file(choice) is not None)


def label_of(choice: BrainChoice) -> str:
    """The choice as it was given, or what a class or an instance would be called."""
    if isinstance(choice, str | Path):
        return os.fspath(choice)
    return (choice.brain if isinstance(choice, Entrant) else _named(choice)).name


def source_of(choice: Brain | type[Brain] | Entrant) -> str | None:
    """The file in which somebody's class is written, if it has one."""
    brain = choice.brain if isinstance(choice, Entrant) else choice
    with suppress(OSError, TypeError):
        file = inspect.getsourcefile(brain if isinstance(brain, type) else type(brain))
        return file if file and not is_ours(file) else None
    return None


def _named(given: Brain | type[Brain]) -> Brain:
    """A copy that bears the name under which a save of it is stored."""
    if isinstance(given, type) and issubclass(given, Brain):
        with blaming(f"The brain {given.__name__}"):
            given = given()
    if not isinstance(given, Brain):
        raise ArgumentError(f"`brain` must be a name, a file or an adaptivepac.Brain, not {given!r:.60}.")
    kind, brain = type(given), copy.copy(given)
    installed = {entry.value: entry.name.lower() for entry in entry_points(group=GROUP)}
    installed |= {value: name for name, value in BUILT_IN.items()}
    name = installed.get(f"{kind.__module__}:{kind.__qualname__}")
    if name is None:
        name = f"{Path(source_of(given) or 'notebook').stem}.py:{kind.__name__}"
    brain.name = with_arguments(name, arguments_of(given))
    try:
        split_arguments(brain.name)
    except BadInputError:  # arguments that are not plain values cannot be written down
        brain.name = f"{name.rpartition('.py:')[0] or 'notebook'}.py:{kind.__name__}"
    return brain


def taking_after(entrant: Entrant, role_model: Entrant, matchup: Matchup, seed: int) -> Entrant:
    """The same brain, started from a recording of the role model under the experiment's own conditions."""
    brain = entrant.brain
    if type(brain).start_from is Brain.start_from:
        raise ArgumentError("`role_model` needs a brain that can start from one, such as imitation.")
    team = team_of(role_model.brain, role_model.memory, matchup.conditions())
    recording = role_model_games(matchup.arena(), team, seed)
    with blaming(brain.culprit):
        state = brain.start_from(recording, np.random.default_rng(seed))
    return replace(entrant, memory=TeamMemory(brain.name, checked_state(brain, state)))
