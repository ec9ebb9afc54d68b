"""`adaptivepac train`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from adaptivepac.bench.arguments import refuse_overwriting
from adaptivepac.cli import experiment, options
from adaptivepac.cli.output import print_json, print_line

app = typer.Typer()


@app.command()
@experiment.taking(f"maze challenge seed jobs {experiment.READINGS}")
def train(
    player: options.PlayerOption,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The brain file to write.")],
    generations: Annotated[int, typer.Option(metavar="N", min=1, max=10_000_000)] = 1000,
    population: Annotated[int, typer.Option(metavar="N", min=2, max=100_000)] = 80,
    brain: Annotated[
        str,
        typer.Option(
            metavar="NAME|FILE", help="neural or neural-2004 to start afresh, or a saved one to go on from."
        ),
    ] = "neural",
    **shared: Any,
) -> None:
    """Evolve network ghosts to catch a scripted player. Ctrl-C stops and keeps the best so far."""
    maze, challenge, seed, jobs, as_json = map(shared.pop, ("maze", "challenge", "seed", "jobs", "as_json"))
    with experiment.running("generations") as progress:
        refuse_overwriting([out], maze=[maze], player=[player])
        layout = experiment.maze_at_once(maze)

        from adaptivepac.bench.matchup import open_matchup
        from adaptivepac.bench.train import Training

        training = Training(open_matchup(layout, player, **shared), brain, seed, out)
        if challenge is not None:
            experiment.notify(
                "--challenge has no effect here; evolution always aims at the quickest capture."
            )
        result = training.run(
            generations,
            population,
            jobs,
            lambda best: progress(best.number, generations, f"best fitness {best.fitness:.3f}"),
        )

    for notice in result["notices"]:
        experiment.notify(notice)
    try:
        if as_json:
            print_json(result)
        else:
            experiment.print_measures(result, f"Against {player}, over {result['games']} fresh games")
    finally:
        training.save()
    if not as_json:
        print_line(
            f"Saved the best network of generation {result['generations']} ({result['style']}) in {out}."
        )
