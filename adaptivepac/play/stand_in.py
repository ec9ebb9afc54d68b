"""Opens whatever `--player` names: a scripted player, a plug-in, or the model fitted to a recording."""

import os
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from adaptivepac.players.registry import is_player_name, load_player
from adaptivepac.sim.maze import Maze
from adaptivepac.support.plugins import absolute, names_code
from adaptivepac.support.reading import looks_like_path

if TYPE_CHECKING:
    from adaptivepac.players.model.player_model import PlayerModel
    from adaptivepac.sim.policy import Actor


def names_recording(choice: object) -> bool:
    """Whether it stands for a play table or a replay."""
    if not isinstance(choice, str):
        return isinstance(choice, os.PathLike)
    if is_player_name(choice) or names_code(choice):
        return False
    return looks_like_path(choice) or os.path.isfile(choice)


def open_player(choice: object, maze: Maze) -> "Actor":
    """Opens a name, `file.py:Class`, a class, an instance, a play table or a replay."""
    if not names_recording(choice):
        return load_player(choice, maze)
    from adaptivepac.storage.atomic import edition

    path = Path(str(choice))
    return _model_of(path, (os.path.abspath(path), edition(path))).actor(maze)


def player_label(choice: str) -> str:
    """A recording's player is a model, and is never called by the person's name alone."""
    return f"model of {Path(choice).stem}" if names_recording(choice) else choice


def absolute_player(choice: str) -> str:
    """The same player, for a process that starts in another folder."""
    return os.path.abspath(choice) if names_recording(choice) else absolute(choice)


@lru_cache(maxsize=16)
def _model_of(path: Path, _edition: object) -> "PlayerModel":
    from adaptivepac.learning.offline import model_of
    from adaptivepac.measures.earnest import earnest_steps
    from adaptivepac.storage.formats.recordings import read_traces
    from adaptivepac.support.errors import BadInputError

    traces = read_traces(path)
    if not any(map(earnest_steps, traces)):
        raise BadInputError(f"{path}: nobody plays in it, so no model of a player can be fitted.")
    return model_of(traces)
