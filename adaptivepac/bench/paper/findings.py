"""What a report is made of: claims with verdicts, and sheets of figures."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from adaptivepac.bench.statistics import Estimate

REPRODUCED, NOT_REPRODUCED, UNDECIDED = "reproduced", "not reproduced", "undecided"
CALIBRATED = "calibrated"
"""The readings were chosen to fit these figures, so a fit proves nothing."""
HOLDS, FAILS = "holds", "fails"
"""The verdicts on a claim of our own."""

Cell = str | int | float | Estimate | None
Row = dict[str, Cell]


@dataclass(frozen=True)
class Claim:
    name: str
    claim: str
    verdict: str
    evidence: str


@dataclass(frozen=True)
class Sheet:
    name: str
    title: str
    about: str
    rows: list[Row]
    shown: bool = True
    """False for raw data, which is in the CSV and JSON files only."""

    def flat_rows(self) -> list[dict[str, Any]]:
        """An estimate becomes three numbers: `x`, `x_low` and `x_high`."""
        return [dict(pair for item in row.items() for pair in _flat(*item)) for row in self.rows]


@dataclass(frozen=True)
class Chapter:
    name: str
    title: str
    claims: list[Claim]
    sheets: list[Sheet]


def _flat(key: str, cell: Cell) -> Iterable[tuple[str, Any]]:
    if isinstance(cell, Estimate):
        return zip((key, f"{key}_low", f"{key}_high"), (round(value, 5) for value in cell), strict=True)
    return [(key, round(cell, 5) if isinstance(cell, float) else cell)]


def estimate_of(measures: Mapping[str, Any], name: str) -> Estimate:
    return Estimate(measures[name], *measures["intervals"][name])


def signed(difference: Estimate) -> str:
    return "{:+.3f} ({:+.3f} to {:+.3f})".format(*difference)


def verdict_on_gain(gain: Estimate, margin: float) -> str:
    """Judges a claim that something helps. A gain under `margin` counts as none, however sure it is."""
    if gain.high < margin:
        return NOT_REPRODUCED
    return REPRODUCED if gain.low > 0 and gain.mean >= margin else UNDECIDED


def verdict_on_no_loss(gain: Estimate, margin: float) -> str:
    """Judges a claim that something does as well, to within `margin`."""
    return REPRODUCED if gain.low > -margin else NOT_REPRODUCED if gain.high < -margin else UNDECIDED


def verdict_on_all(verdicts: Iterable[str]) -> str:
    return min(verdicts, key=(NOT_REPRODUCED, UNDECIDED, REPRODUCED).index)


def listed(names: Iterable[str]) -> str:
    return ", ".join(names) or "none"
