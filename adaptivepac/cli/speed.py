"""`adaptivepac bench speed`."""

from itertools import product
from typing import Annotated

import typer

from adaptivepac import __version__
from adaptivepac.cli import experiment, options
from adaptivepac.cli.output import print_json, print_table
from adaptivepac.support.errors import BadInputError

app = typer.Typer()

_PLAYERS = ("cb", "adv", "skilled")
_LONGEST_SECONDS = 60


@app.command()
def speed(
    brain: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME|FILE|file.py:Class", help="Repeatable.", show_default="every built-in one"
        ),
    ] = None,
    player: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME|file.py:Class", help="Repeatable.", show_default=", ".join(_PLAYERS)),
    ] = None,
    seconds: Annotated[float, typer.Option(metavar="S", help="About how long to time each pair.")] = 0.5,
    code: options.CodeOption = None,
    maze: options.MazeOption = options.DEFAULT_MAZE,
    seed: options.SeedOption = 0,
    jobs: options.JobsOption = 1,
    step_limit: options.StepLimitOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Measure steps of simulation a second, for each kind of ghost."""
    if not 0 < seconds <= _LONGEST_SECONDS:
        raise BadInputError(f"--seconds must be above 0 and at most {_LONGEST_SECONDS}, not {seconds:g}.")
    with experiment.hushed():
        from adaptivepac.sim.maze_file import load_maze

        layout = load_maze(maze)  # a bad one is refused before the slow imports

        from adaptivepac.bench import speed as timing
        from adaptivepac.bench.matchup import Matchup
        from adaptivepac.brains.registry import BUILT_IN
        from adaptivepac.sim.rules import Rules
        from adaptivepac.storage.brain_choice import open_brain

        matchups = {name: Matchup.of(layout, name, Rules(step_limit)) for name in player or _PLAYERS}
        memories = {name: open_brain(name, seed, code)[1] for name in brain or BUILT_IN}
        experiment.warn_of_maze(next(iter(matchups.values())))
        speeds = {}
        with experiment.progress_bar("pairs", len(memories) * len(matchups)) as advance:
            for (ghosts, memory), (against, matchup) in product(memories.items(), matchups.items()):
                speeds[ghosts, against] = timing.speed(matchup, memory, seconds, seed, jobs)
                advance(1)

    if as_json:
        rows = [
            {"brain": ghosts, "player": against, "steps_per_second": one.steps_per_second} | one._asdict()
            for (ghosts, against), one in speeds.items()
        ]
        terms = {"jobs": jobs, "seed": seed, "maze": layout.name, "maze_hash": layout.hash}
        print_json({"speeds": rows} | terms | {"version": __version__})
        return
    print_table(
        ["ghosts", *matchups],
        [
            [ghosts, *(f"{speeds[ghosts, one].steps_per_second / 1e6:.3g}" for one in matchups)]
            for ghosts in memories
        ],
        f"Million steps a second on {layout.name}, with --jobs {jobs}",
    )
