"""What `train` and `bench` share: options, progress, and how measures are printed."""

import inspect
import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from adaptivepac.bench.arguments import MOST_GAMES, MOST_RUNS, MOST_STEPS, ArgumentError
from adaptivepac.cli import options
from adaptivepac.cli.output import hushed, print_table, printable, warn
from adaptivepac.support.errors import BadInputError

if TYPE_CHECKING:
    from adaptivepac.sim.maze import Maze

_Command = TypeVar("_Command", bound=Callable[..., None])

PACING_COLUMNS = {
    "early_share": "early",
    "late_share": "late",
    "pressure": "pressure",
    "retreats": "retreats",
}


def count(help: str, least: int = 1, most: int = MOST_GAMES) -> Any:
    return typer.Option(metavar="N", min=least, max=most, help=help)


def _text(metavar: str, help: str, default: str | bool = False) -> Any:
    return Annotated[str | None, typer.Option(metavar=metavar, help=help, show_default=default)]


_SHARED: dict[str, tuple[Any, Any]] = {
    "brain": (options.BrainOption, options.DEFAULT_BRAIN),
    "code": (options.CodeOption, None),
    "player": (options.PlayerOption, "rb"),
    "maze": (options.MazeOption, options.DEFAULT_MAZE),
    "challenge": (options.OptionalChallenge, None),
    "objective": (_text("MEASURE|file.py:function", "What a learner maximises.", "each brain's own"), None),
    "model": (options.ModelOption, None),
    "seed": (options.SeedOption, 0),
    "record": (
        Annotated[Path | None, typer.Option(metavar="FOLDER", help="Keep a replay of each game.")],
        None,
    ),
    "jobs": (options.JobsOption, 1),
    "cluster": (
        _text("ADDRESS|local", "A Dask scheduler to work on; local starts one with --jobs workers."),
        None,
    ),
    "rules": (options.RulesOption, "published"),
    "rule": (options.RuleOption, None),
    "step_limit": (Annotated[int | None, count("Steps in a game; t_max by default.", most=MOST_STEPS)], None),
    "ghost_moves": (
        _text("forward|turn-back|stand", "Whether ghosts may turn back, and stand still.", True),
        "forward",
    ),
    "pooled_entropy": (
        Annotated[bool, typer.Option("--pooled-entropy", help="One entropy over all ghosts.")],
        False,
    ),
    "exponents": (_text("T,S,H", "The exponents of the three parts of interest.", "0.5,1,4"), None),
    "weights": (_text("T,S,H", "The weights of the three parts of interest.", "1,2,3"), None),
    "as_json": (options.JsonOption, False),
}
"""The options of several commands, with their defaults. The Python calls take them under the same names."""
READINGS = "rule step_limit ghost_moves pooled_entropy exponents weights"
LearningGames = Annotated[int, count("Games to learn from, in each run.", least=0)]
Runs = Annotated[int, count("Runs to average, each with a seed of its own.", most=MOST_RUNS)]
EvalGames = Annotated[int, count("Games, unseen by the learner, for each point.")]


def taking(names: str) -> Callable[[_Command], _Command]:
    """Gives a command these shared options, and --json. They arrive in its `**shared`."""

    def add(command: _Command) -> _Command:
        *parameters, _ = inspect.signature(command).parameters.values()
        for name in (*names.split(), "as_json"):
            kind, default = _SHARED[name]
            parameters.append(
                inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=kind)
            )
        vars(command)["__signature__"] = inspect.Signature(parameters)
        return command

    return add


def several(metavar: str, help: str, default: str | bool = False) -> Any:
    return typer.Option(metavar=metavar, help=f"{help} Repeatable.", show_default=default)


def maze_at_once(choice: str) -> "Maze":
    """So that a bad maze is refused before the slow imports."""
    from adaptivepac.sim.maze_file import load_maze

    return load_maze(choice)


def notify(notice: str) -> None:
    warn(f"Notice: {notice}")


@contextmanager
def running(unit: str) -> Iterator[Callable[..., None]]:
    """Around a call of the Python API: shows its progress, and words its errors for the command line.

    It yields `show(done, total, note)`. Without a terminal, a long run prints a line now and then.
    """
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
    task, next_line = bar.add_task("", total=None), 2.0

    def show(done: int, total: int, note: str = "") -> None:
        nonlocal next_line
        bar.update(task, completed=done, total=total, description=printable(note))
        elapsed = bar.tasks[0].elapsed or 0
        if bar.disable and elapsed >= next_line:
            next_line = math.ceil(elapsed / 10) * 10
            warn(f"{done}/{total} {unit}, {elapsed:.0f} s  {note}".rstrip())

    try:
        with hushed(), bar:
            yield show
    except ArgumentError as error:
        raise BadInputError(error.as_options()) from None


@contextmanager
def resumable(out: Path) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        warn(f"Stopped. The finished work is kept in {out}; the same command resumes.")
        raise


def figure(point: Mapping[str, Any] | None, name: str, interval: bool = False, sign: str = "") -> str:
    """Three decimals, or a dash where there is no data. Rounding never narrows the interval."""
    if not point or point[name] is None:
        return "-"
    if not interval:
        return f"{point[name]:{sign}.3f}"
    low, high = point["intervals"][name]
    low, high = math.floor(low * 1000) / 1000, math.ceil(high * 1000) / 1000
    return f"{point[name]:{sign}.3f} ({low:{sign}.3f} to {high:{sign}.3f})"


def print_measures(row: Mapping[str, Any], title: str) -> None:
    rows = [[name.replace("_", " "), figure(row, name, True)] for name in row["intervals"]]
    print_table(
        ["measure", "value (95% interval)"], [*rows, ["mean steps", f"{row['mean_steps']:.1f}"]], title
    )
