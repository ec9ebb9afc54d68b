"""The records of a comparison's runs, gathered into rows."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from statistics import fmean
from typing import Any

from adaptivepac.bench.compare.trials import OK
from adaptivepac.bench.learn import games_from, mean_curve
from adaptivepac.bench.matchup import Matchup
from adaptivepac.bench.parts import Record
from adaptivepac.bench.results import Row, flat
from adaptivepac.bench.statistics import Point, difference, pooled

POOR_PACING = {"early_share": (0.5, "strikes early"), "retreats": (0.25, "turns away")}
"""Above this share, a row gets this remark. Interest rewards both faults, so it cannot show them."""
SLOW_SECONDS = 0.001  # for a move: four such moves take a quarter of one of the window's frames

_STAGES = ("before", "during", "after", "difference")
_COSTS = ("imagined_steps", "imagined_per_step")
_ENDS = {"before": 0, "after": -1}


@dataclass(frozen=True)
class Cell:
    """One brain against one player on one maze, with one challenge."""

    names: Row
    """The challenge is called `aim` here, because a measure has its name."""
    about: Row
    matchup: Matchup = field(repr=False)
    records: Sequence[Record] = field(repr=False)
    """One for each run."""

    @property
    def setting(self) -> tuple[Any, ...]:
        """Cells that share it can be compared."""
        return self.names.player, self.names.maze, self.names.aim

    @property
    def failure(self) -> Record | None:
        return next((record for record in self.records if "error" in record), None)

    @cached_property
    def curve(self) -> list[Point]:
        return [] if self.failure else mean_curve([record["curve"] for record in self.records])

    def summary(self, baseline: "Cell | None") -> Row:
        row = Row(self.names | self.about, status=OK, error=None, remarks=[])
        row |= dict.fromkeys((*_STAGES, "gain", "games_played", "seconds_per_move", *_COSTS))
        if self.failure:
            return Row(row | self.failure)
        before, after = self.curve[0], self.curve[-1]
        row.update(
            before=_measures(before), after=_measures(after), gain=[0.0] * 3, games_played=after["games"]
        )
        row.update(
            imagined_steps=round(after["imagined_steps"]), imagined_per_step=after["imagined_per_step"]
        )
        if after["games"]:
            gain = self._minus(self, "before")
            row["gain"] = [gain["interest"], *gain["intervals"]["interest"]]
            row["during"] = _measures(pooled([record["during"] for record in self.records]))
        if baseline and baseline is not self and not baseline.failure:
            row["difference"] = Row(self._minus(baseline, "after"))
        if seconds := [record["seconds"] for record in self.records if record["seconds"]]:
            row["seconds_per_move"] = fmean(seconds)

        remarks = [remark for name, (most, remark) in POOR_PACING.items() if (after[name] or 0) > most]
        if self.matchup.doubts(min(before["mean_steps"], after["mean_steps"])):
            remarks = ["too short to measure"]
        remarks += ["slow"] * ((row.seconds_per_move or 0) > SLOW_SECONDS)
        return Row(row, remarks=remarks + ["breaks the contract"] * (row.check != OK))

    def _minus(self, other: "Cell", stage: str) -> Point:
        """These ghosts after learning, minus the other's at this stage."""
        sides = (self.records, "after"), (other.records, stage)
        ours, theirs = ([one["curve"][_ENDS[when]] for one in records] for records, when in sides)
        games = [games_from("".join(one["games"][when] for one in records)) for records, when in sides]
        return difference(ours, theirs, games, self.matchup.parameters)

    def transfer(self) -> list[Row]:
        """How the ghosts that learned here fare against each player, this one included."""
        if self.failure or not self.records[0]["others"]:
            return []
        points = {self.names.player: [record["curve"][-1] for record in self.records]}
        points |= {name: [one["others"][name] for one in self.records] for name in self.records[0]["others"]}
        names = {key: self.names[key] for key in ("brain", "maze", "aim")} | {"trained_on": self.names.player}
        return [
            Row(names, tested_on=player, **_measures(pooled(each), "guess_rate"))
            for player, each in points.items()
            if all(each)
        ]


def _measures(point: Point, *left_out: str) -> Row:
    return Row(
        {key: value for key, value in point.items() if key not in ("games", "player", *_COSTS, *left_out)}
    )


@dataclass(frozen=True)
class Comparison:
    cells: Sequence[Cell] = field(repr=False)
    terms: dict[str, Any]
    """What it takes to repeat it."""
    resumed_parts: int
    notices: tuple[str, ...]

    @cached_property
    def summaries(self) -> list[Row]:
        """One for each cell, as JSON holds it."""
        baselines = {cell.setting: cell for cell in self.cells if cell.names.brain == self.terms["baseline"]}
        return [cell.summary(baselines.get(cell.setting)) for cell in self.cells]

    @property
    def rows(self) -> list[Row]:
        """One for each brain, player, maze and challenge, with `x_before`, `x_after` and so on for each x."""
        rows = []
        for summary in self.summaries:
            row = Row({key: value for key, value in summary.items() if key not in (*_STAGES, "gain")})
            row["remarks"] = "; ".join(row.remarks)
            row |= zip(
                ("interest_gain", "interest_gain_low", "interest_gain_high"), summary.gain or (), strict=False
            )
            for stage in _STAGES:
                row |= flat(summary[stage] or {}, f"_{stage}")
            rows.append(row)
        columns = dict.fromkeys(key for row in rows for key in row)
        return [Row(columns | row) for row in rows]

    @property
    def curves(self) -> list[Row]:
        """One for each point of each run."""
        return [
            Row(cell.names | flat(point), player=cell.names.player, run=run, seed=record["seed"])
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
            "rows": self.summaries,
            "transfer": [row for cell in self.cells for row in cell.transfer()],
            **self.terms,
            "resumed_parts": self.resumed_parts,
            "notices": list(self.notices),
        }
