"""The records of a comparison's runs, gathered into rows."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from adaptivepac.bench.learn import CurvePoint, mean_curve, mean_point
from adaptivepac.bench.matchup import Matchup
from adaptivepac.bench.parts import Record
from adaptivepac.bench.results import Row, flat
from adaptivepac.bench.statistics import mean_interval

OK, FAILED, HUNG = "ok", "failed", "hung"

POOR_PACING = {"early_share": (0.5, "strikes early"), "retreats": (0.25, "turns away")}
"""Above this share, a row gets this remark. Interest rewards both faults, so it cannot show them."""

_NOT_MEASURES = ("games", "player", "imagined_steps", "imagined_per_step")


@dataclass(frozen=True)
class Cell:
    """One brain against one player on one maze, with one challenge."""

    brain: str
    player: str
    maze: str
    challenge: str | None
    learns: bool
    matchup: Matchup = field(repr=False)
    records: Sequence[Record] = field(repr=False)
    """One for each run."""

    @property
    def names(self) -> Row:
        """The challenge is called `aim` here, because a measure has its name."""
        return Row(brain=self.brain, player=self.player, maze=self.maze, aim=self.challenge)

    @property
    def failure(self) -> Record | None:
        return next((record for record in self.records if "error" in record), None)

    @property
    def curve(self) -> list[CurvePoint]:
        return [] if self.failure else mean_curve([record["curve"] for record in self.records])

    def summary(self) -> Row:
        row = Row(self.names, status=OK, error=None, learns=self.learns, remarks=[])
        if failure := self.failure:
            nothing = dict.fromkeys(("before", "after", "gain", "imagined_steps", "imagined_per_step"))
            return Row(row | nothing, status=failure["status"], error=failure["error"])
        before, after = (mean_point([record["curve"][end] for record in self.records]) for end in (0, -1))
        remarks = [remark for name, (most, remark) in POOR_PACING.items() if after[name] > most]
        if self.matchup.doubts(min(before["mean_steps"], after["mean_steps"])):
            remarks = ["too short to measure"]
        gains = [record["curve"][-1]["interest"] - record["curve"][0]["interest"] for record in self.records]
        return Row(
            row,
            remarks=remarks,
            before=_measures(before),
            after=_measures(after),
            gain=list(mean_interval(gains)) if len(gains) > 1 else [gains[0], None, None],
            imagined_steps=round(after["imagined_steps"]),
            imagined_per_step=after["imagined_per_step"],
        )

    def transfer(self) -> list[Row]:
        """How the ghosts that learned here fare against each player, this one included."""
        if self.failure or not self.records[0]["others"]:
            return []
        points = {self.player: [record["curve"][-1] for record in self.records]}
        points |= {name: [one["others"][name] for one in self.records] for name in self.records[0]["others"]}
        names = Row(brain=self.brain, maze=self.maze, aim=self.challenge, trained_on=self.player)
        return [
            Row(names, tested_on=player, **_measures(mean_point(each), "guess_rate"))
            for player, each in points.items()
            if all(each)
        ]


def _measures(point: CurvePoint, *left_out: str) -> Row:
    return Row({name: value for name, value in point.items() if name not in (*_NOT_MEASURES, *left_out)})


@dataclass(frozen=True)
class Comparison:
    cells: Sequence[Cell] = field(repr=False)
    terms: dict[str, Any]
    """What it takes to repeat it."""
    resumed_parts: int
    notices: tuple[str, ...]

    @property
    def rows(self) -> list[Row]:
        """One for each brain, player, maze and challenge, with `x_before` and `x_after` for each measure."""
        rows = []
        for cell in self.cells:
            row = cell.summary()
            before, after, gain = row.pop("before"), row.pop("after"), row.pop("gain")
            row["remarks"] = "; ".join(row.remarks)
            if after:
                row |= zip(("interest_gain", "interest_gain_low", "interest_gain_high"), gain, strict=True)
                row |= flat(before, "_before") | flat(after, "_after")
            rows.append(row)
        return rows

    @property
    def curves(self) -> list[Row]:
        """One for each point of each run."""
        return [
            Row(_flat_with(cell.names, point), run=run, seed=record["seed"])
            for cell in self.cells
            if not cell.failure
            for run, record in enumerate(cell.records)
            for point in record["curve"]
        ]

    @property
    def transfer(self) -> list[Row]:
        """One for each learner, player that it was trained on, and player that it was tested on."""
        return [flat(row) for cell in self.cells for row in cell.transfer()]

    def as_json(self) -> dict[str, Any]:
        return {
            "rows": [cell.summary() for cell in self.cells],
            "transfer": [row for cell in self.cells for row in cell.transfer()],
            **self.terms,
            "resumed_parts": self.resumed_parts,
            "notices": list(self.notices),
        }


def _flat_with(names: Row, point: CurvePoint) -> Row:
    return Row(names, **{name: value for name, value in flat(point).items() if name != "player"})
