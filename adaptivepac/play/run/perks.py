"""The perks, of which a player chooses one between two levels. Free of numba."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from adaptivepac.play.run.scoring import Scoring
from adaptivepac.play.run.spec import RunSpec
from adaptivepac.sim.rules import Rules
from adaptivepac.support.errors import BadInputError

OFFERED = 3


@dataclass(frozen=True, eq=False)
class Perk:
    """It lasts for the run. Replays name a perk by its id, so a released one never changes."""

    id: str
    name: str
    text: str
    rules: Mapping[str, float] = field(default_factory=dict)
    """What it adds to the rules' numbers."""
    scoring: Mapping[str, int] = field(default_factory=dict)
    needs_traps: bool = False

    def applied_to(self, rules: Rules, scoring: Scoring) -> tuple[Rules, Scoring]:
        sums = {name: getattr(scoring, name) + gain for name, gain in self.scoring.items()}
        return rules.plus(self.rules), replace(scoring, **sums)

    def fits(self, rules: Rules) -> bool:
        """Whether these rules leave room for it, which a variant may not."""
        try:
            rules.plus(self.rules)
        except BadInputError:
            return False
        return bool(rules.waves) or "wave_share" not in self.rules


NERVE = Perk("nerve", "Nerve", "Narrow escapes raise your multiplier too.", needs_traps=True)
AMNESIA = Perk(
    "amnesia", "Amnesia", "A power pellet makes them forget your routes for 8 s.", needs_traps=True
)
AMNESIA_STEPS = 64
_ALL = (
    Perk("fright", "Long fright", "Ghosts flee for 2 s longer.", {"fright_steps": 16}),
    Perk("treacle", "Treacle", "Ghosts are a sixth slower.", {"ghost_speed": -0.08}),
    Perk("tide", "Spring tide", "Waves end sooner, and more pellets fly to you.", {"wave_share": -0.1}),
    Perk("magnet", "Magnet", "Pellets next to you fly to you.", {"magnet": 1}),
    Perk("life", "Spare life", "One more life, right now.", {"lives": 1}),
    Perk(
        "feast",
        "Feast",
        "Power pellets are worth 500, and eaten ghosts pay double.",
        scoring={"power_pellet": 450, "first_ghost": 200},
    ),
    Perk(
        "prize",
        "Treasure",
        "Prizes are worth 1,000 more, and stay 10 s longer.",
        {"prize_points": 1000, "prize_steps": 80},
    ),
    Perk(
        "stakes",
        "High stakes",
        "Your multiplier goes up to ×8, and fades half as fast.",
        scoring={"top_multiplier": 3, "glow_steps": 96},
    ),
    Perk(
        "warning",
        "Sixth sense",
        "You see traps sooner, and bluffs pay triple.",
        {"trap_warning": 4},
        {"bluff": 20},
        needs_traps=True,
    ),
    Perk(
        "decoy",
        "Decoy",
        "After a bluff, they chase a decoy down your old route.",
        {"decoy_steps": 32},
        needs_traps=True,
    ),
    NERVE,
    AMNESIA,
)
PERKS = {perk.id: perk for perk in _ALL}


def offer(spec: RunSpec, level: int, held: Collection[Perk], sets_traps: bool) -> tuple[Perk, ...]:
    """The perks come off one shuffled deck, so its first round is the same whatever the player chooses."""
    deck = [PERKS[name] for name in spec.shuffled(PERKS, "perks")]
    cut = OFFERED * (level - 2) % len(deck)
    usable = (perk for perk in deck[cut:] + deck[:cut] if sets_traps or not perk.needs_traps)
    return tuple(perk for perk in usable if perk not in held and perk.fits(spec.rules))[:OFFERED]
