"""`adaptivepac bench compare`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from adaptivepac.cli import experiment, options
from adaptivepac.cli.experiment import count, figure, several
from adaptivepac.cli.output import print_json, print_line, print_table, warn

if TYPE_CHECKING:
    from adaptivepac.bench.results import Row

app = typer.Typer()

_ANY = "NAME|FILE|file.py:Class|FOLDER"
_SHARES = {"catch_rate": "caught", **experiment.PACING_COLUMNS}


@app.command()
@experiment.taking(f"objective seed record jobs cluster rules {experiment.READINGS}")
def compare(
    brain: Annotated[list[str], several(_ANY, "A brain, or all those in a folder or .py file.")],
    baseline: Annotated[
        str | None, typer.Option(metavar="BRAIN", help="Give each brain's paired differences from this one.")
    ] = None,
    out: Annotated[
        Path, typer.Option(metavar="FOLDER", help="For the report, and the finished runs to resume from.")
    ] = Path("comparison"),
    player: Annotated[list[str] | None, several(_ANY, "A player, or a folder of play tables.", "rb")] = None,
    maze: Annotated[list[str] | None, several("NAME|FILE", "A maze.", options.DEFAULT_MAZE)] = None,
    challenge: Annotated[list[str] | None, several("NAME|RATE", "An aim.", "each brain's own")] = None,
    model: Annotated[list[str] | None, several("built-in|file.py:Class", "A model of the player.")] = None,
    code: Annotated[list[str] | None, several("file.py:Class", "The code of a saved brain.")] = None,
    games: experiment.LearningGames = 10,
    every: Annotated[int | None, count("Measure after every N games; a fifth of them by default.")] = None,
    runs: experiment.Runs = 5,
    eval_games: experiment.EvalGames = 200,
    transfer: Annotated[bool, typer.Option(help="Also set each learner against the other players.")] = True,
    **shared: Any,
) -> None:
    """Set brains side by side on the same seeds, and write a report. Run it again to resume."""
    as_json, mazes = shared.pop("as_json"), maze or [options.DEFAULT_MAZE]
    for choice in mazes:
        experiment.maze_at_once(choice)
    shared |= {"players": player or ["rb"], "mazes": mazes, "challenges": challenge or (), "code": code or ()}
    shared |= {"games": games, "every": every, "runs": runs, "eval_games": eval_games, "transfer": transfer}
    shared |= {"baseline": baseline, "model": model, "out": out}
    with experiment.resumable(out), experiment.running("runs") as progress:
        from adaptivepac.bench.compare import run

        comparison = run.compare(brain, progress=progress, notify=experiment.notify, **shared)

    from adaptivepac.bench.compare.report import PAGE

    if as_json:
        print_json(comparison.as_json() | {"report": str(out / PAGE)})
        return
    _print_rows(comparison.summaries, comparison.terms["baseline"])
    kept = f" {comparison.resumed_parts} runs were kept from before." if comparison.resumed_parts else ""
    print_line(f"The report is {out / PAGE}.{kept}")


def _print_rows(rows: "list[Row]", baseline: str | None) -> None:
    names = ["brain", "player", *(name for name in ("maze", "aim") if len({row[name] for row in rows}) > 1)]
    names += ["file"] * any(row.file and row.file not in row.brain for row in rows)
    headings = ["I before", "I after (95%)", *_SHARES.values(), "steps", "imagined", "ms a move", "remarks"]
    lines = [
        ["" if row[name] is None else row[name] for name in names]
        + ([""] * (len(headings) - 1) + [row.status] if row.error else _figures(row))
        for row in rows
    ]
    print_table([*names, *headings], lines)
    compared = {"interest": "interest", "catch_rate": "caught", "pressure": "pressure"}
    if differences := [
        [*line[: len(names)], *(figure(row.difference, name, True, "+") for name in compared)]
        for row, line in zip(rows, lines, strict=True)
        if row.difference
    ]:
        print_line("")
        print_table(
            [*names, *compared.values()], differences, f"Minus {baseline}, paired, with 95% intervals"
        )
    for label, fault in dict.fromkeys((row.brain, row.error or row.check) for row in rows):
        if fault != "ok":
            warn(f"{label}: {fault}")


def _figures(row: "Row") -> list[str]:
    return [
        figure(row.before, "interest"),
        figure(row.after, "interest", True),
        *(figure(row.after, name) for name in _SHARES),
        f"{row.after.mean_steps:.0f}",
        f"{row.imagined_steps:,}",
        "-" if row.seconds_per_move is None else f"{1000 * row.seconds_per_move:.3f}",
        "; ".join(row.remarks),
    ]
