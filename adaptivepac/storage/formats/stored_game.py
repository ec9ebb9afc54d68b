"""A maze and a game's moves as they stand in a file, checked so that compiled code can replay them."""

from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import Field, StrictInt, model_validator

from adaptivepac.sim.levels import Start, check_start
from adaptivepac.sim.log import Doing, GameLog, IntentChange, Trap, check_traps
from adaptivepac.sim.maze import GHOSTS, MAX_SIDE, Maze, Place
from adaptivepac.sim.rules import RULE_VERSIONS, Outcome, Rules
from adaptivepac.sim.run_log import MOST_LEVELS
from adaptivepac.storage.formats.documents import Count, NewerFormatError, Sparse, Text, Word, as_text
from adaptivepac.support.errors import BadInputError

_LETTERS = b"UDLR-"
_TO_LETTERS = bytes.maketrans(bytes(range(len(_LETTERS))), _LETTERS)
_TO_MOVES = bytes.maketrans(_LETTERS, bytes(range(len(_LETTERS))))

_Row = Annotated[str, Field(pattern=r"^[#. ]+$", max_length=MAX_SIDE)]
_Track = Annotated[str, Field(pattern=r"^[UDLR-]*$")]
_Position = tuple[StrictInt, StrictInt]
_Coordinate = Annotated[int, Field(ge=0, lt=MAX_SIDE)]
StoredPlace = tuple[_Coordinate, _Coordinate]
Ghost = Annotated[int, Field(ge=0, lt=GHOSTS)]


class StoredRules(Sparse):
    """A row of the table of rule sets, and the numbers that differ from it."""

    id: Word
    version: Annotated[StrictInt, Field(ge=1, le=10**6)]
    changes: dict[str, Any] = Field(default={})

    @classmethod
    def of(cls, rules: Rules) -> Self:
        """The row alone, which names a kind of game."""
        return cls(id=rules.id, version=rules.version)

    @classmethod
    def exactly(cls, rules: Rules) -> Self:
        """The row with every change, so that `playable` gives these rules back."""
        return cls(id=rules.id, version=rules.version, changes=rules.changes)

    def playable(self) -> Rules:
        """Under any other rules than their own, a game's moves would give a different game."""
        if (self.id, self.version) not in RULE_VERSIONS:
            raise NewerFormatError(
                f"this release lacks version {self.version} of the rules {self.id!r}; update the game."
            )
        return RULE_VERSIONS[self.id, self.version].changed(self.changes)

    @model_validator(mode="after")
    def _within_limits(self) -> Self:
        if self.changes and (self.id, self.version) in RULE_VERSIONS:
            try:
                self.changes = self.playable().changes
            except BadInputError as error:
                raise ValueError(str(error).rstrip(".")) from None
        return self


class StoredStart(Sparse):
    level: Annotated[StrictInt, Field(ge=1, le=MOST_LEVELS)] = 1
    eaten: tuple[StoredPlace, ...] = ()
    power_pellets: tuple[StoredPlace, ...] = ()
    prizes: tuple[StoredPlace, ...] = ()
    wave: Count = 0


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
    start: StoredStart = StoredStart()
    outcome: Literal["playing", "caught", "cleared", "timed_out"]
    moves: Annotated[tuple[_Track, ...], Field(min_length=1 + GHOSTS, max_length=1 + GHOSTS)]
    """The player's, then each ghost's: a letter for each step."""
    intents: tuple[tuple[Count, Ghost, Doing, StoredPlace], ...] = ()
    traps: tuple[tuple[Count, tuple[StoredPlace, ...], tuple[Ghost, ...]], ...] = ()
    """Each one's step, route and ghosts."""

    @classmethod
    def of(cls, log: GameLog) -> Self:
        tracks = [track.astype(np.uint8).tobytes().translate(_TO_LETTERS).decode() for track in log.moves.T]
        return cls.model_validate(
            {
                "rules": StoredRules.exactly(log.rules),
                "start": vars(log.start),
                "outcome": Outcome(log.outcome).name.lower(),
                "moves": tracks,
                "intents": log.intents,
                "traps": log.traps,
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
            self.rules.playable(),
            Start(**dict(self.start)),
            tuple(map(IntentChange._make, self.intents)),
            tuple(map(Trap._make, self.traps)),
        )

    def check_fits(self, maze: Maze) -> None:
        """Raises ValueError for a place that compiled code would not find in this maze."""
        log = self.log(maze)
        check_start(maze, log.rules, log.start)
        check_traps(log)
        check_places(maze, (target for *_, target in self.intents))

    @model_validator(mode="before")
    @classmethod
    def _gather_rules(cls, data: Any) -> Any:
        """Releases up to 0.2.0 kept two of the changes beside the rules."""
        if not (isinstance(data, dict) and isinstance(data.get("rules"), dict)):
            return data
        data = dict(data)
        beside = {name: data.pop(name) for name in ("step_limit", "ghost_moves") if name in data}
        return data | {"rules": {"changes": beside} | data["rules"]}

    @model_validator(mode="after")
    def _in_step(self) -> Self:
        if len({len(track) for track in self.moves}) > 1:
            raise ValueError("the player's and the ghosts' moves differ in length")
        return self


def check_places(maze: Maze, places: Iterable[Place]) -> None:
    for x, y in set(places):
        if not maze.is_reachable((x, y)):
            raise ValueError(f"({x}, {y}) is not a place in the maze")
