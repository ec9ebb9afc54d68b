"""The conditions of a session that a learner may know. Free of numba."""

from dataclasses import dataclass, replace

from adaptivepac.sim.maze import Maze
from adaptivepac.sim.rules import NO_LIMIT, PUBLISHED, Rules, measured_steps
from adaptivepac.support.errors import unknown_name

BEAT = 50  # steps of play from one round of learning to the next
AIMS = {"gentle": 0.35, "balanced": 0.6, "fierce": 0.85}
_ENDLESS = 4  # times t_max: by then a player who means to clear the maze has


@dataclass(frozen=True)
class Conditions:
    maze: Maze
    rules: Rules = PUBLISHED
    challenge: str = "balanced"

    def __post_init__(self) -> None:
        if self.challenge not in AIMS:
            raise unknown_name("challenge", self.challenge, AIMS)

    @property
    def aim(self) -> float:
        """The catch rate that the player chose."""
        return AIMS[self.challenge]

    @property
    def imagined_rules(self) -> Rules:
        """Imagined games end as the real ones do, but none goes on for ever."""
        if self.rules.limit(self.maze) < NO_LIMIT:
            return self.rules
        return replace(self.rules, step_limit=_ENDLESS * measured_steps(self.maze))
