"""Best scores, streaks and the top ten runs, kept apart by rules, kind of ghosts and game speed."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import Annotated, Self, TypeVar

from pydantic import Field

from adaptivepac.sim.maze import Maze
from adaptivepac.sim.rules import Rules
from adaptivepac.storage.formats import upgrades
from adaptivepac.storage.formats.documents import Count, Format, Model, Text, Time, Word
from adaptivepac.storage.formats.stored_game import StoredRules
from adaptivepac.storage.replay_shelf import ReplayShelf
from adaptivepac.storage.troubles import Report
from adaptivepac.storage.user_document import UserDocument
from adaptivepac.support.arguments import split_arguments, with_arguments
from adaptivepac.support.errors import AdaptivePacError
from adaptivepac.support.reading import MEGABYTE

TOP = 10

_Result = TypeVar("_Result")


class Category(Model):
    """Only scores of one category are compared. Release 0.1.0 noted neither the ghosts nor the speed."""

    rules: StoredRules
    ghosts: Text | None
    speed: Count | None

    @staticmethod
    def of(rules: Rules, brain: str, speed: int) -> "Category":
        """`speed` is the slowest that was used in the game or run."""
        name, arguments = split_arguments(brain)
        ghosts = with_arguments(PureWindowsPath(name).name, arguments)
        return Category(rules=StoredRules.of(rules), ghosts=ghosts, speed=speed)

    @property
    def category(self) -> "Category":
        return Category(rules=self.rules, ghosts=self.ghosts, speed=self.speed)


class Standing(Category):
    """How the player has done in single games on one maze at one challenge."""

    maze: Text
    maze_hash: Text
    challenge: Word
    games: Count = 0
    cleared: Count = 0
    best_score: Count = 0
    streak: Count = 0
    best_streak: Count = 0
    replay: Text | None = None
    """The name of the best score's replay."""
    under_way: bool = False
    """A game has begun and not ended. If that is still so when the next begins, it was left."""

    def count(self, score: int, cleared: bool, replay: str | None = None) -> Self:
        if score > self.best_score or not self.games:
            self.best_score, self.replay = score, replay
        self.games += 1
        self.cleared += cleared
        self.streak = self.streak + 1 if cleared else 0
        self.best_streak = max(self.best_streak, self.streak)
        self.under_way = False
        return self

    def start(self) -> None:
        if self.under_way:
            self.leave()
        self.under_way = True

    def leave(self) -> None:
        self.streak, self.under_way = 0, False


class RunRecord(Model):
    played: Time
    score: Count
    levels: Count
    rank: Count
    challenge: Word
    replay: Text | None = None


class TopTen(Category):
    records: Annotated[list[RunRecord], Field(max_length=TOP)] = Field(default_factory=list)

    def enter(self, record: RunRecord) -> int | None:
        """Its place, from 1. Of equal scores, the earlier stays ahead."""
        place = 1 + sum(other.score >= record.score for other in self.records)
        self.records = sorted([*self.records, record], key=lambda one: -one.score)[:TOP]
        return place if place <= TOP else None


class Scores(Model):
    standings: list[Standing] = Field(default_factory=list)
    runs: list[TopTen] = Field(default_factory=list)

    def standing(self, category: Category, maze: Maze, challenge: str) -> Standing:
        for standing in self.standings:
            if (standing.maze_hash, standing.challenge) == (
                maze.hash,
                challenge,
            ) and standing.category == category:
                return standing
        self.standings.append(
            Standing(**dict(category), maze=maze.name, maze_hash=maze.hash, challenge=challenge)
        )
        return self.standings[-1]

    def top_ten(self, category: Category) -> TopTen:
        for top_ten in self.runs:
            if top_ten.category == category:
                return top_ten
        self.runs.append(TopTen(**dict(category)))
        return self.runs[-1]

    def replays(self) -> set[str]:
        """The names of the replays that show a record."""
        of_runs = (record.replay for top_ten in self.runs for record in top_ten.records)
        return {name for name in (*(standing.replay for standing in self.standings), *of_runs) if name}


SCORES_FORMAT = Format("scores", Scores, upgrades.SCORES, 16 * MEGABYTE)


class Records:
    """One profile's. What cannot be saved at once raises, still shows, and is saved with the next change."""

    def __init__(self, folder: Path, report: Report, shelf: ReplayShelf) -> None:
        self._file, self._shelf = UserDocument(folder, SCORES_FORMAT, report), shelf
        self._playing: tuple[Category, str, str] | None = None

    def read(self) -> Scores:
        return self._file.read()

    def standing(self, category: Category, maze: Maze, challenge: str) -> Standing:
        standing = self.read().standing(category, maze, challenge)
        if standing.under_way and (category, maze.hash, challenge) != self._playing:
            standing.leave()
        return standing

    def start_game(self, category: Category, maze: Maze, challenge: str) -> None:
        """Notes that a game is under way, so that not even killing the program saves a streak."""
        self._playing = category, maze.hash, challenge
        if self.read().standing(category, maze, challenge).streak:
            self._file.change(lambda scores: scores.standing(category, maze, challenge).start())

    def leave_game(self, category: Category, maze: Maze, challenge: str) -> None:
        if self.read().standing(category, maze, challenge).streak:
            self._file.change(lambda scores: scores.standing(category, maze, challenge).leave())

    def book_game(
        self,
        category: Category,
        maze: Maze,
        challenge: str,
        score: int,
        cleared: bool,
        replay: str | None = None,
    ) -> Standing:
        self._playing = None
        return self._book(
            lambda scores: scores.standing(category, maze, challenge).count(score, cleared, replay), replay
        )

    def top_ten(self, category: Category) -> list[RunRecord]:
        return self.read().top_ten(category).records

    def best_run(self, category: Category) -> int:
        return max((record.score for record in self.top_ten(category)), default=0)

    def book_run(self, category: Category, record: RunRecord) -> int | None:
        """Its place in the top ten, if it has one."""
        return self._book(lambda scores: scores.top_ten(category).enter(record), record.replay)

    def _book(self, alter: Callable[[Scores], _Result], replay: str | None) -> _Result:
        """The replay of a new record is kept from now on, and that of a beaten one no longer."""
        beaten: set[str] = set()

        def alter_and_compare(scores: Scores) -> _Result:
            candidates = scores.replays() | ({replay} if replay else set())
            result = alter(scores)
            beaten.update(candidates - scores.replays())
            return result

        # It counts as a record until the saved scores say otherwise, so that a failure cannot lose it.
        self._mark([replay] if replay else [], True)
        result = self._file.change(alter_and_compare)
        self._mark(beaten, False)
        return result

    def _mark(self, replays: Iterable[str], record: bool) -> None:
        for name in replays:
            with suppress(AdaptivePacError):
                self._shelf.mark_record(name, record)
