"""The 27 on-line runs, in every arm."""

from collections.abc import Callable
from itertools import product

import numpy as np
from numpy.typing import NDArray

from adaptivepac.bench.paper.findings import (
    FAILS,
    HOLDS,
    NOT_REPRODUCED,
    REPRODUCED,
    Chapter,
    Claim,
    Row,
    Sheet,
    listed,
    signed,
    verdict_on_gain,
)
from adaptivepac.bench.paper.published import BEST_ONLINE_INTEREST, PLAYERS
from adaptivepac.bench.paper.run import STARTS, Records, Reproduction
from adaptivepac.bench.paper.sizes import ARMS, CONTROL, GUARDED, PUBLISHED_LOOP
from adaptivepac.bench.parts import Record
from adaptivepac.bench.statistics import Estimate, mean_interval
from adaptivepac.measures.interest import INTERESTING
from adaptivepac.measures.pacing import PACING

ByRun = NDArray[np.float64]
"""A row for each start, and a column for each player."""

PUBLISHED_BEST: ByRun = np.array([BEST_ONLINE_INTEREST[start] for start in STARTS])
LOOPS = [name for name, arm in ARMS.items() if arm.learner == PUBLISHED_LOOP]
_WORTHWHILE = 0.02  # of interest


def by_run(records: Records, arm: str, key: str) -> ByRun:
    value: Callable[[Record], float] = (
        (lambda run: max(run["curve"])) if key == "best" else lambda run: run[key]
    )
    return np.array([[value(run) for run in records["online", arm, *start]["runs"]] for start in STARTS])


def points(records: Records, arm: str) -> list[int]:
    return list(records["online", arm, *STARTS[0]]["runs"][0]["games"])


def over_starts(values: ByRun) -> Estimate:
    """A start's three runs are not independent, so the interval is over the nine starts."""
    return mean_interval(values.mean(axis=1).tolist())


def _change(records: Records, arm: str) -> Estimate:
    return over_starts(by_run(records, arm, "final") - by_run(records, arm, "start"))


def _passing(values: ByRun) -> int:
    return int((values >= INTERESTING).sum())


def _summary(records: Records) -> list[Row]:
    rows: list[Row] = [
        {
            "arm": arm,
            "games": points(records, arm)[-1],
            **{
                key: over_starts(by_run(records, arm, key)).as_share()
                for key in ("start", "best", "best_again", "final")
            },
            "change": _change(records, arm),
            **{f"{key}_past_{INTERESTING}": _passing(by_run(records, arm, key)) for key in ("best", "final")},
            "about": ARMS[arm].about,
        }
        for arm in ARMS
    ]
    published: Row = {"arm": "published", "best": over_starts(PUBLISHED_BEST)}
    return [
        dict.fromkeys(rows[0]) | published | {f"best_past_{INTERESTING}": _passing(PUBLISHED_BEST)},
        *rows,
    ]


def _pacing(records: Records) -> list[Row]:
    def mean(arm: str, key: str) -> float | None:
        """A run with no capture has no early share."""
        known = [value for value in by_run(records, arm, key).flat if value is not None]
        return float(np.mean(known)) if known else None

    return [{"arm": arm} | {key: mean(arm, key) for key in ("final", *PACING)} for arm in ARMS]


def _runs(records: Records) -> list[Row]:
    columns = {"published_best": PUBLISHED_BEST, "start": by_run(records, CONTROL, "start")}
    for (label, arm), key in product(
        {"2004": PUBLISHED_LOOP, "control": CONTROL, "neural": GUARDED}.items(), ("best", "final")
    ):
        columns[f"{key}_{label}"] = by_run(records, arm, key)
    return [
        {"evolved_against": trainer, "style": style, "player": player}
        | {name: float(values[row, column]) for name, values in columns.items()}
        for (row, (trainer, style)), (column, player) in product(enumerate(STARTS), enumerate(PLAYERS))
    ]


def _curves(records: Records) -> list[Row]:
    return [
        {"arm": arm, "evolved_against": trainer, "style": style, "player": player}
        | {"games": games, "interest": interest}
        for arm, (trainer, style) in product(ARMS, STARTS)
        for player, run in zip(PLAYERS, records["online", arm, trainer, style]["runs"], strict=True)
        for games, interest in zip(run["games"], run["curve"], strict=True)
    ]


def _rise_claim(records: Records) -> Claim:
    rising = [arm for arm in LOOPS if verdict_on_gain(_change(records, arm), _WORTHWHILE) == REPRODUCED]
    return Claim(
        "online_rise",
        "The published on-line loop raises interest.",
        verdict_on_gain(_change(records, PUBLISHED_LOOP), _WORTHWHILE),
        f"Over {points(records, PUBLISHED_LOOP)[-1]:,} games, mean I changes by "
        f"{signed(_change(records, PUBLISHED_LOOP))}. Variants of the loop in which it rises: "
        f"{listed(rising)}, of the {len(LOOPS)} tried.",
    )


def _passing_claim(records: Records) -> Claim:
    def count(arm: str) -> int:
        return _passing(by_run(records, arm, "best"))

    published, runs = _passing(PUBLISHED_BEST), PUBLISHED_BEST.size
    fewest = published - 1.96 * np.sqrt(published * (1 - published / runs))  # by the binomial's spread
    matching = [arm for arm in LOOPS if count(arm) >= fewest and count(arm) > count(ARMS[arm].control)]
    return Claim(
        "online_passing",
        f"Learning takes {published} of {runs} runs past I = {INTERESTING} at their best point.",
        REPRODUCED if PUBLISHED_LOOP in matching else NOT_REPRODUCED,
        f"{count(PUBLISHED_LOOP)} pass with learning and {count(CONTROL)} with none; a best point is the "
        f"maximum of a noisy curve. Variants in which at least {np.ceil(fewest):.0f} pass, and more than "
        f"with no learning: {listed(matching)}.",
    )


def _guarded_claim(records: Records) -> Claim:
    verdict = verdict_on_gain(_change(records, GUARDED), _WORTHWHILE)
    return Claim(
        "guarded_rise",
        "Ours: with a guarded trial (neural), on-line learning raises interest.",
        {REPRODUCED: HOLDS, NOT_REPRODUCED: FAILS}.get(verdict, verdict),
        f"By game {points(records, GUARDED)[-1]}, mean I changes by {signed(_change(records, GUARDED))}.",
    )


def chapter(reproduction: Reproduction, records: Records) -> Chapter:
    sizes = reproduction.sizes
    method = (
        f"A curve has a point every {sizes.online_every} games (neural: every game), each from 100 fresh "
        "games by the published protocol. Best is its maximum, and so includes luck; best again is the same "
        f"ghosts measured anew. That, start and final take {sizes.careful_games:,} fresh games each. "
        f"Intervals are over the nine starts. A change under {_WORTHWHILE} counts as none."
    )
    sheets = [
        Sheet("online", "Mean interest over the 27 runs", method, _summary(records)),
        Sheet("online_pacing", "Final interest and pacing, as means over the 27 runs", "", _pacing(records)),
        Sheet("online_runs", "Each run, in the default readings", "", _runs(records)),
        Sheet("online_curves", "Every curve", "", _curves(records), shown=False),
    ]
    claims = [_rise_claim(records), _passing_claim(records), _guarded_claim(records)]
    return Chapter("online", "On-line learning (2004)", claims, sheets)
