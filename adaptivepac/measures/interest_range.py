"""Where the long-run interest of some ghosts probably lies, given a few games against them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from adaptivepac.measures.interest import (
    INTERESTING,
    SAMPLE,
    Parameters,
    capture_steps,
    challenge,
    coverage,
    variety,
)
from adaptivepac.sim.log import Results

FEWEST_FOR_A_VERDICT = 10

_DRAWS = 600
# The top is further out, because unequal weights tend to lower the variety.
_PERCENTILES = 1, 50, 99.5
_UNSEEN_GAMES, _UNSEEN_WEIGHT = 4, 0.6  # of each, beside 1 for a game that was played
_UNSEEN_COVERAGE = 0.3  # its standard deviation


class Sample(NamedTuple):
    """One game, in terms that hold on any maze."""

    length: float
    """The game's length, from 0 at t_min to 1 at t_max."""
    coverage: float

    @classmethod
    def of(cls, result: Results, parameters: Parameters) -> "Sample":
        t_min, t_max = parameters.t_min, parameters.t_max
        length = (capture_steps(result, parameters).item() - t_min) / (t_max - t_min)
        return cls(length, coverage(result, parameters).item())


class Reading(NamedTuple):
    low: float
    middle: float
    high: float
    games: int
    challenge: float
    variety: float
    coverage: float

    @property
    def verdict(self) -> str | None:
        """`gripping` or `dull`, once enough games put the whole range on one side."""
        if self.games < FEWEST_FOR_A_VERDICT or self.low < INTERESTING <= self.high:
            return None
        return "gripping" if self.low >= INTERESTING else "dull"


def reading_of(samples: Sequence[Sample], parameters: Parameters) -> Reading:
    """A Bayesian bootstrap. Each draw weighs the games anew, with a few that might have happened instead."""
    rng, unseen = np.random.default_rng(0), (_DRAWS, _UNSEEN_GAMES)
    played = np.broadcast_to(np.reshape(samples, (-1, 2)).T[:, np.newaxis], (2, _DRAWS, len(samples)))
    # A third of the unseen games end at once, a third never, and a third at some time in between.
    length = np.hstack([played[0], rng.uniform(-1, 2, unseen).clip(0, 1)])
    usual = played[1].mean() if samples else 0.5
    roaming = np.hstack([played[1], rng.normal(usual, _UNSEEN_COVERAGE, unseen).clip(0, 1)])
    weight = rng.dirichlet([1.0] * len(samples) + [_UNSEEN_WEIGHT] * _UNSEEN_GAMES, _DRAWS)

    # Interest is defined on 50 games, so each game is repeated in proportion to its weight.
    repeats = np.diff(np.rint(SAMPLE * weight.cumsum(1)), prepend=0).astype(int)
    fifty = np.repeat(length, repeats.ravel()).reshape(_DRAWS, SAMPLE)
    steps = np.rint(parameters.t_min + fifty * (parameters.t_max - parameters.t_min))
    parts = challenge(steps, parameters), variety(steps, parameters), (weight * roaming).sum(1)
    interest = np.average(parts, axis=0, weights=parameters.weights)
    low, middle, high = np.percentile(interest, _PERCENTILES).tolist()
    return Reading(low, middle, high, len(samples), *np.median(parts, axis=1).tolist())
