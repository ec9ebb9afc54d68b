"""`adaptivepac bench`."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from adaptivepac.cli import experiment, options, paper, speed
from adaptivepac.cli.output import print_json, print_line, print_table, warn
from adaptivepac.support.errors import BadInputError

if TYPE_CHECKING:
    from adaptivepac.bench.learn import Run

app = typer.Typer(help="Measure ghosts and learners without a window.")
app.add_typer(paper.app)
app.add_typer(speed.app)

_MOST_POINTS = 100_000


def _count(help: str, least: int = 1, most: int = experiment.MOST_GAMES) -> Any:
    return typer.Option(metavar="N", min=least, max=most, help=help)


@app.command()
def score(
    player: options.PlayerOption = "rb",
    games: Annotated[int, _count("Games to play.")] = 1000,
    brain: options.BrainOption = options.DEFAULT_BRAIN,
    code: options.CodeOption = None,
    maze: options.MazeOption = options.DEFAULT_MAZE,
    seed: options.SeedOption = 0,
    challenge: options.OptionalChallenge = None,
    jobs: options.JobsOption = 1,
    cluster: experiment.ClusterOption = None,
    step_limit: options.StepLimitOption = None,
    ghost_moves: experiment.GhostMovesOption = "forward",
    pooled_entropy: experiment.PooledOption = False,
    exponents: experiment.ExponentsOption = experiment.EXPONENTS,
    weights: experiment.WeightsOption = experiment.WEIGHTS,
    as_json: options.JsonOption = False,
) -> None:
    """Measure frozen ghosts against a scripted player."""
    with experiment.hushed():
        matchup = experiment.open_trial(
            maze, player, step_limit, ghost_moves, pooled_entropy, exponents, weights
        )

        from adaptivepac.bench import score as scoring
        from adaptivepac.bench.matchup import as_row
        from adaptivepac.storage.brain_choice import open_brain

        memory = open_brain(brain, seed, code)[1]
        experiment.warn_of_maze(matchup)
        if challenge:
            warn("Notice: --challenge is an aim of learning, and these ghosts are frozen.")
        with experiment.progress_bar("games", games) as advance:
            measures, seconds = scoring.score(matchup, memory, games, seed, jobs, advance, cluster)

    if as_json:
        counts = {"games": games, "steps": measures.steps, "seconds": seconds}
        print_json(as_row(measures) | counts | experiment.conditions(matchup, brain, seed))
        return
    experiment.print_measures(as_row(measures), f"{brain} against {player} on {matchup.maze.name}")
    print_line(f"{games:,} games, {measures.steps:,} steps in {seconds:.3f} s, seed {seed}.")
    if games < 50:
        print_line("Interest is a statistic of 50 games, so this is only an estimate.")


@app.command()
def learn(
    player: options.PlayerOption = "rb",
    games: Annotated[int, _count("Games to learn from, in each run.", least=0)] = 10,
    every: Annotated[int | None, _count("Measure after every N games, and at both ends.")] = None,
    runs: Annotated[int, _count("Runs to average, each with a seed of its own.", most=10_000)] = 1,
    eval_games: Annotated[int, _count("Games, unseen by the learner, for each point.")] = 500,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the last run's brain.")] = None,
    resume: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Keep the runs here as they go, and take them up from here."),
    ] = None,
    then: Annotated[str | None, typer.Option(metavar="PLAYER", help="A player who takes over.")] = None,
    switch_after: Annotated[int | None, _count("Games before --then takes over; half by default.")] = None,
    role_model: Annotated[
        str | None, typer.Option(metavar="BRAIN", help="The ghosts that --brain imitation starts by copying.")
    ] = None,
    brain: options.BrainOption = options.DEFAULT_BRAIN,
    code: options.CodeOption = None,
    maze: options.MazeOption = options.DEFAULT_MAZE,
    seed: options.SeedOption = 0,
    challenge: options.OptionalChallenge = None,
    jobs: options.JobsOption = 1,
    cluster: experiment.ClusterOption = None,
    step_limit: options.StepLimitOption = None,
    ghost_moves: experiment.GhostMovesOption = "forward",
    pooled_entropy: experiment.PooledOption = False,
    exponents: experiment.ExponentsOption = experiment.EXPONENTS,
    weights: experiment.WeightsOption = experiment.WEIGHTS,
    as_json: options.JsonOption = False,
) -> None:
    """Let a brain learn against a scripted player, and measure it along the way."""
    every = every or max(games, 1)
    if runs * (games // every) > _MOST_POINTS:
        raise BadInputError(f"That would measure more than {_MOST_POINTS:,} points; raise --every.")
    if switch_after is not None and then is None:
        raise BadInputError("--switch-after needs --then, the player who takes over.")
    switch_after = switch_after or max(games // 2, 1)
    if then is not None and switch_after > games:
        raise BadInputError(f"--then would take over after game {switch_after}, but --games is {games}.")
    with experiment.hushed():
        if out:
            experiment.check_writable(out)
        if resume:
            experiment.check_writable(resume / "run.json")
        matchup = experiment.open_trial(
            maze, player, step_limit, ghost_moves, pooled_entropy, exponents, weights
        )

        from adaptivepac.bench.learn import Run, Schedule, imitating, mean_curve, run_seed
        from adaptivepac.storage.brain_choice import open_brain

        second = None if then is None else matchup.against(then)
        schedule = Schedule(matchup, games, every, eval_games, challenge, second, switch_after)
        starts = []
        for own_seed in (run_seed(seed, number) for number in range(runs)):
            memory = open_brain(brain, own_seed, code)[1]
            if role_model is not None:
                if brain.lower() != "imitation":
                    raise BadInputError("--role-model goes with a new brain, --brain imitation.")
                memory = imitating(open_brain(role_model, own_seed)[1], matchup, own_seed)
            starts.append(Run(schedule, own_seed, memory))
        experiment.warn_of_maze(matchup)
        finished = _followed(starts, jobs, cluster, resume, out)

    curve = mean_curve(finished)
    if as_json:
        each = [{"seed": run.seed, "rounds": run.memory.rounds, "curve": run.curve} for run in finished]
        plan: dict[str, Any] = {"games": games, "every": every, "eval_games": eval_games}
        plan |= {"challenge": challenge or options.DEFAULT_CHALLENGE, "challenge_chosen": bool(challenge)}
        print_json({"curve": curve, "runs": each} | plan | experiment.conditions(matchup, brain, seed))
        return
    _print_curve(
        curve, f"{brain} on {matchup.maze.name}, " + (f"mean of {runs} runs" if runs > 1 else "one run")
    )
    if runs > 1:
        ends = (f"{run.curve[0]['interest']:.3f} to {run.curve[-1]['interest']:.3f}" for run in finished)
        print_line(f"Interest in each run: {', '.join(ends)}.")
    if out:
        print_line(f"Saved the last run's brain in {out}.")


def _followed(
    runs: "list[Run]", jobs: int, cluster: str | None, resume: Path | None, out: Path | None
) -> "list[Run]":
    """Saves the last run's brain even if it is cut short, since it can go on from there."""
    from adaptivepac.bench.checkpoints import follow_keeping
    from adaptivepac.bench.learn import follow
    from adaptivepac.storage.brain_file import save_brain

    schedule, done = runs[0].schedule, 0
    try:
        with (
            experiment.progress_bar("games", schedule.games * len(runs)) as advance,
            closing(
                follow_keeping(resume, runs, jobs, cluster) if resume else follow(runs, jobs, cluster)
            ) as stages,
        ):
            for runs in stages:
                played = sum(run.played for run in runs)
                advance(played - done)
                done = played
    finally:
        last = runs[-1]
        if out and (last.finished or last.played):
            save_brain(out, last.memory, maze=schedule.matchup.maze, measures=last.curve[-1])
            if not last.finished:
                warn(f"Stopped. Saved the brain as it was after {last.played} games in {out}.")
    return runs


def _print_curve(curve: list[dict[str, Any]], title: str) -> None:
    names = ("performance", "challenge", "variety", "coverage", "catch_rate", "late_danger")
    names += ("early_share", "late_share", "pressure", "retreats")
    rows = [
        [
            point["games"],
            Path(point["player"]).name,
            "{:.3f} ({:.2f} to {:.2f})".format(point["interest"], *point["intervals"]["interest"]),
            *(f"{point[name]:.3f}" for name in names),
            f"{point['mean_steps']:.0f}",
        ]
        for point in curve
    ]
    headings = ["games", "player", "interest (95%)", "P", "T", "S", "Hn", "caught", "late danger"]
    print_table([*headings, "early", "late", "pressure", "retreats", "steps"], rows, title)
