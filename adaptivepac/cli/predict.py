"""The command `bench predict`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from adaptivepac.cli.options import JsonOption, ModelOption
from adaptivepac.cli.output import print_json, print_table, warn
from adaptivepac.support.errors import BadInputError

_HEADINGS = ("Table", "Decisions", "Right", "Log loss", "Right, prior alone", "Log loss, prior alone")


def predict(
    paths: Annotated[
        list[Path], typer.Argument(metavar="TABLE...", help="Play tables, each of one player, or folders.")
    ],
    model: ModelOption = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a row for each decision.")] = None,
    as_json: JsonOption = False,
) -> None:
    """How well a model of the player foresees recorded play."""
    from adaptivepac.bench import predict as bench
    from adaptivepac.storage.atomic import check_writable, write_atomically

    if out:
        check_writable(out)
        if os.path.lexists(out) and not (out.is_file() and bench.is_file_of_rows(out)):
            raise BadInputError(f"Will not write over {out}: this command did not write it.")
    prediction = bench.predict(paths, model)
    for notice in prediction.notices:
        warn(notice)
    if out:
        write_atomically(out, prediction.as_csv())
    overall = {name: getattr(prediction, name) for name in bench.FIGURES}
    if as_json:
        print_json({**overall, "model": model, "tables": prediction.tables, "notices": prediction.notices})
        return
    rows = prediction.tables + [{"table": "All", **overall}] * (len(prediction.tables) > 1)
    print_table(_HEADINGS, [(row["table"], *(_shown(row[name]) for name in bench.FIGURES)) for row in rows])


def _shown(figure: float | None) -> str:
    return "-" if figure is None else f"{figure:,}" if isinstance(figure, int) else f"{figure:.3f}"
