"""`adaptivepac bench arcade`."""

from typing import TYPE_CHECKING, Annotated

import typer

from adaptivepac.bench.arguments import MOST_RUNS, ArgumentError
from adaptivepac.brains.challenges import RANKS
from adaptivepac.cli import experiment, options
from adaptivepac.cli.experiment import count
from adaptivepac.cli.output import print_json, print_line, print_table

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
        typer.Option(metavar="NAME|FILE", help="Play every level here.", show_default="the shipped mazes"),
    ] = None,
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
    layout = None if maze is None else experiment.maze_at_once(maze)
    with experiment.running("runs") as progress:
        if rank and challenge:
            raise ArgumentError("`rank` and `challenge` both set the first level's rank; give one of them.")
        from adaptivepac.bench.arcade import RunPlan, play_runs
        from adaptivepac.bench.entrant import open_entrant
        from adaptivepac.bench.learn import run_seed
        from adaptivepac.bench.matchup import Matchup
        from adaptivepac.play.run import arcade_mazes

        plan = RunPlan((layout,) if layout else arcade_mazes(), rank, challenge, frozen, effort / 100)
        matchup = Matchup.of(plan.mazes[0], player)
        entrants = [open_entrant(brain, run_seed(seed, number), code) for number in range(runs)]
        for notice in matchup.maze.notices:
            experiment.notify(notice)
        result = play_runs(plan, matchup, entrants, seed, jobs, progress)
    if as_json:
        mazes = [one.name for one in plan.mazes]
        conditions = {"brain": brain, "player": player, "mazes": mazes, "seed": seed, "effort": effort}
        print_json(conditions | {"first_rank": rank, "challenge": challenge, "frozen": frozen} | result)
    else:
        _print_runs(result, f"{brain} against {matchup.player_label}")


def _print_runs(result: "Row", title: str) -> None:
    from adaptivepac.bench.arcade import COUNTED, MEANS
    from adaptivepac.sim.rules import STEPS_PER_SECOND

    columns = (*MEANS, *COUNTED)
    rows = [
        [number, *(f"{run[name]:,}" for name in columns), run["rank"]]
        for number, run in enumerate(result["runs"], start=1)
    ]
    means = ["mean", *(f"{result[name]:,.1f}" for name in columns), ""]
    print_table(["run", *columns, "last rank"], [*rows, means], title)
    print_line(f"A run lasts {result['steps'] / STEPS_PER_SECOND / 60:.1f} minutes of play at normal speed.")
