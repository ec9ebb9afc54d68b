"""How often the 95% intervals of the benchmarks hold the true value."""

from collections.abc import Iterator, Sequence

import numpy as np

import adaptivepac
from adaptivepac.bench.entrant import open_entrant
from adaptivepac.bench.matchup import as_row, open_matchup
from adaptivepac.bench.score import play_frozen
from adaptivepac.bench.statistics import Point, difference, pooled
from adaptivepac.measures.interest import MEASURES, protocol
from tools.results.tables import table

SEED = 20270105
SAMPLES = 200
SIZES = (10, 50, 200)  # games
RUNS = 5  # as `bench compare` pools by default
TRUE_GAMES = 100_000
CAPTURES = {  # a brain, a second one for the difference, and the player
    "rare": ("random", "followers", "expert"),
    "even": ("followers", "personalities", "skilled"),
    "near-certain": ("near-optimal", "followers", "cb"),
}


def worst_coverage(points: Sequence[Point], truth: Point) -> tuple[float, str]:
    """The lowest share, over the measures, of intervals that hold the truth. No figure has no interval."""

    def coverage(name: str) -> float:
        printed = [point["intervals"][name] for point in points if point[name] is not None]
        return float(np.mean([low <= truth[name] <= high for low, high in printed] or [1]))

    return min((coverage(name), name) for name in MEASURES if truth[name] is not None)


def width(points: Sequence[Point]) -> float:
    return float(np.median([np.ptp(point["intervals"]["interest"]) for point in points]))


def pools_of(points: Sequence[Point]) -> list[Point]:
    rng = np.random.default_rng(SEED)
    return [pooled([points[at] for at in rng.choice(len(points), RUNS, replace=False)]) for _ in points]


def coverages(
    captures: str, sizes: Sequence[int] = SIZES, true_games: int = TRUE_GAMES
) -> Iterator[tuple[float, int, list[tuple[float, str, float]]]]:
    """The true catch rate, a size, and the worst coverage and width: of a run, of runs, of a difference."""
    *brains, player = CAPTURES[captures]
    matchup = open_matchup("reference", player)
    parameters = matchup.parameters
    series = [play_frozen(matchup, open_entrant(one, SEED), true_games, SEED).results for one in brains]
    truth, other_truth = (as_row(protocol(games, parameters)) for games in series)
    true_difference = {
        name: None if None in (truth[name], other_truth[name]) else truth[name] - other_truth[name]
        for name in MEASURES
    }
    for size in sizes:
        samples = [games[: SAMPLES * size].reshape(SAMPLES, size) for games in series]
        points, others = ([as_row(protocol(games, parameters)) for games in side] for side in samples)
        differences = [
            difference([point], [other], games, parameters)
            for point, other, *games in zip(points, others, *samples, strict=True)
        ]
        cases = (points, truth), (pools_of(points), truth), (differences, true_difference)
        yield truth["catch_rate"], size, [(*worst_coverage(*case), width(case[0])) for case in cases]


def section() -> str:
    rows = [
        [f"{captures}, {rate:.3f}", size, *(f"{share:.1%} ({wide:.2f})" for share, _, wide in worst)]
        for captures in CAPTURES
        for rate, size, worst in coverages(captures)
    ]
    runs = adaptivepac.learn("neural-2004", games=3, runs=SAMPLES, eval_games=200, seed=SEED).runs
    ends = [run.curve[-1] for run in runs]
    learned, name = worst_coverage(pools_of(ends), pooled(ends))
    return f"""## Intervals

The share of {SAMPLES} samples whose [95% interval](benchmarking.md#intervals) holds the true value, for the
worst of the twelve measures. In brackets is the median width of the interval of interest.
The truth is taken from {TRUE_GAMES:,} games of fixed ghosts.

{table(["captures", "games", "one run", f"{RUNS} runs", "paired difference"], rows)}

Over {RUNS} runs of a learner, which differ in more than their luck, the worst is {learned:.1%} (`{name}`).
"""
