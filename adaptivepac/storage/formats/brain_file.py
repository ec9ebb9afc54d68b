"""The one file format for every brain. Reading one needs no numba, and runs nothing that it names."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING, Annotated, Self

import numpy as np
from pydantic import Field, StrictBool, StrictFloat, StrictInt, field_validator, model_validator

from adaptivepac.learning.memory import TeamMemory
from adaptivepac.sim.log import GameLog
from adaptivepac.sim.maze import GHOSTS, Maze
from adaptivepac.sim.rules import PUBLISHED
from adaptivepac.storage.atomic import check_writable
from adaptivepac.storage.formats import upgrades
from adaptivepac.storage.formats.documents import Format, Model, Text, as_text, validated
from adaptivepac.storage.formats.stored_array import StoredArray
from adaptivepac.storage.formats.stored_game import StoredGame, StoredMaze, StoredRules
from adaptivepac.support.arguments import split_arguments, with_arguments
from adaptivepac.support.errors import BadInputError
from adaptivepac.support.plugins import names_code
from adaptivepac.support.reading import MEGABYTE

if TYPE_CHECKING:
    from adaptivepac.measures.interest import Measures

MAX_BYTES = 16 * MEGABYTE

_Count = Annotated[StrictInt, Field(ge=0, le=10**15)]


class Origin(Model):
    """Where a brain came from. It is shown to the user, and learning never reads it."""

    maze: Text = ""
    maze_hash: Text = ""
    measures: dict[Text, StrictFloat] = Field(default_factory=dict)


class RecentPlay(Model):
    maze: StoredMaze
    games: Annotated[list[StoredGame], Field(min_length=1, max_length=1000)]

    @classmethod
    def of(cls, logs: Sequence[GameLog]) -> Self:
        games = [StoredGame.of(replace(log, intents=())) for log in logs]
        return cls(maze=StoredMaze.of(logs[-1].maze), games=games)

    @property
    def logs(self) -> tuple[GameLog, ...]:
        return tuple(game.log(self.maze.maze) for game in self.games)

    @model_validator(mode="after")
    def _on_this_maze(self) -> Self:
        for game in self.games:
            game.check_fits(self.maze.maze)
        return self


class BrainFile(Model):
    name: Text = ""
    brain: Annotated[str, Field(min_length=1, max_length=20_000)]
    """The brain's name, with its arguments if it has any."""
    rules: StoredRules
    """Those that it last played under."""
    snapshot: StrictBool = False
    """A snapshot stays as it is when it is played. Any other saved team goes on learning."""
    origin: Origin = Field(default_factory=Origin)
    games: _Count
    steps: _Count
    rounds: _Count
    learned_at: _Count
    checksum: Text | None = None
    state: dict[str, StoredArray]
    portrait: dict[str, StoredArray]
    skill: dict[str, StoredArray]
    recent: RecentPlay | None

    @classmethod
    def of(
        cls,
        memory: TeamMemory,
        name: str = "",
        maze: Maze | None = None,
        measures: "Measures | Mapping[str, float] | None" = None,
    ) -> Self:
        played_on = memory.logs[-1].maze if memory.logs else None
        maze = maze or played_on
        values = measures if isinstance(measures, Mapping) else vars(measures) if measures else {}
        brain, arguments = split_arguments(memory.brain)
        fields = {
            "name": name,
            # The folder is the author's own business, and means nothing on another machine.
            "brain": with_arguments(PureWindowsPath(brain).name if names_code(brain) else brain, arguments),
            "rules": StoredRules.of(memory.logs[-1].rules if memory.logs else PUBLISHED),
            "origin": {
                "maze": as_text(maze.name) if maze else "",
                "maze_hash": maze.hash if maze else "",
                "measures": {key: value for key, value in values.items() if isinstance(value, float)},
            },
            **{key: int(getattr(memory, key)) for key in ("games", "steps", "rounds", "learned_at")},
            "checksum": _checksum(memory),
            "state": {key: StoredArray.fields_of(array) for key, array in memory.state.items()},
            "portrait": {key: StoredArray.fields_of(array) for key, array in memory.player_model.items()},
            "skill": {key: StoredArray.fields_of(array) for key, array in memory.skill.items()},
            "recent": RecentPlay.of(memory.logs) if memory.logs else None,
        }
        return validated(cls, fields, "Cannot save this brain")

    def unchecked_memory(self) -> TeamMemory:
        """Compiled code may not use it until `revival.revive` has had the brain check it."""
        return TeamMemory(
            brain=self.brain,
            state={key: stored.array.copy() for key, stored in self.state.items()},
            games=self.games,
            steps=self.steps,
            rounds=self.rounds,
            learned_at=self.learned_at,
            logs=self.recent.logs if self.recent else (),
            player_model={key: stored.array.copy() for key, stored in self.portrait.items()},
            skill={key: stored.array.copy() for key, stored in self.skill.items()},
        )

    def without_player(self) -> Self:
        """The team alone: no model of the person whom it played, and none of their games."""
        return self.changed(portrait={}, skill={}, recent=None)

    def changed(self, **parts: object) -> Self:
        file = validated(type(self), dict(self) | parts, f"The team {self.name!r}")
        return file.model_copy(update={"checksum": _checksum(file.unchecked_memory())})

    def write(self, path: Path) -> None:
        BRAIN_FORMAT.write(path, self)

    @field_validator("brain")
    @classmethod
    def _as_installed(cls, brain: str) -> str:
        try:
            name, arguments = split_arguments(brain.strip())
        except BadInputError:
            raise ValueError("its arguments must be plain values, given by name") from None
        name = as_text(name)
        return with_arguments(name if names_code(name) else name.lower(), arguments)

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        weights = self.state.get("weights")
        if not weights or weights.dtype != "float32" or len(weights.shape) < 2 or weights.shape[0] != GHOSTS:
            raise ValueError(f"state.weights must be float32, with one row for each of {GHOSTS} ghosts")
        lengths = [game.steps for game in self.recent.games] if self.recent else []
        if 0 in lengths or len(lengths) > self.games or sum(lengths) > self.steps:
            raise ValueError("the recent games do not agree with the counts of games and steps")
        return self


BRAIN_FORMAT = Format("brain", BrainFile, upgrades.BRAIN, MAX_BYTES)


def check_saveable(path: str | Path, memory: TeamMemory) -> None:
    """Raises now what `save_brain` would raise after a long run."""
    check_writable(Path(path))
    BRAIN_FORMAT.check_replaceable(Path(path))
    BRAIN_FORMAT.encode(BrainFile.of(memory), Path(path))


def save_brain(
    path: str | Path,
    memory: TeamMemory,
    name: str = "",
    maze: Maze | None = None,
    measures: "Measures | Mapping[str, float] | None" = None,
) -> None:
    """Writes atomically. Equal memories give equal files."""
    BrainFile.of(memory, name, maze, measures).write(Path(path))


def read_brain_file(path: Path) -> BrainFile:
    return checked(BRAIN_FORMAT.read(path), path)


def checked(file: BrainFile, source: Path | str) -> BrainFile:
    if file.checksum not in (None, _checksum(file.unchecked_memory())):
        raise BadInputError(
            f"{source}: edited or damaged, since it no longer matches its checksum. "
            'If you changed it on purpose, remove the "checksum" line.'
        )
    return file


def _checksum(memory: TeamMemory) -> str:
    """It covers what was learned and not the text, so that reformatting or renaming does no harm."""
    digest = hashlib.sha256(f"{memory.games} {memory.steps} {memory.rounds} {memory.learned_at}".encode())
    for key, array in (
        *sorted(memory.state.items()),
        *sorted(memory.player_model.items()),
        *sorted(memory.skill.items()),
    ):
        digest.update(f"{key!a} {array.dtype.name} {array.shape}".encode())
        # Adding zero makes -0.0 into 0.0, as some JSON tools do.
        digest.update((array.astype("<f8") + 0.0).astype("<f8").tobytes())
    for log in memory.logs:
        digest.update(f"{log.maze.hash} {int(log.outcome)}".encode() + log.moves.astype("u1").tobytes())
        if log.rules.arcade:
            digest.update(np.array([log.start.level, *chain(*log.start.eaten)], "<i8").tobytes())
    return digest.hexdigest()[:16]
