"""All that a study keeps of one participant, in one file, so that a crash leaves no half of it."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from adaptivepac.sim.log import GameLog
from adaptivepac.storage.formats import upgrades
from adaptivepac.storage.formats.brain_file import BrainFile
from adaptivepac.storage.formats.documents import Count, Format, Model, Text, Time
from adaptivepac.storage.formats.stored_game import StoredGame, StoredMaze
from adaptivepac.storage.formats.study_plan import PRACTICE, Plan
from adaptivepac.support.reading import MEGABYTE

PARTICIPANT_ID = r"[\w-]{1,40}"

Choice = Literal["first", "second", "neither"]


class StudyGame(Model):
    block: Count
    """0 is the practice game. Blocks 1 and 2 are the first pair, 3 and 4 the second, and so on."""
    condition: Text
    seed: Annotated[int, Field(ge=0, lt=2**63)]
    ended: Time
    game: StoredGame

    @property
    def finished(self) -> bool:
        """False for one that was left, and then played again."""
        return self.game.outcome != "playing"


class Answer(Model):
    first: Text
    second: Text
    choice: Choice
    answered: Time

    @property
    def preferred(self) -> str | None:
        return {"first": self.first, "second": self.second}.get(self.choice)


class StudyFile(Model):
    participant: Annotated[str, Field(pattern=f"^{PARTICIPANT_ID}$")]
    scripted: Text | None
    """The player that stood in for a person, in a pilot."""
    order: Count
    agreed: Time
    release: Text
    plan: Plan
    maze: StoredMaze
    answers: list[Answer] = Field(default_factory=list)
    games: list[StudyGame] = Field(default_factory=list)
    ghosts: BrainFile | None = None
    """The team of a block that is under way, as it was after the last finished game."""

    @property
    def logs(self) -> list[GameLog]:
        return [game.game.log(self.maze.maze) for game in self.games]

    def block(self, number: int) -> list[StudyGame]:
        return [game for game in self.games if game.block == number and game.finished]

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        for game in self.games:
            game.game.check_fits(self.maze.maze)
            if game.condition not in (self.plan.names if game.block else [PRACTICE]) or not game.game.steps:
                raise ValueError("a game is empty, or its condition is not in the plan")
        for pair, answer in enumerate(self.answers):
            for block, name in enumerate((answer.first, answer.second), 2 * pair + 1):
                if [game.condition for game in self.block(block)] != [name] * self.plan.games:
                    raise ValueError(f"answer {pair + 1} does not match the games before it")
        pairs = [frozenset((answer.first, answer.second)) for answer in self.answers]
        if len({pair for pair in pairs if len(pair) == 2}) < len(pairs):
            raise ValueError("a pair was answered twice, or sets a condition against itself")
        return self


STUDY_FORMAT = Format("participant", StudyFile, upgrades.PARTICIPANT, 32 * MEGABYTE)
