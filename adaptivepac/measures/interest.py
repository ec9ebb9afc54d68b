"""The measures: pure functions over game results."""

from dataclasses import dataclass, field
from math import ceil, nan, sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from adaptivepac.measures.pacing import PACING, pacing
from adaptivepac.sim.log import OPENING_STEPS, RESULT, Results
from adaptivepac.sim.maze import GHOSTS, Maze
from adaptivepac.sim.rules import CAUGHT, CLEARED, PUBLISHED, PUBLISHED_PELLETS, Rules, measured_steps

INTERESTING = 0.7
SAMPLE = 50
MEASURES = (
    "performance",
    "interest",
    "challenge",
    "variety",
    "coverage",
    "catch_rate",
    "late_danger",
    "clear_rate",
    *PACING,
)
COUNTED = ("catch_rate", "late_danger", "clear_rate", "early_share", "late_share")
"""The measures that are a share of whole games."""
_FEWEST_SAMPLES = 200
_Z95 = 1.96

Values = NDArray[Any]
"""Games run along the last axis, so that one call measures many samples."""


@dataclass(frozen=True)
class Parameters:
    """The published values, for the reference maze."""

    t_min: int = 30
    t_max: int = 300
    e_min: float = 70
    e_max: int = 187
    challenge_exponent: float = 0.5
    variety_exponent: float = 1.0
    coverage_exponent: float = 4.0
    weights: tuple[float, float, float] = (1, 2, 3)

    @classmethod
    def of(cls, maze: Maze, rules: Rules = PUBLISHED) -> "Parameters":
        pellets, t_max = rules.pellets(maze), measured_steps(maze, rules)
        return cls(t_max=t_max, e_min=cls.e_min * pellets / PUBLISHED_PELLETS, e_max=pellets)


@dataclass(frozen=True)
class Measures:
    performance: float
    interest: float
    challenge: float
    variety: float
    coverage: float
    catch_rate: float
    late_danger: float
    clear_rate: float
    games: int
    steps: int
    intervals: dict[str, tuple[float, float]] = field(default_factory=dict)
    """95% intervals, by measure; `protocol` fills them."""
    early_share: float = 0.0
    late_share: float = 0.0
    pressure: float = 0.0
    retreats: float = 0.0
    counts: dict[str, int] = field(default_factory=dict, repr=False)
    """The games, captures, steps or choices that each measure rests on; `protocol` fills them."""

    @property
    def mean_steps(self) -> float:
        return self.steps / max(self.games, 1)


def capture_steps(results: Results, parameters: Parameters) -> Values:
    steps = np.clip(results["steps"], parameters.t_min, parameters.t_max)
    return np.where(results["outcome"] == CAUGHT, steps, parameters.t_max)


def performance(caught: Values, eaten: Values, parameters: Parameters) -> Values:
    starved = np.minimum(1 + (parameters.e_min - eaten.mean(-1)) / parameters.e_max, 1)
    return np.asarray((caught.mean(-1) + starved) / 2)


def challenge(steps: Values, parameters: Parameters) -> Values:
    """Near 0 when games all end alike, whether quickly or never."""
    return np.asarray(np.maximum(1 - steps.mean(-1) / steps.max(-1), 0) ** parameters.challenge_exponent)


def variety(steps: Values, parameters: Parameters) -> Values:
    """s² / s²max, whose factors N / (N - 1) cancel."""
    widest = (parameters.t_max - parameters.t_min) ** 2 / 4
    return np.asarray((steps.var(-1) / widest) ** parameters.variety_exponent)


def coverage(results: Results, parameters: Parameters, ghost: int | None = None) -> Values:
    """Hn of each game: one ghost's own, or else the mean of those that take part."""
    each = results["entropy"].astype(float) ** parameters.coverage_exponent
    return np.asarray(each.sum(-1) / (GHOSTS - results["absent"]) if ghost is None else each[..., ghost])


def _shares(results: Results, parameters: Parameters) -> dict[str, tuple[Values, Values]]:
    """The part and the whole of each measure that is a share."""
    caught, late = results["outcome"] == CAUGHT, results["steps"] > parameters.t_max / 2
    every = np.ones_like(caught)
    shares = {
        "catch_rate": (caught, every),
        "late_danger": (caught & late, late),
        "clear_rate": (results["outcome"] == CLEARED, every),
        **pacing(results, parameters.e_max),
    }
    return {name: (part.sum(-1), whole.sum(-1)) for name, (part, whole) in shares.items()}


def sampled(results: Results, parameters: Parameters) -> dict[str, Values]:
    """Every measure of each row of games. A share of nothing is 0 here, so that a learner can add it up."""
    steps, caught = capture_steps(results, parameters), results["outcome"] == CAUGHT
    parts = challenge(steps, parameters), variety(steps, parameters), coverage(results, parameters).mean(-1)
    weighted = sum(weight * part for weight, part in zip(parameters.weights, parts, strict=True))
    return {
        "performance": performance(caught, results["eaten"], parameters),
        "interest": np.asarray(weighted / sum(parameters.weights)),
        "challenge": parts[0],
        "variety": parts[1],
        "coverage": parts[2],
        **{name: part / np.maximum(whole, 1) for name, (part, whole) in _shares(results, parameters).items()},
    }


def measure(results: Results, parameters: Parameters) -> Measures:
    """All the games as one sample."""
    values: dict[str, Any] = {name: float(value) for name, value in sampled(results, parameters).items()}
    return Measures(**values, games=len(results), steps=int(results["steps"].sum(dtype=np.int64)))


def share_interval(hits: float, count: float) -> tuple[float, float]:
    """Wilson's 95% interval with the continuity correction, without which it misses rare events too often."""

    def lower(hits: float) -> float:
        hits -= 0.5
        if hits <= 0:
            return 0.0
        return (hits + _Z95**2 / 2 - _Z95 * sqrt(hits * (1 - hits / count) + _Z95**2 / 4)) / (count + _Z95**2)

    return lower(hits), 1 - lower(count - hits)


def resampled(results: Results) -> Results:
    """Rows of 50 games, drawn with replacement. Two series of one length get the same draws."""
    return results.take(np.random.default_rng(1).integers(len(results), size=(_FEWEST_SAMPLES, SAMPLE)))


def _extreme_games(results: Results, parameters: Parameters) -> Results:
    """Caught at once, at the usual time or never; with the least and the most roaming and pressing."""
    games, longest = np.zeros((2, 3), RESULT), results["steps"].max()
    games["steps"] = 1, min(capture_steps(results, parameters).mean(), longest), longest
    games["eaten"], games["outcome"] = (0, 0, parameters.e_max), (CAUGHT, CAUGHT, CLEARED)
    games["close_choices"] = results["close_choices"].max()
    most = games[1]
    most["entropy"], most["retreats"] = 1, most["close_choices"]
    most["pressed_steps"] = np.maximum(most["steps"] - OPENING_STEPS, 0)
    return games.ravel()


def _margins(results: Results, parameters: Parameters) -> dict[str, tuple[float, float]]:
    """How far below and above each measure its 95% interval reaches.

    A plain bootstrap cannot see a kind of game that the sample lacks, such as a rare capture. So it is run
    with one extreme game added, for each extreme, and the widest bounds stand. Clopper and Pearson's
    interval does the same for a share.
    """
    games, drawn = len(results) + 1, resampled(results)
    slots = np.random.default_rng(2).choice(drawn.size, ceil(drawn.size / games), replace=False)
    plain, mixed = sampled(drawn, parameters), []
    for extreme in _extreme_games(results, parameters):
        drawn.ravel()[slots] = extreme
        mixed.append(sampled(drawn, parameters))
    margins = {}
    for name, usual in plain.items():
        values = np.array([one[name] for one in mixed])
        shift, half = values.mean(1) - usual.mean(), _Z95 * values.std(1) * sqrt(SAMPLE / games)
        margins[name] = max(float((half - shift).max()), 0), max(float((half + shift).max()), 0)
    return margins


def protocol(results: Results, parameters: Parameters) -> Measures:
    """The published protocol: P, I and its parts are means over random samples of 50 games.

    It takes at least 200 samples, not 10, so that drawing them adds no noise of its own. Shares are of all
    the games together. A share of nothing is NaN, and may be anything from 0 to 1.
    """
    games, rng = len(results), np.random.default_rng(0)
    size = min(SAMPLE, games)
    groups = games // size
    shuffles = np.arange(-(-_FEWEST_SAMPLES // groups) * games, dtype=np.int32).reshape(-1, games)
    shuffles %= games  # in place, as is the shuffle: a long run has millions of games
    rows = rng.permuted(shuffles, axis=1, out=shuffles)[:, : groups * size].reshape(-1, size)
    batches = [sampled(results.take(rows[at : at + 1000]), parameters) for at in range(0, len(rows), 1000)]

    shares, margins = _shares(results, parameters), _margins(results, parameters)
    values: dict[str, Any] = {}
    intervals, counts = {}, dict.fromkeys(MEASURES, games)
    for name in MEASURES:
        if name in shares:
            part, counts[name] = map(int, shares[name])
            value = part / counts[name] if counts[name] else nan
        else:
            value = float(np.concatenate([batch[name] for batch in batches]).mean())
        if name in COUNTED or not counts[name]:
            intervals[name] = share_interval(part, counts[name])
        else:
            intervals[name] = max(value - margins[name][0], 0.0), min(value + margins[name][1], 1.0)
        values[name] = value
    steps = int(results["steps"].sum(dtype=np.int64))
    return Measures(**values, games=games, steps=steps, intervals=intervals, counts=counts)
