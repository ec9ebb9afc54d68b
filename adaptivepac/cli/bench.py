"""`adaptivepac bench`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from adaptivepac.bench.arguments import MOST_RUNS
from adaptivepac.brains.challenges import RANKS
from adaptivepac.cli import arcade, compare, experiment, options, paper, predict, speed
from adaptivepac.cli.experiment import count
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
def score(
    player: options.PlayerOption = "rb",
    games: Annotated[int, count("Games to play.")] = 1000,
    brain: options.BrainOption = options.DEFAULT_BRAIN,
    code: options.CodeOption = None,
    maze: options.MazeOption = options.DEFAULT_MAZE,
    seed: options.SeedOption = 0,
    challenge: options.OptionalChallenge = None,
    rank: Annotated[int | None, count("The rung at which ranked ghosts play.", most=RANKS)] = None,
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
    """Measure frozen ghosts against a player."""
    layout = experiment.maze_at_once(maze)
    with experiment.running("games") as progress:
        from adaptivepac.bench import api

        result = api.score(
            brain,
            player=player,
            games=games,
            maze=layout,
            seed=seed,
            code=code,
            rank=rank,
            jobs=jobs,
            cluster=cluster,
            progress=progress,
            notify=experiment.notify,
            **experiment.readings(rules, step_limit, ghost_moves, pooled_entropy, exponents, weights),
        )
    if challenge:
        experiment.notify("--challenge is an aim of learning, and these ghosts are frozen.")
    if as_json:
        print_json(result.as_json())
        return
    experiment.print_measures(result.as_json(), f"{brain} against {result.player} on {layout.name}")
    print_line(f"{games:,} games, {result.steps:,} steps in {result.seconds:.3f} s, seed {seed}.")
    if games < 50:
        print_line("Interest is a statistic of 50 games, so this is only an estimate.")


@app.command()
def learn(
    player: options.PlayerOption = "rb",
    games: Annotated[int, count("Games to learn from, in each run.", least=0)] = 10,
    every: Annotated[int | None, count("Measure after every N games, and at both ends.")] = None,
    runs: Annotated[int, count("Runs to average, each with a seed of its own.", most=MOST_RUNS)] = 1,
    eval_games: Annotated[int, count("Games, unseen by the learner, for each point.")] = 500,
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
    brain: options.BrainOption = options.DEFAULT_BRAIN,
    code: options.CodeOption = None,
    maze: options.MazeOption = options.DEFAULT_MAZE,
    seed: options.SeedOption = 0,
    challenge: options.OptionalChallenge = None,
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
    """Let a brain learn against a player, and measure it along the way."""
    experiment.maze_at_once(maze)
    from adaptivepac.bench import api

    try:
        with experiment.running("games") as progress:
            learning = api.learn(
                brain,
                player=player,
                games=games,
                every=every,
                runs=runs,
                eval_games=eval_games,
                maze=maze,
                seed=seed,
                challenge=challenge,
                then=then,
                switch_after=switch_after,
                role_model=role_model,
                code=code,
                out=out,
                resume=resume,
                jobs=jobs,
                cluster=cluster,
                progress=progress,
                notify=experiment.notify,
                **experiment.readings(rules, step_limit, ghost_moves, pooled_entropy, exponents, weights),
            )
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
            "{:.3f} ({:.2f} to {:.2f})".format(point.interest, *point.intervals["interest"]),
            *("" if point[name] is None else f"{point[name]:.3f}" for name in _CURVE_COLUMNS),
            f"{point.mean_steps:.0f}",
        ]
        for point in learning.curve
    ]
    runs = learning.runs
    title = "{brain} on {maze}, ".format(**learning.conditions)
    title += f"mean of {len(runs)} runs" if len(runs) > 1 else "one run"
    print_table(["games", "player", "interest (95%)", *_CURVE_COLUMNS.values(), "steps"], rows, title)
    if len(runs) > 1:
        ends = (f"{run.curve[0].interest:.3f} to {run.curve[-1].interest:.3f}" for run in runs)
        print_line(f"Interest in each run: {', '.join(ends)}.")
