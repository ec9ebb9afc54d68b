"""What earns points under each rule set, as numbers. Free of numba."""

from dataclasses import dataclass, replace

from adaptivepac.sim.rules import Rules
from adaptivepac.sim.run_log import MOST_LEVELS


@dataclass(frozen=True)
class Scoring:
    """The defaults are Classic's. Points are multiplied by the rank and the multiplier, both 1 in Classic."""

    levels: int = 1
    """A run that clears so many is over."""
    pellet: int = 10
    power_pellet: int = 50
    first_ghost: int = 200
    """Each further ghost of one power pellet is worth twice the one before."""
    clearing: int = 500
    step_saved: int = 2
    """Points for each step by which a level is cleared under par."""
    bluff: int = 0
    """Points for each pellet since the last bluff, so that bluffing more often earns no more."""
    bounty: int = 0
    extra_lives_at: tuple[int, ...] = ()
    top_multiplier: int = 1
    glow_steps: int = 48
    """Steps of safety after which the multiplier drops by one."""
    has_perks: bool = False


CLASSIC = Scoring()
ARCADE_1 = Scoring(
    MOST_LEVELS, clearing=0, step_saved=0, extra_lives_at=(50_000, 500_000, 2_000_000), top_multiplier=5
)
ARCADE_2 = replace(
    ARCADE_1,
    bluff=10,
    bounty=1000,
    extra_lives_at=(100_000, 1_000_000, 5_000_000),
    glow_steps=96,
    has_perks=True,
)


def scoring_of(rules: Rules) -> Scoring:
    """Replays are scored again from their moves, so a released row never changes."""
    return (ARCADE_1, ARCADE_2)[rules.version - 1] if rules.arcade else CLASSIC
