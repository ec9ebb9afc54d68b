"""The player's ratings of games. They never leave this computer."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from adaptivepac.storage.atomic import write_atomically
from adaptivepac.storage.formats import upgrades
from adaptivepac.storage.formats.documents import Count, Format, Model, Text, Time
from adaptivepac.storage.formats.spreadsheet import as_csv
from adaptivepac.support.reading import MEGABYTE

MOST_RATINGS = 10_000


class Rating(Model):
    """One game, and the measures over the recent games as they stood when it ended."""

    played: Time
    rating: Annotated[int, Field(ge=1, le=5)]
    maze: Text
    maze_hash: Text
    brain: Text
    difficulty: Text
    speed: Count
    outcome: Literal["caught", "cleared"]
    steps: Count
    eaten: Count
    game_coverage: float
    games: Count
    interest: float
    challenge: float
    variety: float
    coverage: float
    forecast: float | None
    rules: Text
    rules_version: Count


class Ratings(Model):
    ratings: list[Rating] = Field(default_factory=list)

    def export(self, path: Path) -> None:
        write_atomically(path, as_csv(self.model_dump(mode="json")["ratings"], Rating.model_fields))


RATINGS_FORMAT = Format("ratings", Ratings, upgrades.RATINGS, 16 * MEGABYTE)
