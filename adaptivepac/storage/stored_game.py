"""A maze and a game's moves as they stand in a file, checked so that compiled code can replay them."""

from functools import cached_property
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field, StrictInt, model_validator

from adaptivepac.sim.log import GameLog
from adaptivepac.sim.maze import GHOSTS, MAX_SIDE, Maze
from adaptivepac.sim.rules import Outcome
from adaptivepac.storage.documents import Model, Text, as_text

_LETTERS = b"UDLR-"
_TO_LETTERS = bytes.maketrans(bytes(range(len(_LETTERS))), _LETTERS)
_TO_MOVES = bytes.maketrans(_LETTERS, bytes(range(len(_LETTERS))))

_Row = Annotated[str, Field(pattern=r"^[#. ]+$", max_length=MAX_SIDE)]
_Track = Annotated[str, Field(pattern=r"^[UDLR-]*$")]
_Position = tuple[StrictInt, StrictInt]


class StoredMaze(Model):
    name: Text
    rows: Annotated[tuple[_Row, ...], Field(min_length=1, max_length=MAX_SIDE)]
    player: _Position
    ghosts: Annotated[tuple[_Position, ...], Field(min_length=GHOSTS, max_length=GHOSTS)]

    @classmethod
    def of(cls, maze: Maze) -> Self:
        return cls(name=as_text(maze.name), rows=maze.rows, player=maze.player, ghosts=maze.ghosts)

    @cached_property
    def maze(self) -> Maze:
        return Maze(self.rows, self.player, self.ghosts, self.name)

    @model_validator(mode="after")
    def _playable(self) -> Self:
        maze = self.maze
        if any(len(row) != maze.width for row in maze.rows):
            raise ValueError("the rows differ in length")
        for x, y in (maze.player, *maze.ghosts):
            if x not in range(maze.width) or y not in range(maze.height) or maze.rows[y][x] != " ":
                raise ValueError(f"the start ({x}, {y}) is not an empty cell")
        if maze.player in maze.ghosts or not all(maze.reachable[y, x] for x, y in maze.ghosts):
            raise ValueError("a ghost starts on the player, or walled off from it")
        if not maze.pellets.any() or (maze.pellets & ~maze.reachable).any():
            raise ValueError("there is no pellet, or one that cannot be reached")
        return self


class StoredGame(Model):
    outcome: Literal["playing", "caught", "cleared", "timed_out"]
    moves: Annotated[tuple[_Track, ...], Field(min_length=1 + GHOSTS, max_length=1 + GHOSTS)]
    """The player's, then each ghost's: a letter for each step."""

    @classmethod
    def of(cls, log: GameLog) -> Self:
        tracks = [track.astype(np.uint8).tobytes().translate(_TO_LETTERS).decode() for track in log.moves.T]
        return cls.model_validate({"outcome": Outcome(log.outcome).name.lower(), "moves": tracks})

    def log(self, maze: Maze) -> GameLog:
        tracks = [np.frombuffer(track.encode().translate(_TO_MOVES), np.uint8) for track in self.moves]
        return GameLog(maze, np.stack(tracks, axis=1), Outcome[self.outcome.upper()])

    @model_validator(mode="after")
    def _in_step(self) -> Self:
        if len({len(track) for track in self.moves}) > 1:
            raise ValueError("the player's and the ghosts' moves differ in length")
        return self
