"""`adaptivepac bench speed`."""

from itertools import product
from typing import Annotated, Any

import typer

from adaptivepac import __version__
from adaptivepac.cli import experiment
from adaptivepac.cli.output import print_json, print_table
from adaptivepac.support.errors import BadInputError

app = typer.Typer()

_PLAYERS = ("cb", "adv", "skilled")
_ANY = "NAME|FILE|file.py:Class"
_LONGEST_SECONDS = 60


@app.command()
@experiment.taking("code maze seed jobs step_limit")
def speed(
    brain: Annotated[list[str] | None, experiment.several(_ANY, "A brain.", "every built-in one")] = None,
    player: Annotated[list[str] | None, experiment.several(_ANY, "A player.", ", ".join(_PLAYERS))] = None,
    seconds: Annotated[float, typer.Option(metavar="S", help="About how long to time each pair.")] = 0.5,
    **shared: Any,
) -> None:
    """Measure steps of simulation a second, for each kind of ghost."""
    if not 0 < seconds <= _LONGEST_SECONDS:
        raise BadInputError(f"--seconds must be above 0 and at most {_LONGEST_SECONDS}, not {seconds:g}.")
    code, maze, seed, jobs, as_json = map(shared.pop, ("code", "maze", "seed", "jobs", "as_json"))
    with experiment.running("pairs") as progress:
        layout = experiment.maze_at_once(maze)

        from adaptivepac.bench import speed as timing
        from adaptivepac.bench.entrant import open_entrant
        from adaptivepac.bench.matchup import open_matchup
        from adaptivepac.brains.registry import BUILT_IN

        matchups = {name: open_matchup(layout, name, **shared) for name in player or _PLAYERS}
        entrants = {name: open_entrant(name, seed, code) for name in brain or BUILT_IN}
        for notice in layout.notices:
            experiment.notify(notice)
        speeds = {}
        for (ghosts, entrant), (against, matchup) in product(entrants.items(), matchups.items()):
            speeds[ghosts, against] = timing.speed(matchup, entrant, seconds, seed, jobs)
            progress(len(speeds), len(entrants) * len(matchups))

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
            for ghosts in entrants
        ],
        f"Million steps a second on {layout.name}, with --jobs {jobs}",
    )
