"""Finds the most probable traits for some evidence, given a prior over players."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from adaptivepac.players.model.behaviour import ALARM, ALARMS, CALM, HORIZON, LAG, LAGS, REST, SLIP, WIDTH
from adaptivepac.players.model.evidence import Evidence, Floats
from adaptivepac.players.model.likelihood import log_likelihood
from adaptivepac.support.paths import saves_dir

HORIZONS = (0, 3, 5, 8, 12, 16, 22, 30)
PRIOR_FILE = saves_dir() / "priors" / "players.json"

_RATE_PRIOR = 10.0  # decisions' worth of belief in a family's slip and lapse rates
_NOTHING = np.zeros((0, 0)), np.zeros((0, 0, 0)), np.zeros((0, 0))


@dataclass(frozen=True, eq=False)
class Family:
    """One normal component of the prior: typical traits, and how the weights vary around them."""

    name: str
    traits: Floats
    covariance: Floats

    @cached_property
    def precision(self) -> Floats:
        return np.asarray(np.linalg.inv(self.covariance), float)

    def log_density(self, traits: Floats) -> float:
        """Of the weights, up to a constant."""
        offset = traits[CALM:REST] - self.traits[CALM:REST]
        return float(-0.5 * offset @ self.precision @ offset)


@dataclass(frozen=True)
class Fit:
    traits: Floats
    family: Family
    support: float
    """The log probability of the evidence under the family (Laplace's approximation)."""


@cache
def shipped_families() -> tuple[Family, ...]:
    stored = json.loads(PRIOR_FILE.read_text(encoding="utf-8"))["families"]
    return tuple(Family(one["name"], np.array(one["traits"]), np.array(one["covariance"])) for one in stored)


def likelihood(evidence: Evidence, traits: Floats) -> float:
    return log_likelihood(evidence.seen, evidence.features, evidence.weight, traits, *_NOTHING)


def _best_value(evidence: Evidence, traits: Floats, trait: int, values: Iterable[int]) -> Floats:
    candidates = [traits]
    for value in values:
        if value != traits[trait]:
            candidates.append(traits.copy())
            candidates[-1][trait] = value
    # A whole unit of log likelihood keeps a trait that explains nothing, such as a costly horizon, as it is.
    return max(candidates, key=lambda one: likelihood(evidence, one) + (one is traits))


def restructure(evidence: Evidence, traits: Floats) -> Floats:
    """The best lag, horizon and alarm for the present weights, one after the other."""
    traits = _best_value(evidence, traits, LAG, range(LAGS))
    traits = _best_value(evidence, traits, HORIZON, HORIZONS)
    return _best_value(evidence, traits, ALARM, range(ALARMS))


def polish(evidence: Evidence, traits: Floats, family: Family, most_steps: int) -> Fit:
    """EM over slips and lapses, with a Newton step for the weights."""
    for _ in range(most_steps):
        slope, blocks, tallies = np.zeros((2, WIDTH)), np.zeros((2, WIDTH, WIDTH)), np.zeros((3, 2))
        before = log_likelihood(
            evidence.seen, evidence.features, evidence.weight, traits, slope, blocks, tallies
        )
        before += family.log_density(traits)
        curvature = family.precision.copy()
        curvature[:WIDTH, :WIDTH] += blocks[0]
        curvature[WIDTH:, WIDTH:] += blocks[1]
        pull = family.precision @ (family.traits[CALM:REST] - traits[CALM:REST])
        newton = np.linalg.solve(curvature, slope.ravel() + pull)
        rates = (tallies[:, 0] + _RATE_PRIOR * family.traits[SLIP:CALM]) / (tallies[:, 1] + _RATE_PRIOR)
        for stride in (1.0, 0.3, 0.1, 0.0):
            trial = np.concatenate([traits[:SLIP], rates, traits[CALM:REST] + stride * newton])
            after = likelihood(evidence, trial) + family.log_density(trial)
            if after > before:
                break
        traits = trial
        if after - before < 0.1:
            break
    occam = np.linalg.slogdet(curvature)[1] - np.linalg.slogdet(family.precision)[1]
    return Fit(traits, family, after - 0.5 * float(occam))


def fit_afresh(evidence: Evidence, family: Family, alarm: int | None = None) -> Fit:
    traits = family.traits.copy()
    if alarm is not None:
        traits[ALARM] = alarm
    first = polish(evidence, restructure(evidence, traits), family, most_steps=4)
    return polish(evidence, restructure(evidence, first.traits), family, most_steps=6)
