"""`adaptivepac bench`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from adaptivepac.brains.challenges import RANKS
from adaptivepac.cli import arcade, compare, experiment, paper, predict, speed
from adaptivepac.cli.experiment import READINGS, count, figure, taking
from adaptivepac.cli.output import print_json, print_line, print_table

if TYPE_CHECKING:
    from adaptivepac.bench.results import Learning

app = typer.Typer(help="Measure ghosts and learners without a window.")
app.add_typer(arcade.app)
app.add_typer(compare.app)
app.add_typer(paper.app)
app.add_typer(speed.app)
app.command("predict")(predict.predict)

_CURVE_COLUMNS = {
    "performance": "P",
    "challenge": "T",
    "variety": "S",
    "coverage": "Hn",
    "catch_rate": "caught",
    "late_danger": "late danger",
    **experiment.PACING_COLUMNS,
    "guess_rate": "guessed",
}


@app.command()
@taking(f"brain code player maze challenge model seed record jobs cluster rules {READINGS}")
def score(
    games: Annotated[int, count("Games to play.")] = 1000,
    rank: Annotated[int | None, count("The rung at which ranked ghosts play.", most=RANKS)] = None,
    **shared: Any,
) -> None:
    """Measure frozen ghosts against a player."""
    as_json, shared["maze"] = shared.pop("as_json"), experiment.maze_at_once(shared["maze"])
    with experiment.running("games") as progress:
        from adaptivepac.bench import api

        result = api.score(games=games, rank=rank, progress=progress, notify=experiment.notify, **shared)
    if as_json:
        print_json(result.as_json())
        return
    experiment.print_measures(
        result.as_json(), f"{shared['brain']} against {result.player} on {shared['maze'].name}"
    )
    print_line(f"{games:,} games, {result.steps:,} steps in {result.seconds:.3f} s, seed {shared['seed']}.")
    if games < 50:
        print_line("Interest is a statistic of 50 games, so this is only an estimate.")


@app.command()
@taking(f"brain code player maze challenge objective model seed record jobs cluster rules {READINGS}")
def learn(
    games: experiment.LearningGames = 10,
    every: Annotated[int | None, count("Measure after every N games, and at both ends.")] = None,
    runs: experiment.Runs = 1,
    eval_games: experiment.EvalGames = 500,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the last run's brain.")] = None,
    resume: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Keep the runs here as they go, and take them up from here."),
    ] = None,
    then: Annotated[str | None, typer.Option(metavar="PLAYER", help="A player who takes over.")] = None,
    switch_after: Annotated[int | None, count("Games before --then takes over; half by default.")] = None,
    role_model: Annotated[
        str | None,
        typer.Option(metavar="BRAIN", help="The ghosts that a brain such as imitation starts by copying."),
    ] = None,
    **shared: Any,
) -> None:
    """Let a brain learn against a player, and measure it along the way."""
    as_json = shared.pop("as_json")
    shared |= {"games": games, "every": every, "runs": runs, "eval_games": eval_games, "out": out}
    shared |= {"resume": resume, "then": then, "switch_after": switch_after, "role_model": role_model}
    experiment.maze_at_once(shared["maze"])
    from adaptivepac.bench import api

    try:
        with experiment.running("games") as progress:
            learning = api.learn(progress=progress, notify=experiment.notify, **shared)
    except api.NotSavedError as failure:
        _print_learning(failure.learning, as_json)
        raise
    _print_learning(learning, as_json)
    if out and not as_json:
        print_line(f"Saved the last run's brain in {out}.")


def _print_learning(learning: "Learning", as_json: bool) -> None:
    if as_json:
        print_json(learning.as_json())
        return
    rows = [
        [
            point.games,
            learning.player_labels[point.player],
            figure(point, "interest", True),
            *(figure(point, name) for name in _CURVE_COLUMNS),
            f"{point.mean_steps:.0f}",
        ]
        for point in learning.curve
    ]
    runs = learning.runs
    title = "{brain} on {maze}, ".format(**learning.conditions)
    title += f"mean of {len(runs)} runs" if len(runs) > 1 else "one run"
    print_table(["games", "player", "interest (95%)", *_CURVE_COLUMNS.values(), "steps"], rows, title)
    if during := learning.during:
        print_line(f"In the games played while learning, they caught {figure(during, 'catch_rate', True)}.")
    if len(runs) > 1:
        ends = (f"{run.curve[0].interest:.3f} to {run.curve[-1].interest:.3f}" for run in runs)
        print_line(f"Interest in each run: {', '.join(ends)}.")
