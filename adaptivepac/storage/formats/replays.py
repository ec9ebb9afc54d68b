"""A run, kept as its moves so that it replays exactly without any brain."""

from collections.abc import Sequence
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, StrictBool, model_validator

from adaptivepac.brains.challenges import RANKS
from adaptivepac.players.model.guess import Guess
from adaptivepac.sim.log import GameLog
from adaptivepac.sim.maze import GHOSTS, STAY, Maze
from adaptivepac.sim.run_log import MOST_LEVELS, Bet, RunLog
from adaptivepac.storage.formats import upgrades
from adaptivepac.storage.formats.documents import Count, Format, Model, Sparse, Text, Time, Word, validated
from adaptivepac.storage.formats.stored_game import (
    Ghost,
    StoredGame,
    StoredMaze,
    StoredPlace,
    StoredRules,
    check_places,
)
from adaptivepac.support.errors import BadInputError
from adaptivepac.support.reading import MEGABYTE

MAX_STEPS = 50_000
MAX_RUN_STEPS = 200_000
MAX_BYTES = 16 * MEGABYTE
_MOST_GAMES = 200

_Rank = Annotated[int, Field(ge=1, le=RANKS)]
_Level = Annotated[int, Field(ge=1, le=MOST_LEVELS)]
_Chance = Annotated[float, Field(ge=0, le=1.001)]  # a sum of 32-bit floats can pass 1
_Guess = tuple[
    Count, StoredPlace, tuple[_Chance, _Chance, _Chance, _Chance], Annotated[int, Field(ge=0, lt=STAY)]
]


class StoredBet(Sparse):
    level: _Level
    text: Text
    habit: Text = ""
    winner: Literal["ghosts", "player"] | None = None
    step: Count = 0


class RestOfRun(Model):
    """What an arcade run has beyond its first maze and its first game."""

    first_rank: _Rank
    ranked: StrictBool
    sets_traps: StrictBool = False
    drawn_mazes: StrictBool = False
    """Whether the seed or the date draws a maze for each level. Otherwise the levels go round these."""
    later_mazes: Annotated[list[StoredMaze], Field(max_length=MOST_LEVELS)]
    later_games: Annotated[list[StoredGame], Field(max_length=_MOST_GAMES)]
    bluffs: tuple[tuple[tuple[Count, Ghost], ...], ...] = ()
    leaps: tuple[tuple[_Level, _Rank], ...] = ()
    perks: tuple[tuple[_Level, Word], ...] = ()
    bets: tuple[StoredBet, ...] = ()


class Replay(Model):
    played: Time
    brain: Text
    player: Text | None
    """A scripted player's name, or None for a person."""
    challenge: Word
    score: Count
    seed: Annotated[int, Field(ge=0)] | None = None
    daily: date | None = None
    rules: StoredRules
    """The row of the table. Each game has its own changes to it."""
    roles: Annotated[tuple[Text, ...], Field(max_length=GHOSTS)] = ()
    changes: list[tuple[Count, Ghost]]
    """The step after which a ghost changed, counted over all the games, and which ghost."""
    maze: StoredMaze
    game: StoredGame
    run: RestOfRun | None = None
    guesses: tuple[tuple[_Guess, ...], ...] = ()
    """Each game's guesses at the player's turns, if any were made."""

    @classmethod
    def of(cls, log: GameLog | RunLog, mazes: Sequence[Maze] = (), **fields: Any) -> Self:
        """`mazes` are those that the levels go round, if they were not drawn. `fields` are the others."""
        run = log if isinstance(log, RunLog) else RunLog((log,))
        by_level = {game.start.level: game.maze for game in run.games}
        first_maze, *later_mazes = map(StoredMaze.of, mazes or by_level.values())
        first_game, *later_games = map(StoredGame.of, run.games)
        fields = {"changes": (), **fields, "maze": first_maze, "game": first_game}
        fields["rules"] = StoredRules.of(run.rules)
        if run.rules.arcade:
            fields["run"] = {
                "first_rank": run.first_rank,
                "ranked": run.ranked,
                "sets_traps": run.sets_traps,
                "drawn_mazes": not mazes,
                "later_mazes": later_mazes,
                "later_games": later_games,
                "bluffs": run.old_bluffs,
                "leaps": list(run.leaps.items()),
                "perks": list(run.perks.items()),
                "bets": [{"level": level, **bet._asdict()} for level, bet in run.bets.items()],
            }
        return validated(cls, fields, "Cannot keep this game")

    @property
    def is_classic(self) -> bool:
        return not self.game.rules.playable().arcade

    @property
    def games(self) -> list[StoredGame]:
        return [self.game, *(self.run.later_games if self.run else ())]

    @property
    def mazes(self) -> tuple[Maze, ...]:
        return tuple(stored.maze for stored in (self.maze, *(self.run.later_mazes if self.run else ())))

    @cached_property
    def logs(self) -> tuple[GameLog, ...]:
        """There is a game for each life in each level."""
        return tuple(game.log(self._maze_of(game)) for game in self.games)

    @property
    def log(self) -> GameLog:
        return self.logs[0]

    @property
    def run_log(self) -> RunLog:
        if (run := self.run) is None:
            return RunLog(self.logs)
        bets = {bet.level: Bet(bet.text, bet.habit, bet.winner, bet.step) for bet in run.bets}
        terms = run.first_rank, run.ranked, run.sets_traps
        return RunLog(self.logs, *terms, dict(run.leaps), dict(run.perks), bets, run.bluffs)

    @property
    def outcome(self) -> str:
        return self.games[-1].outcome

    @property
    def steps(self) -> int:
        return sum(game.steps for game in self.games)

    @property
    def level(self) -> int:
        """The last one played."""
        return self.games[-1].start.level

    @property
    def fits(self) -> bool:
        """Whether it has a length that a replay file may have."""
        return 0 < self.steps <= (MAX_RUN_STEPS if self.run else MAX_STEPS)

    def guesses_of(self, game: int) -> list[Guess]:
        return [Guess(*guess) for guess in self.guesses[game]] if game < len(self.guesses) else []

    def _maze_of(self, game: StoredGame) -> Maze:
        mazes = self.mazes
        return mazes[(game.start.level - 1) % len(mazes)]

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        games = self.games
        if len(self.guesses) > len(games):
            raise ValueError("there are guesses for more games than were played")
        if len(self.roles) not in (0, GHOSTS):
            raise ValueError(f"roles must be {GHOSTS} words, or none")
        if any((game.rules.id, game.rules.version) != (self.rules.id, self.rules.version) for game in games):
            raise ValueError("its games were not played under its rules")
        if self.run and self.is_classic:
            raise ValueError("only an arcade game can be part of a longer run")
        for game in games:
            game.check_fits(self._maze_of(game))
        for game, guesses in zip(games, self.guesses, strict=False):
            check_places(self._maze_of(game), (place for _, place, _, _ in guesses))
            if any(step >= game.steps for step, *_ in guesses):
                raise ValueError("a guess comes after the end of its game")
        return self


REPLAY_FORMAT = Format("replay", Replay, upgrades.REPLAY, MAX_BYTES)


def read_replay(path: Path) -> Replay:
    replay = REPLAY_FORMAT.read(path)
    if not replay.fits:
        raise BadInputError(
            f"{path}: a replay must have 1 to {MAX_STEPS:,} steps, or up to {MAX_RUN_STEPS:,} for a run."
        )
    return replay


def verify(replay: Replay, path: Path) -> None:
    """Refuses moves that the rules do not allow, or that end otherwise. It runs the compiled rules."""
    from adaptivepac.sim.replay import verify as verify_game

    try:
        for log in replay.logs:
            verify_game(log)
    except ValueError as error:
        raise BadInputError(f"{path}: {error}.") from None
