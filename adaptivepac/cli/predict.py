"""The command `bench predict`."""

from pathlib import Path
from typing import Annotated

import typer

from adaptivepac.cli.options import JsonOption
from adaptivepac.cli.output import print_json, print_table, warn
from adaptivepac.support.errors import BadInputError

_HEADINGS = ("Table", "Decisions", "Right", "Log loss", "Right, prior alone", "Log loss, prior alone")


def predict(
    paths: Annotated[list[Path], typer.Argument(metavar="TABLE...", help="Play tables, each of one player.")],
    as_json: JsonOption = False,
) -> None:
    """How well the model of the player foresees recorded play."""
    from adaptivepac.bench.predict import figures, guesses_at
    from adaptivepac.storage.formats.play_table import read_play_table

    tables = [read_play_table(path) for path in paths]
    notices = [notice for table in tables for notice in table.notices]
    guesses = [list(guesses_at(table.traces)) for table in tables]
    if not any(guesses):
        raise BadInputError("Nothing to predict: no move was made at a junction while no ghost was edible.")
    for notice in notices:
        warn(notice)
    each = [figures(made) for made in guesses]
    overall = figures([guess for made in guesses for guess in made])
    if as_json:
        by_table = [{"table": str(path), **row} for path, row in zip(paths, each, strict=True)]
        print_json({**overall, "tables": by_table, "notices": notices})
        return
    rows = [*zip(map(str, paths), each, strict=True), *([("All", overall)] if len(paths) > 1 else [])]
    print_table(_HEADINGS, [(name, *map(_shown, row.values())) for name, row in rows])


def _shown(figure: float | None) -> str:
    return "-" if figure is None else f"{figure:,}" if isinstance(figure, int) else f"{figure:.3f}"
