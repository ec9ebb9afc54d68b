"""The measures: pure functions over game results."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from adaptivepac.measures.pacing import EARLY, LATE, PACING, pacing, thirds
from adaptivepac.sim.log import Results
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


def sampled(results: Results, parameters: Parameters) -> dict[str, Values]:
    """Every measure of each row of games."""
    steps, caught = capture_steps(results, parameters), results["outcome"] == CAUGHT
    parts = challenge(steps, parameters), variety(steps, parameters), coverage(results, parameters).mean(-1)
    weighted = sum(weight * part for weight, part in zip(parameters.weights, parts, strict=True))
    late = results["steps"] > parameters.t_max / 2
    return {
        "performance": performance(caught, results["eaten"], parameters),
        "interest": np.asarray(weighted / sum(parameters.weights)),
        "challenge": parts[0],
        "variety": parts[1],
        "coverage": parts[2],
        "catch_rate": caught.mean(-1),
        "late_danger": (caught & late).sum(-1) / np.maximum(late.sum(-1), 1),
        "clear_rate": (results["outcome"] == CLEARED).mean(-1),
        **pacing(results, parameters.e_max),
    }


def measure(results: Results, parameters: Parameters) -> Measures:
    """All the games as one sample."""
    values: dict[str, Any] = {name: float(value) for name, value in sampled(results, parameters).items()}
    return Measures(**values, games=len(results), steps=int(results["steps"].sum(dtype=np.int64)))


def _wilson(share: float, count: int) -> tuple[float, float]:
    if count == 0:
        return 0.0, 1.0
    pull = _Z95**2 / count
    middle = (share + pull / 2) / (1 + pull)
    half = _Z95 * float(np.sqrt(share * (1 - share) / count + pull / (4 * count))) / (1 + pull)
    return max(min(middle - half, share), 0.0), min(max(middle + half, share), 1.0)


def protocol(results: Results, parameters: Parameters) -> Measures:
    """The published protocol: P, I and its parts are means over random samples of 50 games.

    It takes at least 200 samples, not 10, so that drawing them adds no noise of its own.
    """
    games, rng = len(results), np.random.default_rng(0)
    size = min(SAMPLE, games)
    groups = games // size
    shuffles = np.arange(-(-_FEWEST_SAMPLES // groups) * games, dtype=np.int32).reshape(-1, games)
    shuffles %= games  # in place, as is the shuffle: a long run has millions of games
    rows = rng.permuted(shuffles, axis=1, out=shuffles)[:, : groups * size].reshape(-1, size)
    batches = [sampled(results.take(rows[at : at + 1000]), parameters) for at in range(0, len(rows), 1000)]
    resampled = sampled(results.take(rng.integers(games, size=(_FEWEST_SAMPLES, size))), parameters)

    caught, late = results["outcome"] == CAUGHT, results["steps"] > parameters.t_max / 2
    shares = {"catch_rate": caught, "late_danger": caught[late], "clear_rate": results["outcome"] == CLEARED}
    third, pooled = thirds(results[caught], parameters.e_max), pacing(results, parameters.e_max)
    shares |= {"early_share": third == EARLY, "late_share": third == LATE}
    values: dict[str, Any] = {}
    intervals = {}
    for name in MEASURES:
        if name in shares:
            values[name] = float(shares[name].sum() / max(len(shares[name]), 1))
            intervals[name] = _wilson(values[name], len(shares[name]))
        else:
            samples = np.concatenate([batch[name] for batch in batches])
            values[name] = float(pooled.get(name, samples.mean()))
            half = _Z95 * float(resampled[name].std() * np.sqrt(size / games)) if games > 1 else 1.0
            intervals[name] = max(values[name] - half, 0.0), min(values[name] + half, 1.0)
    return Measures(
        **values, games=games, steps=int(results["steps"].sum(dtype=np.int64)), intervals=intervals
    )
