"""Joins a stored memory to its brain's code, which must be installed or named by the user."""

from dataclasses import replace
from pathlib import Path

from adaptivepac.brains.contract import Brain
from adaptivepac.brains.registry import brain_names, load_brain
from adaptivepac.learning.memory import TeamMemory
from adaptivepac.learning.skill import check_skill
from adaptivepac.storage.formats.brain_file import BrainFile, read_brain_file
from adaptivepac.support.arguments import split_arguments, with_arguments
from adaptivepac.support.errors import BadInputError
from adaptivepac.support.plugins import blaming, names_code


def is_installed(brain: str) -> bool:
    """Whether a name from a file may be loaded: neither it nor any argument of it names code."""
    try:
        return not needs_code(brain) and split_arguments(brain)[0].lower() in brain_names()
    except BadInputError:
        return False


def needs_code(brain: str) -> bool:
    return _names_code_within(split_arguments(brain))


def revive(file: BrainFile, path: Path, code: str | Brain | None = None) -> tuple[Brain, TeamMemory]:
    """The file's own word picks only among installed brains; anything else needs `code`."""
    if code is None and needs_code(file.brain):
        raise BadInputError(
            f"{path} was made by the code {file.brain}, and a brain file never runs code. "
            "If you trust that code, name it with --code FILE.py:Class."
        )
    if code is None and not is_installed(file.brain):
        raise BadInputError(f"{path} needs the brain {file.brain!r}, which is not installed.")
    brain = code if isinstance(code, Brain) else load_brain(_with_saved_arguments(code, file.brain))
    memory = replace(file.unchecked_memory(), brain=brain.name)
    with blaming(brain.culprit):
        try:
            memory = memory.upgraded(brain)
            brain.check_state(memory.state)
            check_skill(memory.skill)
            if memory.player_model:
                from adaptivepac.players.model.player_model import PlayerModel

                PlayerModel.from_arrays(memory.player_model)
        except ValueError as error:
            raise BadInputError(f"{path}: not a state that {brain.name} can use: {error}.") from None
    return brain, memory


def _with_saved_arguments(code: str | None, saved: str) -> str:
    """Arguments that come with the user's `code` go before those of the save."""
    if code is None:
        return saved
    name, given = split_arguments(code)
    kept = {key: value for key, value in split_arguments(saved)[1].items() if key not in given}
    if _names_code_within(kept):
        raise BadInputError(f"An argument of {saved} names code. If you trust it, give it with --code too.")
    return with_arguments(name, kept | given)


def _names_code_within(value: object) -> bool:
    if isinstance(value, dict):
        return _names_code_within(list(value.items()))
    if isinstance(value, list | tuple | set):
        return any(map(_names_code_within, value))
    return isinstance(value, str) and names_code(value)


def read_verified(path: Path) -> BrainFile:
    """A brain file, checked as far as can be done without running a stranger's .py file."""
    file = read_brain_file(path)
    if not needs_code(file.brain):
        revive(file, path)
    return file


def for_a_friend(file: BrainFile, path: Path) -> BrainFile:
    """What a plain export holds: nothing of the person, not even how hard the team had to try."""
    if not needs_code(file.brain):
        brain, memory = revive(file, path)
        file = file.changed(state=BrainFile.of(memory.without_player(brain)).state)
    return file.without_player().changed(origin=file.origin.model_copy(update={"measures": {}}))
