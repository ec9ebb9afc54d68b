"""95% intervals over several runs, and for the difference between two brains that met the same seeds."""

from collections.abc import Mapping, Sequence
from math import sqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from adaptivepac.measures.interest import (
    COUNTED,
    MEASURES,
    SAMPLE,
    Parameters,
    resampled,
    sampled,
    share_interval,
)
from adaptivepac.sim.log import Results

Point = dict[str, Any]
"""One run's measures as JSON holds them, with their `intervals` and `counts`. No data gives None."""

_FEW_DEGREES = (12.706, 4.303, 3.182, 2.776)
_FEWEST_VALUES = 9  # independent runs, for an interval that rests on their scatter alone
_BIASED = ("interest", "challenge", "variety")  # in fewer than 50 games, however many runs are averaged
_UNSEEN_PAIRS = 5  # pairs of games that differ, which a sample of pairs that agree may have missed


class Estimate(NamedTuple):
    mean: float
    low: float
    high: float

    def as_share(self) -> "Estimate":
        """The same estimate, clipped to lie between 0 and 1."""
        return Estimate(self.mean, max(self.low, 0.0), min(self.high, 1.0))


def student_95(degrees: int) -> float:
    """Student's two-sided 95% point. From five degrees up, the series is right to 0.002.

    It is not taken from scipy, because `bench learn --runs` works without the extra `bench`.
    """
    if degrees <= len(_FEW_DEGREES):
        return _FEW_DEGREES[degrees - 1]
    return 1.95996 + 2.37227 / degrees + 2.8225 / degrees**2 + 2.5558 / degrees**3 + 1.5895 / degrees**4


def _between_runs(residuals: NDArray[Any]) -> float:
    """Half of Student's interval. A residual is a run's distance from the mean, times its weight in it."""
    runs = len(residuals)
    return student_95(runs - 1) * sqrt(residuals @ residuals * runs / (runs - 1)) if runs > 1 else 0.0


def mean_interval(values: Sequence[float]) -> Estimate:
    """Student's interval, for shares or their differences. Of too few, it says only what is certain."""
    mean = float(np.mean(values))
    if len(values) < _FEWEST_VALUES:
        return Estimate(mean, -1.0, 1.0)
    half = _between_runs(np.subtract(values, mean) / len(values))
    return Estimate(mean, mean - half, mean + half)


class _Pooled(NamedTuple):
    value: float
    below: float
    above: float
    """These two margins are for the luck of the games alone."""
    residuals: NDArray[Any]

    def interval(self, least: float) -> list[float]:
        """A few runs may agree by luck, so the wider of two intervals stands: over runs, or over games."""
        half = _between_runs(self.residuals)
        return [max(self.value - max(self.below, half), least), min(self.value + max(self.above, half), 1.0)]


def _pool(points: Sequence[Point], name: str) -> _Pooled | None:
    """A run weighs as much as the games, captures, steps or choices that its figure rests on."""
    counts = np.array([point["counts"][name] for point in points])
    if not (total := int(counts.sum())):
        return None
    weights, values = counts / total, np.array([point[name] or 0.0 for point in points])
    value = float(counts @ values / total)
    if name in COUNTED:
        margins = abs(np.subtract(share_interval(round(value * total), total), value))
    else:
        each = abs(np.transpose([point["intervals"][name] for point in points]) - values) * weights
        margins = np.linalg.norm(each, 1 if name in _BIASED and counts.max() < SAMPLE else 2, axis=1)
    return _Pooled(value, float(margins[0]), float(margins[1]), weights * (values - value))


def _as_point(pools: Mapping[str, _Pooled | None], least: float) -> Point:
    intervals = {name: pool.interval(least) if pool else [least, 1.0] for name, pool in pools.items()}
    return {name: pool and pool.value for name, pool in pools.items()} | {"intervals": intervals}


def pooled(points: Sequence[Point]) -> Point:
    """Several runs as one. Any other figure of theirs is averaged, and anything else is the first run's."""
    if len(points) == 1:
        return points[0]
    merged = dict(points[0])
    for name in merged.keys() & {"mean_steps", "guess_rate", "imagined_steps", "imagined_per_step"}:
        known = [point[name] for point in points if point[name] is not None]
        merged[name] = float(np.mean(known)) if known else None
    merged["counts"] = {name: sum(point["counts"][name] for point in points) for name in MEASURES}
    return merged | _as_point({name: _pool(points, name) for name in MEASURES}, 0.0)


def difference(
    points: Sequence[Point], others: Sequence[Point], games: Sequence[Results], parameters: Parameters
) -> Point:
    """The first runs minus the others, paired by run and by game. `games` has all the games of each side.

    The two sides' margins are combined by their correlation, as in Newcombe's interval for paired shares.
    """
    samples = [sampled(resampled(side), parameters) for side in games]
    pools: dict[str, _Pooled | None] = dict.fromkeys(MEASURES)
    for name in MEASURES:
        if (one := _pool(points, name)) and (other := _pool(others, name)):
            (var_one, covariance), (_, var_other) = np.cov([sample[name] for sample in samples])
            correlation = covariance / (sqrt(var_one * var_other) + 1e-12)
            correlation -= min(max(correlation, 0), _UNSEEN_PAIRS / len(games[0]))
            below, above = (
                sqrt(a * a + b * b - 2 * correlation * a * b)
                for a, b in ((one.below, other.above), (one.above, other.below))
            )
            pools[name] = _Pooled(one.value - other.value, below, above, one.residuals - other.residuals)
    return _as_point(pools, -1.0)
