"""What is believed of a player before they have played: a mixture of a few families of players."""

import json
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from adaptivepac.players.model.layout import (
    AT_JUNCTION,
    BOLD,
    FEATURE_OF_WEIGHT,
    MOOD_OF_WEIGHT,
    MOODS,
    REST,
    SLIP,
    WEIGHTS,
)
from adaptivepac.players.model.likelihood import Floats
from adaptivepac.support.paths import saves_dir

PRIOR_FILE = saves_dir() / "priors" / "players.json"
# A stored model names its family by number, so new families go at the end.
FAMILIES = ("anyone", "wanderer", "planner", "person", "routine")
ANYONE, WANDERER, PLANNER, PERSON, ROUTINE = range(len(FAMILIES))
ARRAYS = ("traits", "spreads", "apart", "modes")


@dataclass(frozen=True, eq=False)
class Family:
    """One normal component of the prior: typical traits, and how the weights vary around them."""

    traits: Floats
    spreads: Floats
    """By feature, how far a player's weight strays in all moods together."""
    apart: Floats
    """How far it strays further, as a share of that: with alarm, and between junction and corridor."""
    modes: Floats
    """Rows along which many weights vary together."""
    firmness: float = 0.0
    """The log odds against each trait of the structure that is not the typical one."""

    @cached_property
    def precision(self) -> Floats:
        moods = np.arange(len(MOODS))
        alarm, place = np.where(moods == BOLD, BOLD, moods % AT_JUNCTION), moods // AT_JUNCTION
        kinship = 1 + sum(
            share**2 * np.equal.outer(kind, kind)
            for share, kind in zip(self.apart, (alarm, place), strict=True)
        )
        kinship = kinship + min(self.apart) ** 2 / 4 * np.eye(len(MOODS))
        by_feature = np.diag(self.spreads**2)[np.ix_(FEATURE_OF_WEIGHT, FEATURE_OF_WEIGHT)]
        covariance = kinship[np.ix_(MOOD_OF_WEIGHT, MOOD_OF_WEIGHT)] * by_feature + self.modes.T @ self.modes
        return np.asarray(np.linalg.inv(covariance), float)

    @cached_property
    def log_sharpness(self) -> float:
        return float(np.linalg.slogdet(self.precision)[1])

    def log_density(self, traits: Floats) -> float:
        """It is exact up to an added constant."""
        offset = traits[WEIGHTS:REST] - self.traits[WEIGHTS:REST]
        departures = np.count_nonzero(traits[:SLIP] != self.traits[:SLIP])
        return float(-0.5 * offset @ self.precision @ offset - self.firmness * departures)


Prior = tuple[Family, ...]
"""The families, in the order of FAMILIES."""


@cache
def shipped_prior() -> Prior:
    stored = json.loads(PRIOR_FILE.read_text(encoding="utf-8"))["families"]
    families = []
    for name in FAMILIES:
        traits, spreads, apart, modes = (np.array(stored[name][part], float) for part in ARRAYS)
        families.append(Family(traits, spreads, apart, modes, stored[name]["firmness"]))
    return tuple(families)
