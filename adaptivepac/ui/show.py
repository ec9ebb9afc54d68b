"""How a demo is shown."""

from dataclasses import dataclass
from pathlib import Path

FASTEST_DRAWN = 100


@dataclass(frozen=True)
class Show:
    rival: str | None = None
    """A second brain, set beside the first."""
    speed: float = 1
    games: int | None = None
    screenshot: Path | None = None
    patient: bool = False
    """Hold the game when it is about to outrun the learner."""
