"""What `train` and `bench` share: the readings as options, progress, and how measures are printed."""

import math
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, cast

import typer

from adaptivepac import __version__
from adaptivepac.cli.output import print_table, printable, warn
from adaptivepac.support.errors import BadInputError, unknown_name

if TYPE_CHECKING:
    from adaptivepac.bench.matchup import Matchup

MOST_GAMES = 20_000_000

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
    str, typer.Option(metavar="T,S,H", help="The exponents of challenge, variety and coverage.")
]
WeightsOption = Annotated[
    str, typer.Option(metavar="T,S,H", help="The weights of challenge, variety and coverage in interest.")
]
ClusterOption = Annotated[
    str | None,
    typer.Option(
        metavar="ADDRESS|local", help="A Dask scheduler to work on; local starts one with --jobs workers."
    ),
]
EXPONENTS, WEIGHTS = "0.5,1,4", "1,2,3"


def _three_numbers(option: str, text: str, zero_allowed: bool) -> tuple[float, ...]:
    try:
        numbers = tuple(float(part) for part in text.split(","))
    except ValueError:
        numbers = ()
    in_range = all(0 <= number <= 1000 for number in numbers)
    if len(numbers) != 3 or not in_range or not (any if zero_allowed else all)(numbers):
        bounds = "from 0 to 1000, not all 0" if zero_allowed else "above 0 and up to 1000"
        raise BadInputError(f"{option} takes three numbers {bounds}, such as 1,2,3; not {text!r}.")
    return numbers


def open_trial(
    maze: str,
    player: str,
    step_limit: int | None,
    ghost_moves: str,
    pooled_entropy: bool,
    exponents: str,
    weights: str,
) -> "Matchup":
    from adaptivepac.sim.maze_file import load_maze
    from adaptivepac.sim.rules import GHOST_MOVES, GhostMoves, Rules

    if ghost_moves.lower() not in GHOST_MOVES:
        raise unknown_name("--ghost-moves", ghost_moves, GHOST_MOVES)
    names = ("challenge_exponent", "variety_exponent", "coverage_exponent")
    parameters = dict(zip(names, _three_numbers("--exponents", exponents, False), strict=True))
    part_weights, layout = _three_numbers("--weights", weights, True), load_maze(maze)

    from adaptivepac.bench.matchup import Matchup

    rules = Rules(step_limit, cast(GhostMoves, ghost_moves.lower()), pooled_entropy)
    return Matchup.of(layout, player, rules, weights=part_weights, **parameters)


def conditions(matchup: "Matchup", brain: str, seed: int) -> dict[str, Any]:
    """What it takes to repeat a result."""
    return {
        "brain": brain,
        "player": matchup.player,
        "maze": matchup.maze.name,
        "maze_hash": matchup.maze.hash,
        "rules": asdict(matchup.rules) | {"step_limit": matchup.rules.limit(matchup.maze)},
        "parameters": asdict(matchup.parameters),
        "seed": seed,
        "version": __version__,
    }


def check_writable(path: Path) -> None:
    """Before the work, so that none is lost to a mistyped path."""
    from adaptivepac.storage.atomic import reporting_failure

    with reporting_failure(path):
        if path.exists() and not path.is_file():
            raise BadInputError(f"Cannot save {path}: it is not a regular file.")
        nearest = next(folder for folder in path.absolute().parents if folder.exists())
        tempfile.TemporaryFile(dir=nearest).close()


def hushed() -> Any:
    """Whatever somebody's brain or player prints goes to standard error, and spoils no result."""
    return redirect_stdout(sys.stderr)


def warn_of_maze(matchup: "Matchup") -> None:
    for notice in matchup.maze.notices:
        warn(f"Notice: {notice}")


@contextmanager
def progress_bar(unit: str, total: int) -> Iterator[Callable[..., None]]:
    """Yields `advance(amount, note="")`. Without a terminal, a long run prints a line now and then."""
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

    def advance(amount: int, note: str = "") -> None:
        nonlocal next_line
        bar.update(task, advance=amount, description=printable(note))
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
