"""How well a model of the player foresees recorded play, each move from earlier ones only."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import log
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from adaptivepac.learning.offline import OfflineFitter
from adaptivepac.measures.trace import Trace
from adaptivepac.players.model.check import check_model
from adaptivepac.players.model.guess import Guess
from adaptivepac.players.model.model import Model, open_model
from adaptivepac.sim.maze import DIRECTIONS, STAY
from adaptivepac.sim.tables import places_of
from adaptivepac.storage.formats.play_table import read_play_table
from adaptivepac.storage.formats.spreadsheet import as_csv
from adaptivepac.support.errors import BadInputError
from adaptivepac.support.time_limit import limited

Row = dict[str, Any]
Tables = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]

COLUMNS = ("table", "game", "step", "x", "y", "taken", "expected", "correct", "chance", *DIRECTIONS)
FIGURES = ("decisions", "accuracy", "log_loss", "prior_accuracy", "prior_log_loss")
_LEAST_CHANCE = 1e-9  # so that a move which was held impossible has a finite loss


class Guesses(NamedTuple):
    """The guesses at one move of the fitted model, and of the same model before any play."""

    game: int
    fitted: Guess
    prior: Guess


@dataclass(frozen=True)
class Prediction:
    decisions: int
    accuracy: float
    log_loss: float
    prior_accuracy: float
    prior_log_loss: float
    tables: list[Row]
    """The same figures for each table."""
    notices: list[str]
    rows: list[Row]
    """One for each decision."""

    def __repr__(self) -> str:
        return f"Prediction({', '.join(f'{name}={round(getattr(self, name), 3)}' for name in FIGURES)})"

    def as_csv(self) -> str:
        return as_csv(self.rows, COLUMNS, "\n")


@limited()
def predict(tables: Tables, model: object = None) -> Prediction:
    """Scores a model on play tables or folders of them. Each is one player, who is met for the first time."""
    paths, opened = _paths_in(tables), open_model(model)
    read = [read_play_table(path) for path in paths]
    if not opened.is_built_in:
        check_model(model)
    guesses = [
        (str(path), list(guesses_at(one.traces, opened))) for path, one in zip(paths, read, strict=True)
    ]
    if not (every := [guess for _, made in guesses for guess in made]):
        raise BadInputError("Nothing to predict: no move was made at a junction while no ghost was edible.")
    return Prediction(
        **figures(every),
        tables=[{"table": name, **figures(made)} for name, made in guesses],
        notices=[notice for table in read for notice in table.notices],
        rows=[_row(name, guess) for name, made in guesses for guess in made],
    )


def guesses_at(traces: Iterable[Trace], model: Model | None = None) -> Iterator[Guesses]:
    """The guesses at the games of one player."""
    model = model or open_model()
    fitter = OfflineFitter(model)
    for game, trace in enumerate(traces, 1):
        beats, places, made = fitter.beats_in(trace), places_of(trace.maze), []
        forecast = model.forecast(fitter.arrays, trace.maze)
        for step, (position, move) in enumerate(zip(trace.poses(), trace.rows["move"].tolist(), strict=True)):
            if move < STAY and (chances := forecast(position)):
                made.append(Guess(step, places[position.player], chances, move))
            if step + 1 in beats:
                fitter.refit(trace, step + 1)
                forecast = model.forecast(fitter.arrays, trace.maze)
        fitter.finish(trace)
        unfitted = list(map(model.forecast({}, trace.maze), trace.poses()))
        for guess in made:
            yield Guesses(game, guess, guess._replace(chances=unfitted[guess.step] or guess.chances))


def figures(guesses: Sequence[Guesses]) -> Row:
    """The figures as JSON holds them. Without a decision they are None."""
    result: Row = {"decisions": len(guesses)}
    for prefix, made in (("", [one.fitted for one in guesses]), ("prior_", [one.prior for one in guesses])):
        losses = [-log(max(guess.chances[guess.taken], _LEAST_CHANCE)) for guess in made]
        result[f"{prefix}accuracy"] = fmean(guess.right for guess in made) if made else None
        result[f"{prefix}log_loss"] = fmean(losses) if made else None
    return result


def _row(table: str, guesses: Guesses) -> Row:
    game, guess, _ = guesses
    ways = DIRECTIONS[guess.taken], DIRECTIONS[guess.expected], int(guess.right), guess.chances[guess.taken]
    return dict(zip(COLUMNS, (table, game, guess.step, *guess.place, *ways, *guess.chances), strict=True))


def is_file_of_rows(path: Path) -> bool:
    """Whether it begins as `Prediction.as_csv` does."""
    header = ",".join(COLUMNS).encode() + b"\n"
    try:
        with path.open("rb") as file:
            return file.read(len(header)) == header
    except OSError:
        return False


def _paths_in(tables: Tables) -> list[Path]:
    paths: list[Path] = []
    for path in map(Path, [tables] if isinstance(tables, str | os.PathLike) else tables):
        if not os.path.isdir(path):
            paths.append(path)
        elif found := [one for one in path.glob("*.[cC][sS][vV]") if not is_file_of_rows(one)]:
            paths += sorted(
                found, key=lambda one: re.sub(r"\d+", lambda digits: digits[0].zfill(20), one.name)
            )
        else:
            raise BadInputError(f"{path}: no play table (.csv) is in this folder.")
    return paths
