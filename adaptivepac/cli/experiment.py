"""What `train` and `bench` share: the readings as options, progress, and how measures are printed."""

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, Any

import typer

from adaptivepac.bench.arguments import MOST_GAMES, ArgumentError, Readings
from adaptivepac.cli.output import hushed, print_table, printable, warn
from adaptivepac.support.errors import BadInputError

if TYPE_CHECKING:
    from adaptivepac.sim.maze import Maze

GhostMovesOption = Annotated[
    str,
    typer.Option(
        metavar="forward|turn-back|stand",
        help="Whether ghosts may turn back anywhere, and also stand still by choosing a wall.",
    ),
]
PooledOption = Annotated[
    bool, typer.Option("--pooled-entropy", help="One entropy over all ghosts, not one for each.")
]
ExponentsOption = Annotated[
    str | None,
    typer.Option(
        metavar="T,S,H", help="The exponents of challenge, variety and coverage.", show_default="0.5,1,4"
    ),
]
WeightsOption = Annotated[
    str | None,
    typer.Option(
        metavar="T,S,H",
        help="The weights of challenge, variety and coverage in interest.",
        show_default="1,2,3",
    ),
]
ClusterOption = Annotated[
    str | None,
    typer.Option(
        metavar="ADDRESS|local", help="A Dask scheduler to work on; local starts one with --jobs workers."
    ),
]

PACING_COLUMNS = {
    "early_share": "early",
    "late_share": "late",
    "pressure": "pressure",
    "retreats": "retreats",
}


def count(help: str, least: int = 1, most: int = MOST_GAMES) -> Any:
    return typer.Option(metavar="N", min=least, max=most, help=help)


def readings(
    rules: str,
    step_limit: int | None,
    ghost_moves: str,
    pooled_entropy: bool,
    exponents: str | None,
    weights: str | None,
) -> Readings:
    return {
        "rules": rules,
        "step_limit": step_limit,
        "ghost_moves": ghost_moves,
        "pooled_entropy": pooled_entropy,
        "exponents": None if exponents is None else exponents.split(","),
        "weights": None if weights is None else weights.split(","),
    }


def maze_at_once(choice: str) -> "Maze":
    """So that a bad maze is refused before the slow imports."""
    from adaptivepac.sim.maze_file import load_maze

    return load_maze(choice)


def notify(notice: str) -> None:
    warn(f"Notice: {notice}")


@contextmanager
def running(unit: str) -> Iterator[Callable[..., None]]:
    """Around a call of the Python API: shows its progress, and words its errors for the command line."""
    shown = 0
    with hushed(), progress_bar(unit, None) as advance:

        def show(done: int, total: int, note: str = "") -> None:
            nonlocal shown
            advance(done - shown, note, total)
            shown = done

        try:
            yield show
        except ArgumentError as error:
            raise BadInputError(error.as_options()) from None


@contextmanager
def progress_bar(unit: str, total: int | None) -> Iterator[Callable[..., None]]:
    """Yields `advance(amount, note, total)`. Without a terminal, a long run prints a line now and then."""
    from rich import progress as rich
    from rich.console import Console

    console = Console(stderr=True)
    bar = rich.Progress(
        rich.BarColumn(),
        rich.MofNCompleteColumn(),
        rich.TextColumn(unit),
        rich.TimeElapsedColumn(),
        rich.TimeRemainingColumn(),
        rich.TextColumn("{task.description}", markup=False),
        console=console,
        transient=True,
        disable=not console.is_terminal,
        refresh_per_second=4,
    )
    task, next_line = bar.add_task("", total=total), 2.0

    def advance(amount: int, note: str = "", total: int | None = total) -> None:
        nonlocal next_line
        bar.update(task, advance=amount, total=total, description=printable(note))
        elapsed = bar.tasks[0].elapsed or 0
        if bar.disable and elapsed >= next_line:
            next_line = math.ceil(elapsed / 10) * 10
            warn(f"{bar.tasks[0].completed:.0f}/{total} {unit}, {elapsed:.0f} s  {note}".rstrip())

    with bar:
        yield advance


def print_measures(row: Mapping[str, Any], title: str) -> None:
    print_table(
        ["measure", "value", "95% interval"],
        [
            [name.replace("_", " "), f"{row[name]:.3f}", f"{low:.3f} to {high:.3f}"]
            for name, (low, high) in row["intervals"].items()
        ]
        + [["mean steps", f"{row['mean_steps']:.1f}", ""]],
        title,
    )
