"""Best scores, streaks and top tens, as a profile's export and the files of earlier releases hold them."""

from datetime import date
from pathlib import PureWindowsPath
from typing import Annotated, Self

from pydantic import Field

from adaptivepac.sim.rules import Rules
from adaptivepac.storage.formats import upgrades
from adaptivepac.storage.formats.documents import Count, Format, Model, Text, Time, Word
from adaptivepac.support.arguments import split_arguments, with_arguments
from adaptivepac.support.reading import MEGABYTE

TOP = 10


class RulesName(Model):
    id: Word
    version: Count
    variant: Text = ""
    """The numbers that differ from those of this version, if any do."""


class Category(Model):
    """Only scores of one category are compared. Release 0.1.0 noted neither the ghosts nor the speed."""

    rules: RulesName
    ghosts: Text | None
    speed: Count | None
    daily: date | None = None

    @staticmethod
    def of(rules: Rules, brain: str, speed: int, daily: date | None = None) -> "Category":
        """`speed` is the slowest that was used in the game or run."""
        name, arguments = split_arguments(brain)
        ghosts = with_arguments(PureWindowsPath(name).name, arguments)
        variant = ", ".join(
            f"{key}={value}" for key, value in sorted(rules.changes.items()) if key != "step_limit"
        )
        named = RulesName(id=rules.id, version=rules.version, variant=variant)
        return Category(rules=named, ghosts=ghosts, speed=speed, daily=daily)

    @property
    def category(self) -> "Category":
        return Category(rules=self.rules, ghosts=self.ghosts, speed=self.speed, daily=self.daily)

    @property
    def key(self) -> str:
        return self.category.model_dump_json(exclude_defaults=True)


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


class Scores(Model):
    standings: list[Standing] = Field(default_factory=list)
    runs: list[TopTen] = Field(default_factory=list)

    def replays(self) -> set[str]:
        """The names of the replays that show a record."""
        of_runs = (record.replay for top_ten in self.runs for record in top_ten.records)
        return {name for name in (*(standing.replay for standing in self.standings), *of_runs) if name}


SCORES_FORMAT = Format("scores", Scores, upgrades.SCORES, 16 * MEGABYTE)
