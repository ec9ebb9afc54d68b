"""Intervals over a few runs."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

_FEW_DEGREES = (12.706, 4.303, 3.182, 2.776)


class Estimate(NamedTuple):
    mean: float
    low: float
    high: float

    def as_share(self) -> "Estimate":
        """For a quantity that lies between 0 and 1."""
        return Estimate(self.mean, max(self.low, 0.0), min(self.high, 1.0))


def student_95(degrees: int) -> float:
    """Student's two-sided 95% point. From five degrees up, the series is right to 0.002.

    It is not taken from scipy, because `bench learn --runs` works without the extra `bench`.
    """
    if degrees <= len(_FEW_DEGREES):
        return _FEW_DEGREES[degrees - 1]
    return 1.95996 + 2.37227 / degrees + 2.8225 / degrees**2 + 2.5558 / degrees**3 + 1.5895 / degrees**4


def mean_interval(values: Sequence[float]) -> Estimate:
    """Of at least two independent values."""
    mean = float(np.mean(values))
    half = student_95(len(values) - 1) * float(np.std(values, ddof=1) / np.sqrt(len(values)))
    return Estimate(mean, mean - half, mean + half)
