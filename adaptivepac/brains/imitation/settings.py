"""What can be set in imitation learning. Free of numba."""

from dataclasses import dataclass

MOST_AGENTS = MOST_RULES = 1024
_FULL_LEAN = 0.15  # the miss in catch rate from which the rewards lean as far as they go


@dataclass(frozen=True)
class Rewards:
    ground: float = 1.0
    """For a move that brings a ghost nearer the player; a move away costs as much."""
    capture: float = 30.0
    """For each ghost, when any of them catches the player."""
    pellet: float = -0.5
    """For each ghost, when the player eats a pellet."""
    close_ground: float = 0.0
    """Added to `ground` for a ghost that is close enough for the player to see it back off."""
    fresh_ground: float = 0.0
    """For a move onto a cell that this ghost has not been on in this game."""
    trodden_ground: float = 0.0
    """For a move onto any other cell."""

    @classmethod
    def towards(cls, shortfall: float) -> "Rewards":
        """The rewards for ghosts that should catch the player so much more often, or less."""
        lean = min(max(shortfall / _FULL_LEAN, -1.0), 1.0)
        return cls(
            ground=0.5 * lean,
            capture=10 + 30 * lean,
            pellet=-0.25 * max(lean, 0.0),
            close_ground=1.0,
            fresh_ground=1.0,
            trodden_ground=-1.5,
        )


@dataclass(frozen=True)
class ImitationSettings:
    population: int = 32
    elite: int = 4
    sigma: int = 40
    """How many rules an agent is offered in a round, and how many it may mutate."""
    rules: int = 100
    gamma: float = 0.7
    stretch: int = 2000
    """Steps of unseen play for each agent in a round."""
    rewards: Rewards = Rewards()
    drift: float = 1.0
    """The standard deviation, in cells, by which a mutation shifts each sense of a situation."""
    redraw: float = 0.5
    """The chance that a mutation draws the move afresh."""
    mutation: float = 0.1
    """In plain evolution, the chance that a rule of an offspring mutates."""
    parting: bool | None = None
    """Whether ghosts that share a cell part at the next junction. None says yes to the method `fitting`."""
    method: str | None = None
    """`published` only learns to catch. `fitting` heeds the challenge and the objective.

    None is `fitting` if either of those was chosen.
    """

    def __post_init__(self) -> None:
        if not isinstance(self.parting, bool | None):
            raise ValueError(f"parting must be True or False, not {self.parting!r}")
        if self.method not in ("published", "fitting", None):
            raise ValueError(f"method must be 'published' or 'fitting', not {self.method!r}")
        limits = {
            "population": (2, MOST_AGENTS),
            "elite": (1, self.population - 1),
            "rules": (1, MOST_RULES),
            "sigma": (0, MOST_RULES),
            "gamma": (0, 1),
            "stretch": (2, 10**6),
            "drift": (0, 128),
            "redraw": (0, 1),
            "mutation": (0, 1),
        }
        for name, (least, most) in limits.items():
            if not least <= getattr(self, name) <= most:
                raise ValueError(f"{name} must be from {least} to {most}, not {getattr(self, name)}")
