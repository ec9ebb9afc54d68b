"""Everything about a game but who plays it. Free of numba."""

from dataclasses import dataclass, replace

from adaptivepac.brains.challenges import AIMS, DEFAULT_CHALLENGE
from adaptivepac.measures.interest import Parameters
from adaptivepac.sim.maze import Maze
from adaptivepac.sim.rules import NO_LIMIT, PUBLISHED, Rules, measured_steps
from adaptivepac.support.errors import unknown_name

BEAT = 50  # steps of play from one round of learning to the next
_ENDLESS = 4  # times t_max: by then a player who means to clear the maze has


@dataclass(frozen=True)
class Conditions:
    maze: Maze
    rules: Rules = PUBLISHED
    challenge: str | None = None
    """None where nobody chose one: each brain then keeps its own aim."""
    rank: int | None = None
    """The rung at which a `Ranked` brain must play. None leaves that to the challenge."""
    custom_parameters: Parameters | None = None

    def __post_init__(self) -> None:
        if self.challenge is not None and self.challenge not in AIMS:
            raise unknown_name("challenge", self.challenge, AIMS)

    @property
    def aim(self) -> float:
        """The catch rate that the player chose."""
        return AIMS[self.challenge or DEFAULT_CHALLENGE]

    @property
    def parameters(self) -> Parameters:
        """Of the measures: the published ones, unless an experiment has its own."""
        return self.custom_parameters or Parameters.of(self.maze, self.rules)

    @property
    def imagined_rules(self) -> Rules:
        """Imagined games end as the real ones do, but none goes on for ever."""
        if self.rules.limit(self.maze) < NO_LIMIT:
            return self.rules
        return replace(self.rules, step_limit=_ENDLESS * measured_steps(self.maze, self.rules))
