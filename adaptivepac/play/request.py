"""What was asked for, in a menu or on the command line."""

import secrets
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from adaptivepac.brains.challenges import DEFAULT_CHALLENGE
from adaptivepac.sim.maze import Maze

FASTEST_DRAWN = 100

RulesName = Literal["published", "arcade"]


def fresh_seed() -> int:
    return secrets.randbelow(1_000_000)


@dataclass(frozen=True)
class Request:
    maze: Maze
    brain: str
    """Anything that `--brain` takes."""
    challenge: str | None = DEFAULT_CHALLENGE
    """None leaves each brain to its own aim."""
    seed: int = field(default_factory=fresh_seed)
    code: str | None = None
    player: str | None = None
    """A scripted player, or None for a person."""
    repeatable: bool = False
    """Learn between two steps and not in the worker, so that the seed decides everything."""
    from_first_game: bool = False
    """Meet the seed's games from its first, however many the team has played."""
    rules: RulesName = "published"
    stay_on_maze: bool = False
    """An arcade run plays every level on `maze`, and does not go through the shipped ones."""

    @property
    def challenge_name(self) -> str:
        return self.challenge or DEFAULT_CHALLENGE


@dataclass(frozen=True)
class Show:
    """How a demo is shown."""

    rival: str | None = None
    """A second brain, set beside the first."""
    speed: float = 1
    games: int | None = None
    screenshot: Path | None = None
    patient: bool = False
    """Hold the game when it is about to outrun the learner."""


def short_name(choice: str) -> str:
    """A name without the folders of a path."""
    return (
        choice.replace("\\", "/").rsplit("/", 1)[-1] if choice.endswith(".json") or ":" in choice else choice
    )
