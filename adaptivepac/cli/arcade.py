"""`adaptivepac bench arcade`."""

from dataclasses import replace
from datetime import datetime
from typing import TYPE_CHECKING, Annotated

import typer

from adaptivepac.bench.arguments import MOST_RUNS, ArgumentError
from adaptivepac.brains.challenges import RANKS
from adaptivepac.cli import experiment, options
from adaptivepac.cli.experiment import count
from adaptivepac.cli.output import print_json, print_line, print_table
from adaptivepac.sim.rules import ARCADE, STEPS_PER_SECOND, parse_changes

if TYPE_CHECKING:
    from adaptivepac.bench.arcade import Row

app = typer.Typer()


@app.command()
def arcade(
    player: options.PlayerOption = "casual",
    runs: Annotated[int, count("Whole runs to play.", most=MOST_RUNS)] = 5,
    brain: options.BrainOption = "lookahead",
    code: options.CodeOption = None,
    rank: Annotated[int | None, count("The first level's rank.", most=RANKS)] = None,
    challenge: options.OptionalChallenge = None,
    maze: Annotated[
        str | None,
        typer.Option(metavar="NAME|FILE", help="Play every level here.", show_default="drawn by the seed"),
    ] = None,
    daily: Annotated[
        datetime | None,
        typer.Option(formats=["%Y-%m-%d"], metavar="YYYY-MM-DD", help="Play the daily run of this date."),
    ] = None,
    rule: options.RuleOption = None,
    model: options.ModelOption = None,
    frozen: Annotated[
        bool,
        typer.Option("--frozen", help="Let the ghosts learn nothing."),
    ] = False,
    effort: Annotated[
        int,
        typer.Option(metavar="PERCENT", min=1, max=100, help="Of the imagined games in a round of learning."),
    ] = 100,
    seed: options.SeedOption = 0,
    jobs: options.JobsOption = 1,
    as_json: options.JsonOption = False,
) -> None:
    """Play whole arcade runs, each by a new profile."""
    mazes = () if maze is None else (experiment.maze_at_once(maze),)
    with experiment.running("runs") as progress:
        if rank and challenge:
            raise ArgumentError("`rank` and `challenge` both set the first level's rank; give one of them.")
        from adaptivepac.bench.arcade import RunPlan, play_runs
        from adaptivepac.bench.entrant import open_entrant
        from adaptivepac.bench.learn import run_seed
        from adaptivepac.bench.matchup import Matchup, portable_model
        from adaptivepac.play.run.spec import RunSpec

        rules, day = ARCADE.changed(parse_changes(rule or ())), daily.date() if daily else None
        spec = RunSpec(brain, rules, mazes, challenge, seed, day, model=model, first_rank=rank)
        portable_model(model)  # a bad one is refused before any run
        matchup = Matchup.of(spec.maze_of(1), player)
        plan = RunPlan(replace(spec, player=matchup.player), frozen, effort / 100)
        entrants = [open_entrant(brain, run_seed(seed, number), code) for number in range(runs)]
        for notice in matchup.maze.notices:
            experiment.notify(notice)
        result = play_runs(plan, entrants, jobs, progress)
    if as_json:
        conditions = {"brain": brain, "player": player, "mazes": [one.name for one in mazes], "seed": seed}
        conditions |= {"daily": day and day.isoformat(), "rule": rules.changes, "effort": effort}
        print_json(conditions | {"first_rank": rank, "challenge": challenge, "frozen": frozen} | result)
    else:
        _print_runs(result, f"{brain} against {matchup.player_label}")


def _print_runs(result: "Row", title: str) -> None:
    from adaptivepac.bench.arcade import COUNTS

    rows = [
        [number, *(f"{run[name]:,}" for name in COUNTS), run["rank"]]
        for number, run in enumerate(result["runs"], start=1)
    ]
    means = ["mean", *(f"{result[name]:,.1f}" for name in COUNTS), ""]
    print_table(["run", *COUNTS, "last rank"], [*rows, means], title)
    print_line(f"A run lasts {result['steps'] / STEPS_PER_SECOND / 60:.1f} minutes of play at normal speed.")
    print_line(f"Long stretches with nothing eaten take up {result['idle_share']:.0%} of it.")
    if result["quick_deaths"] is not None:
        print_line(f"{result['quick_deaths']:.0%} of new lives end within 10 seconds.")
