"""What `score` and `learn` give back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from adaptivepac.bench.entrant import Entrant
from adaptivepac.bench.learn import LearningRun, mean_curve
from adaptivepac.bench.matchup import Matchup, as_row
from adaptivepac.bench.statistics import pooled
from adaptivepac.brains.challenges import DEFAULT_CHALLENGE
from adaptivepac.measures.interest import Measures, coverage
from adaptivepac.sim.log import Results
from adaptivepac.sim.rules import Outcome
from adaptivepac.storage.formats.brain_file import save_brain

COUNTS = ("steps", "eaten", "pressed_steps", "close_choices", "retreats")


class Row(dict[str, Any]):
    """A dict whose keys can also be read as attributes."""

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(name) from None


def flat(point: Mapping[str, Any], suffix: str = "") -> Row:
    """An interval becomes two more numbers beside its measure: `x_low` and `x_high`."""
    row = Row()
    for name, value in point.items():
        if name not in ("intervals", "counts"):
            row[f"{name}{suffix}"] = value
        if interval := point["intervals"].get(name):
            row[f"{name}{suffix}_low"], row[f"{name}{suffix}_high"] = (
                (None, None) if value is None else interval
            )
    return row


@dataclass(frozen=True, kw_only=True, eq=False)
class Score(Measures):
    """The measures of frozen ghosts, and the games behind them."""

    seconds: float
    notices: tuple[str, ...]
    conditions: dict[str, Any] = field(repr=False)
    _matchup: Matchup = field(repr=False)
    _results: Results = field(repr=False)

    @property
    def player(self) -> str:
        return self._matchup.player_label

    @cached_property
    def rows(self) -> list[Row]:
        """One for each game."""
        results = self._results
        columns = {
            "game": range(len(results)),
            "outcome": [Outcome(outcome).name.lower() for outcome in results["outcome"].tolist()],
            **{name: results[name].tolist() for name in COUNTS},
            "coverage": coverage(results, self._matchup.parameters).tolist(),
        }
        return [Row(zip(columns, game, strict=True)) for game in zip(*columns.values(), strict=True)]

    def as_json(self) -> dict[str, Any]:
        counts = {"games": self.games, "steps": self.steps, "seconds": self.seconds}
        return as_row(self) | counts | self.conditions | {"notices": list(self.notices)}


class Learning(Entrant):
    """Finished runs of learning. Given as a brain, it stands for the last run's ghosts."""

    def __init__(self, runs: list[LearningRun], conditions: dict[str, Any], notices: list[str]) -> None:
        super().__init__(runs[-1].brain, runs[-1].memory)
        self._last, self.conditions, self.notices = runs[-1], conditions, tuple(notices)
        self.curve = [Row(point) for point in mean_curve([run.curve for run in runs])]
        played = [point for run in runs if (point := run.during)]
        self.during = Row(pooled(played)) if played else None
        matchups = runs[-1].schedule.matchup, runs[-1].schedule.then
        self.player_labels = {one.player: one.player_label for one in matchups if one}
        self.runs = [
            Row(seed=run.seed, rounds=run.memory.rounds, curve=[Row(point) for point in run.curve])
            for run in runs
        ]

    def __repr__(self) -> str:
        first, last = self.curve[0], self.curve[-1]
        return (
            f"<Learning of {self.conditions['brain']}: interest {first.interest:.3f} to "
            f"{last.interest:.3f} in {last.games} games>"
        )

    @property
    def rows(self) -> list[Row]:
        """One for each point of each run."""
        return [
            Row(run=number, seed=run.seed, **flat(point))
            for number, run in enumerate(self.runs)
            for point in run.curve
        ]

    def save(self, path: str | Path) -> None:
        save_run(Path(path).expanduser(), self._last)

    def as_json(self) -> dict[str, Any]:
        schedule = self._last.schedule
        return {
            "curve": self.curve,
            "during": self.during,
            "runs": self.runs,
            "games": schedule.games,
            "every": schedule.every,
            "eval_games": schedule.eval_games,
            "challenge": DEFAULT_CHALLENGE if schedule.challenge is None else schedule.challenge,
            "challenge_chosen": schedule.challenge is not None,
            **self.conditions,
            "notices": list(self.notices),
        }


def save_run(path: Path, run: LearningRun) -> None:
    save_brain(path, run.memory, maze=run.schedule.matchup.maze, measures=known_measures(run.curve[-1]))


def known_measures(point: Mapping[str, Any]) -> dict[str, float]:
    return {name: point[name] for name in point["intervals"] if point[name] is not None}
