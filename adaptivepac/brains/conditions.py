"""Everything about a game but who plays it. Free of numba."""

from dataclasses import dataclass, replace
from typing import Any

from adaptivepac.brains.challenges import aim_of, parse_challenge
from adaptivepac.brains.objective import Objective
from adaptivepac.measures.interest import Parameters
from adaptivepac.sim.maze import Maze
from adaptivepac.sim.rules import NO_LIMIT, PUBLISHED, Rules, measured_steps

BEAT = 50  # steps of play from one round of learning to the next
_ENDLESS = 4  # times t_max: by then a player who means to clear the maze has


@dataclass(frozen=True)
class Conditions:
    maze: Maze
    rules: Rules = PUBLISHED
    challenge: str | float | None = None
    """A name or a catch rate. None where nobody chose one: each brain then keeps its own aim."""
    rank: int | None = None
    """The rung at which a `Ranked` brain must play. None leaves that to the challenge."""
    custom_parameters: Parameters | None = None
    objective: Objective | None = None
    """What the ghosts maximise. None is `paced_interest`."""
    model: Any = None
    """The model of the player. None is the built-in one."""

    def __post_init__(self) -> None:
        if self.challenge is not None:
            object.__setattr__(self, "challenge", parse_challenge(self.challenge))

    @property
    def aim(self) -> float:
        """The catch rate that the player chose."""
        return aim_of(self.challenge)

    @property
    def parameters(self) -> Parameters:
        """The measures' parameters: the published ones, unless an experiment has its own."""
        return self.custom_parameters or Parameters.of(self.maze, self.rules)

    @property
    def imagined_rules(self) -> Rules:
        """Imagined games end as the real ones do, but none goes on for ever."""
        if self.rules.limit(self.maze) < NO_LIMIT:
            return self.rules
        return replace(self.rules, step_limit=_ENDLESS * measured_steps(self.maze, self.rules))
