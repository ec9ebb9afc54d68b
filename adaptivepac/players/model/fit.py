"""Finds the most probable traits for some evidence, within one family of players."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from adaptivepac.players.model.evidence import Evidence
from adaptivepac.players.model.layout import ALARM, ALARMS, HORIZON, LAG, LAGS, REST, SLIP, WEIGHTS
from adaptivepac.players.model.likelihood import Floats
from adaptivepac.players.model.prior import Family

HORIZONS = (0, 3, 5, 8, 12, 16, 22, 30)
LARGEST_WEIGHT = 1e4

_RATE_PRIOR = np.array([4.0, 10.0, 10.0])  # decisions' worth of belief in a family's slip and lapse rates
_HOPELESS = 25.0  # log odds behind, after which a rough fit is not worth finishing
_WORTH_A_CHANGE = 1.0  # of log likelihood; so a trait that explains nothing, such as a costly horizon, stays


@dataclass(frozen=True)
class Fit:
    traits: Floats
    family: Family
    support: float
    """The log probability of the evidence under the family (Laplace's approximation)."""


def _best_value(
    evidence: Evidence, traits: Floats, family: Family, trait: int, values: Iterable[int]
) -> Floats:
    candidates = [traits]
    for value in values:
        if value != traits[trait]:
            candidates.append(traits.copy())
            candidates[-1][trait] = value

    def merit(one: Floats) -> float:
        return evidence.log_likelihood(one) + family.log_density(one) + _WORTH_A_CHANGE * (one is traits)

    return max(candidates, key=merit)


def _restructured(evidence: Evidence, traits: Floats, family: Family) -> Floats:
    """The best lag, horizon and alarm for the present weights, one after the other."""
    traits = _best_value(evidence, traits, family, LAG, range(LAGS))
    traits = _best_value(evidence, traits, family, HORIZON, HORIZONS)
    return _best_value(evidence, traits, family, ALARM, range(ALARMS))


def polish(evidence: Evidence, traits: Floats, family: Family, most_steps: int) -> Fit:
    """EM over slips and lapses, with a Newton step for the weights."""
    for _ in range(most_steps):
        before, sums = evidence.sums(traits)
        before += family.log_density(traits)
        curvature, weights = sums.curvature + family.precision, traits[WEIGHTS:REST]
        prior_slope = family.precision @ (family.traits[WEIGHTS:REST] - weights)
        newton = np.linalg.solve(curvature, sums.slope + prior_slope)
        explained, occasions = sums.responsibilities.T
        rates = (explained + _RATE_PRIOR * family.traits[SLIP:WEIGHTS]) / (occasions + _RATE_PRIOR)
        for stride in (1.0, 0.3, 0.1, 0.0):
            moved = np.clip(weights + stride * newton, -LARGEST_WEIGHT, LARGEST_WEIGHT)
            trial = np.concatenate([traits[:SLIP], rates, moved])
            after = evidence.log_likelihood(trial) + family.log_density(trial)
            if after > before:
                break
        traits = trial
        if after - before < 0.1:
            break
    occam = np.linalg.slogdet(curvature)[1] - family.log_sharpness
    return Fit(traits, family, after - 0.5 * float(occam))


def refine(evidence: Evidence, traits: Floats, family: Family, most_steps: int) -> Fit:
    return polish(evidence, _restructured(evidence, traits, family), family, most_steps)


def fit_afresh(evidence: Evidence, family: Family, alarm: int | None = None, to_beat: float = -np.inf) -> Fit:
    traits = family.traits.copy()
    if alarm is not None:
        traits[ALARM] = alarm
    first = refine(evidence, traits, family, most_steps=4)
    if first.support < to_beat - _HOPELESS:
        return first
    return refine(evidence, first.traits, family, most_steps=6)
