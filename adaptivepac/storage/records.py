"""Best scores, streaks and the player's ratings of games. They never leave this computer."""

import csv
import io
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt

from adaptivepac.sim.maze import Maze
from adaptivepac.storage.atomic import write_atomically
from adaptivepac.storage.documents import Model
from adaptivepac.storage.spreadsheet import inert
from adaptivepac.storage.user_document import UserDocument
from adaptivepac.support.paths import data_dir
from adaptivepac.support.reading import MEGABYTE

MOST_RATINGS = 10_000


class Standing(Model):
    """How the player has done on one maze at one challenge."""

    maze: str
    maze_hash: str
    challenge: str
    games: NonNegativeInt = 0
    cleared: NonNegativeInt = 0
    best_score: NonNegativeInt = 0
    streak: NonNegativeInt = 0
    best_streak: NonNegativeInt = 0

    def count(self, score: int, cleared: bool) -> None:
        self.games += 1
        self.cleared += cleared
        self.best_score = max(self.best_score, score)
        self.streak = self.streak + 1 if cleared else 0
        self.best_streak = max(self.best_streak, self.streak)


class Scores(Model):
    standings: list[Standing] = Field(default_factory=list)

    def standing(self, maze: Maze, challenge: str) -> Standing:
        for standing in self.standings:
            if (standing.maze_hash, standing.challenge) == (maze.hash, challenge):
                return standing
        self.standings.append(Standing(maze=maze.name, maze_hash=maze.hash, challenge=challenge))
        return self.standings[-1]


class Rating(Model):
    """One game, and the measures over the recent games as they stood when it ended."""

    played: datetime
    rating: Annotated[int, Field(ge=1, le=5)]
    maze: str
    maze_hash: str
    brain: str
    difficulty: str
    speed: int
    outcome: Literal["caught", "cleared"]
    steps: NonNegativeInt
    eaten: NonNegativeInt
    game_coverage: float
    games: NonNegativeInt
    interest: float
    challenge: float
    variety: float
    coverage: float
    forecast: float | None


class Ratings(Model):
    ratings: list[Rating] = Field(default_factory=list)

    def add(self, rating: Rating) -> None:
        """A second rating of the same game replaces the first."""
        others = [other for other in self.ratings if other.played != rating.played]
        self.ratings = [*others, rating][-MOST_RATINGS:]

    def export(self, path: Path) -> None:
        table = io.StringIO()
        writer = csv.writer(table)
        writer.writerow(Rating.model_fields)
        for rating in self.ratings:
            writer.writerow(map(inert, rating.model_dump(mode="json").values()))
        write_atomically(path, table.getvalue())


def scores_file(notify: Callable[[str], None]) -> UserDocument[Scores]:
    return UserDocument(data_dir(), "scores", Scores, notify)


def ratings_file(notify: Callable[[str], None]) -> UserDocument[Ratings]:
    return UserDocument(data_dir(), "ratings", Ratings, notify, 16 * MEGABYTE)
