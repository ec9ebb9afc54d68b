"""`adaptivepac bench compare`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from adaptivepac.bench.arguments import MOST_RUNS
from adaptivepac.brains.challenges import AIMS
from adaptivepac.cli import experiment, options
from adaptivepac.cli.experiment import count
from adaptivepac.cli.output import print_json, print_line, print_table, warn

if TYPE_CHECKING:
    from adaptivepac.bench.compare.findings import Comparison
    from adaptivepac.bench.results import Row

app = typer.Typer()

_SHARES = {"catch_rate": "caught", **experiment.PACING_COLUMNS}


def _several(metavar: str, help: str, default: str | bool = False) -> Any:
    return typer.Option(metavar=metavar, help=f"{help} Repeatable.", show_default=default)


@app.command()
def compare(
    brain: Annotated[
        list[str],
        _several("NAME|FILE|file.py:Class|FOLDER", "A brain, or all those in a folder or .py file."),
    ],
    out: Annotated[
        Path, typer.Option(metavar="FOLDER", help="For the report, and the finished runs to resume from.")
    ] = Path("comparison"),
    player: Annotated[
        list[str] | None,
        _several("NAME|FILE|file.py:Class|FOLDER", "A player, or a folder of play tables.", "rb"),
    ] = None,
    maze: Annotated[list[str] | None, _several("NAME|FILE", "A maze.", options.DEFAULT_MAZE)] = None,
    challenge: Annotated[list[str] | None, _several("|".join(AIMS), "An aim.", "each brain's own")] = None,
    games: Annotated[int, count("Games to learn from, in each run.", least=0)] = 10,
    every: Annotated[int | None, count("Measure after every N games; a fifth of them by default.")] = None,
    runs: Annotated[int, count("Runs to average, each with a seed of its own.", most=MOST_RUNS)] = 5,
    eval_games: Annotated[int, count("Games, unseen by the learner, for each point.")] = 200,
    transfer: Annotated[bool, typer.Option(help="Also set each learner against the other players.")] = True,
    code: Annotated[list[str] | None, _several("file.py:Class", "The code of a saved brain.")] = None,
    seed: options.SeedOption = 0,
    jobs: options.JobsOption = 1,
    cluster: experiment.ClusterOption = None,
    rules: options.RulesOption = "published",
    step_limit: options.StepLimitOption = None,
    ghost_moves: experiment.GhostMovesOption = "forward",
    pooled_entropy: experiment.PooledOption = False,
    exponents: experiment.ExponentsOption = None,
    weights: experiment.WeightsOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Set brains side by side on the same seeds, and write a report. Run it again to resume."""
    for choice in maze or ():
        experiment.maze_at_once(choice)
    with experiment.running("runs") as progress:
        from adaptivepac.bench.compare import run

        try:
            comparison = run.compare(
                brain,
                players=player or ["rb"],
                mazes=maze or [options.DEFAULT_MAZE],
                challenges=challenge or (),
                games=games,
                every=every,
                runs=runs,
                eval_games=eval_games,
                transfer=transfer,
                seed=seed,
                code=code or (),
                out=out,
                jobs=jobs,
                cluster=cluster,
                progress=progress,
                notify=experiment.notify,
                **experiment.readings(rules, step_limit, ghost_moves, pooled_entropy, exponents, weights),
            )
        except KeyboardInterrupt:
            warn(f"Stopped. The finished runs are kept in {out}; the same command resumes.")
            raise

    from adaptivepac.bench.compare.report import PAGE

    if as_json:
        print_json(comparison.as_json() | {"report": str(out / PAGE)})
        return
    _print_rows(comparison)
    kept = f" {comparison.resumed_parts} runs were kept from before." if comparison.resumed_parts else ""
    print_line(f"The report is {out / PAGE}.{kept}")


def _print_rows(comparison: "Comparison") -> None:
    rows = comparison.rows
    names = ["brain", "player", *(name for name in ("maze", "aim") if len({row[name] for row in rows}) > 1)]
    headings = ["I before", "I after (95%)", *_SHARES.values(), "steps", "imagined", "remarks"]
    print_table(
        [*names, *headings],
        [
            [*(row[name] for name in names), *(_figures(row) or [*[""] * (len(headings) - 1), row.status])]
            for row in rows
        ],
    )
    for error in dict.fromkeys(row.error for row in rows if row.error):
        warn(error)


def _figures(row: "Row") -> list[str]:
    if row.error:
        return []
    return [
        f"{row.interest_before:.3f}",
        f"{row.interest_after:.3f} ({row.interest_after_low:.2f} to {row.interest_after_high:.2f})",
        *(f"{row[f'{name}_after']:.3f}" for name in _SHARES),
        f"{row.mean_steps_after:.0f}",
        f"{row.imagined_steps:,}",
        row.remarks,
    ]
