"""Joins a stored memory to its brain's code, which must be installed or named by the user."""

from dataclasses import replace
from pathlib import Path

from adaptivepac.brains.contract import Brain
from adaptivepac.brains.registry import brain_names, load_brain
from adaptivepac.learning.memory import TeamMemory
from adaptivepac.storage.brain_file import BrainFile, read_brain_file
from adaptivepac.support.errors import BadInputError
from adaptivepac.support.plugins import blaming, names_code


def revive(file: BrainFile, path: Path, code: str | None = None) -> tuple[Brain, TeamMemory]:
    """The file's own word picks only among installed brains; anything else needs `code`."""
    if code is None and names_code(file.brain):
        raise BadInputError(
            f"{path} was made by the code {file.brain}, and a brain file never runs code. "
            "If you trust that code, name it with --code FILE.py:Class."
        )
    if code is None and file.brain not in brain_names():
        raise BadInputError(f"{path} needs the brain {file.brain!r}, which is not installed.")
    brain = load_brain(code or file.brain)
    memory = replace(file.unchecked_memory(), brain=brain.name)
    with blaming(brain.culprit):
        try:
            brain.check_state(memory.state)
            if memory.player_model:
                from adaptivepac.players.model.player_model import PlayerModel

                PlayerModel.from_arrays(memory.player_model)
        except ValueError as error:
            raise BadInputError(f"{path}: not a state that {brain.name} can use: {error}.") from None
    return brain, memory


def read_verified(path: Path) -> BrainFile:
    """A brain file, checked as far as can be done without running a stranger's .py file."""
    file = read_brain_file(path)
    if not names_code(file.brain):
        revive(file, path)
    return file
