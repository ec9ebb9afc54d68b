"""A maze and a game's moves as they stand in a file, checked so that compiled code can replay them."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field, StrictInt, model_validator

from adaptivepac.sim.levels import Start, check_start
from adaptivepac.sim.log import Doing, GameLog, IntentChange
from adaptivepac.sim.maze import GHOSTS, MAX_SIDE, Maze, Place
from adaptivepac.sim.rules import NO_LIMIT, PUBLISHED, RULE_SETS, GhostMoves, Outcome, Rules
from adaptivepac.sim.run_log import MOST_LEVELS
from adaptivepac.storage.formats.documents import Count, Model, NewerFormatError, Sparse, Text, Word, as_text

_LETTERS = b"UDLR-"
_TO_LETTERS = bytes.maketrans(bytes(range(len(_LETTERS))), _LETTERS)
_TO_MOVES = bytes.maketrans(_LETTERS, bytes(range(len(_LETTERS))))

_Row = Annotated[str, Field(pattern=r"^[#. ]+$", max_length=MAX_SIDE)]
_Track = Annotated[str, Field(pattern=r"^[UDLR-]*$")]
_Position = tuple[StrictInt, StrictInt]
_Coordinate = Annotated[int, Field(ge=0, lt=MAX_SIDE)]
StoredPlace = tuple[_Coordinate, _Coordinate]
Ghost = Annotated[int, Field(ge=0, lt=GHOSTS)]


class StoredRules(Model):
    id: Word
    version: Annotated[StrictInt, Field(ge=1, le=10**6)]

    @classmethod
    def of(cls, rules: Rules) -> Self:
        return cls(id=rules.id, version=rules.version)

    def playable(self) -> Rules:
        """Under any other rules than their own, a game's moves would give a different game."""
        rules = RULE_SETS.get(self.id)
        if rules is None or rules.version != self.version:
            raise NewerFormatError(
                f"this release lacks version {self.version} of the rules {self.id!r}; update the game."
            )
        return rules


class StoredStart(Sparse):
    level: Annotated[StrictInt, Field(ge=1, le=MOST_LEVELS)] = 1
    eaten: tuple[StoredPlace, ...] = ()
    power_pellets: tuple[StoredPlace, ...] = ()
    prizes: tuple[StoredPlace, ...] = ()


class StoredMaze(Sparse):
    name: Text
    rows: Annotated[tuple[_Row, ...], Field(min_length=1, max_length=MAX_SIDE)]
    player: _Position
    ghosts: Annotated[tuple[_Position, ...], Field(min_length=GHOSTS, max_length=GHOSTS)]
    power_marks: tuple[StoredPlace, ...] = ()

    @classmethod
    def of(cls, maze: Maze) -> Self:
        return cls(
            name=as_text(maze.name),
            rows=maze.rows,
            player=maze.player,
            ghosts=maze.ghosts,
            power_marks=maze.power_marks,
        )

    @cached_property
    def maze(self) -> Maze:
        return Maze(self.rows, self.player, self.ghosts, self.name, power_marks=self.power_marks)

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


class StoredGame(Sparse):
    rules: StoredRules
    step_limit: Annotated[StrictInt, Field(ge=1, le=NO_LIMIT)] | None = None
    ghost_moves: GhostMoves = PUBLISHED.ghost_moves
    start: StoredStart = StoredStart()
    outcome: Literal["playing", "caught", "cleared", "timed_out"]
    moves: Annotated[tuple[_Track, ...], Field(min_length=1 + GHOSTS, max_length=1 + GHOSTS)]
    """The player's, then each ghost's: a letter for each step."""
    intents: tuple[tuple[Count, Ghost, Doing, StoredPlace], ...] = ()

    @classmethod
    def of(cls, log: GameLog) -> Self:
        tracks = [track.astype(np.uint8).tobytes().translate(_TO_LETTERS).decode() for track in log.moves.T]
        limit = log.rules.step_limit
        return cls.model_validate(
            {
                "rules": StoredRules.of(log.rules),
                "step_limit": limit and min(limit, NO_LIMIT),
                "ghost_moves": log.rules.ghost_moves,
                "start": vars(log.start),
                "outcome": Outcome(log.outcome).name.lower(),
                "moves": tracks,
                "intents": log.intents,
            }
        )

    @property
    def steps(self) -> int:
        return len(self.moves[0])

    def log(self, maze: Maze) -> GameLog:
        tracks = [np.frombuffer(track.encode().translate(_TO_MOVES), np.uint8) for track in self.moves]
        return GameLog(
            maze,
            np.stack(tracks, axis=1),
            Outcome[self.outcome.upper()],
            replace(self.rules.playable(), step_limit=self.step_limit, ghost_moves=self.ghost_moves),
            Start(**dict(self.start)),
            tuple(map(IntentChange._make, self.intents)),
        )

    def check_fits(self, maze: Maze) -> None:
        """Raises ValueError for a place that compiled code would not find in this maze."""
        if self.rules.playable().is_arcade:
            check_start(maze, Start(**dict(self.start)))
        elif self.start != StoredStart():
            raise ValueError("only an arcade game has a start")
        check_places(maze, (target for *_, target in self.intents))

    @model_validator(mode="after")
    def _in_step(self) -> Self:
        if len({len(track) for track in self.moves}) > 1:
            raise ValueError("the player's and the ghosts' moves differ in length")
        return self


def check_places(maze: Maze, places: Iterable[Place]) -> None:
    for x, y in set(places):
        if x >= maze.width or y >= maze.height or not maze.reachable[y, x]:
            raise ValueError(f"({x}, {y}) is not a place in the maze")
