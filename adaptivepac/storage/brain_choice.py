"""Turns whatever follows `--brain` into a brain and its memory."""

import os
from pathlib import Path

from adaptivepac.brains.contract import Brain
from adaptivepac.brains.registry import brain_names, load_brain
from adaptivepac.learning.memory import TeamMemory, new_memory
from adaptivepac.storage.formats.brain_file import read_brain_file
from adaptivepac.storage.library import Library
from adaptivepac.storage.revival import revive
from adaptivepac.support.errors import BadInputError, unknown_name
from adaptivepac.support.plugins import names_code
from adaptivepac.support.reading import looks_like_path


def open_brain(
    choice: str | Path, seed: int = 0, code: str | Brain | None = None, library: Library | None = None
) -> tuple[Brain, TeamMemory]:
    """An installed brain or `file.py:Class` starts afresh from `seed`; a save goes on where it was.

    `code` is the `file.py:Class` of a save that was made by one. Saves are looked for in `library`, or
    else in that of the profile last used.
    """
    if path := saved_file(choice, library):
        return revive(read_brain_file(path), path, code)
    if code is not None:
        raise BadInputError(f"--code goes with a saved brain, which {choice} is not.")
    brain = load_brain(str(choice))
    return brain, new_memory(brain, seed)


def saved_file(choice: str | Path, library: Library | None = None) -> Path | None:
    """The brain file that `choice` stands for, or None for code. Names come before paths."""
    if isinstance(choice, Path):
        return choice
    if choice.lower() in brain_names():
        return None
    library = library or _current_library()
    if path := library.find(choice):
        return path
    if names_code(choice) or (
        choice.partition("(")[0].lower() in brain_names() and not os.path.isfile(choice)
    ):
        return None
    if looks_like_path(choice) or os.path.isfile(choice):
        return Path(choice)
    library.database.check()
    raise unknown_name("brain", choice, [*brain_names(), *library.names()])


def _current_library() -> Library:
    from adaptivepac.storage.profiles import Profiles

    return Profiles().current().library
