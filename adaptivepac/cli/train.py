"""`adaptivepac train`."""

from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from adaptivepac.cli import experiment, options
from adaptivepac.cli.output import print_json, print_line, warn
from adaptivepac.support.errors import BadInputError

if TYPE_CHECKING:
    from collections.abc import Generator

    from adaptivepac.brains.neural.evolution import Generation

app = typer.Typer()

_NETWORK_BRAINS = ("neural", "neural-2004")
_TEST_GAMES = 1000


@app.command()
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
    maze: options.MazeOption = options.DEFAULT_MAZE,
    seed: options.SeedOption = 0,
    challenge: options.ChallengeOption = options.DEFAULT_CHALLENGE,
    jobs: options.JobsOption = 1,
    step_limit: options.StepLimitOption = None,
    ghost_moves: experiment.GhostMovesOption = "forward",
    pooled_entropy: experiment.PooledOption = False,
    exponents: experiment.ExponentsOption = experiment.EXPONENTS,
    weights: experiment.WeightsOption = experiment.WEIGHTS,
    as_json: options.JsonOption = False,
) -> None:
    """Evolve network ghosts to catch a scripted player. Ctrl-C stops and keeps the best so far."""
    with experiment.hushed():
        experiment.check_writable(out)
        matchup = experiment.open_trial(
            maze, player, step_limit, ghost_moves, pooled_entropy, exponents, weights
        )

        from adaptivepac.bench import train as training
        from adaptivepac.bench.matchup import as_row
        from adaptivepac.bench.score import score
        from adaptivepac.brains.neural.evolution import Breeding, style
        from adaptivepac.learning.memory import TeamMemory
        from adaptivepac.storage.brain_choice import open_brain
        from adaptivepac.storage.brain_file import save_brain

        kind, founders = brain.lower(), None
        if kind not in _NETWORK_BRAINS:
            _, start = open_brain(brain, seed)
            kind, founders = start.brain, start.weights
        if kind not in _NETWORK_BRAINS:
            raise BadInputError(
                f"train evolves networks, and {brain} has none. Try `adaptivepac bench learn`."
            )
        experiment.warn_of_maze(matchup)
        if challenge != options.DEFAULT_CHALLENGE:
            warn("Notice: --challenge has no effect here; evolution always aims at the quickest capture.")

        best = _evolved(training.train(matchup, seed, Breeding(population), jobs, founders), generations)
        measures = None
        try:
            measures, _ = score(matchup, TeamMemory(kind, {"weights": best.team}), _TEST_GAMES, seed, jobs)
        finally:
            save_brain(out, TeamMemory(kind, {"weights": best.team}), maze=matchup.maze, measures=measures)

    result = as_row(measures) | {"games": measures.games, "style": style(measures.performance)}
    if as_json:
        schedule = {
            "generations": best.number,
            "interrupted": best.number < generations,
            "fitness": best.fitness,
        }
        print_json(result | schedule | {"out": str(out)} | experiment.conditions(matchup, kind, seed))
        return
    experiment.print_measures(result, f"Against {player}, over {measures.games} fresh games")
    print_line(f"Saved the best network of generation {best.number} ({result['style']}) in {out}.")


def _evolved(generations: "Generator[Generation, None, None]", count: int) -> "Generation":
    """One Ctrl-C lets the generation finish; a second one does not wait."""
    from adaptivepac.bench.pool import on_interrupt

    best, stopping = None, False

    def stop(*_: object) -> None:
        nonlocal stopping
        if stopping or best is None:
            raise KeyboardInterrupt
        stopping = True

    with (
        suppress(KeyboardInterrupt),
        on_interrupt(stop),
        closing(generations),
        experiment.progress_bar("generations", count) as advance,
    ):
        for best in generations:
            advance(1, f"best fitness {best.fitness:.3f}")
            if stopping or best.number == count:
                break
    if best is None:
        raise KeyboardInterrupt
    return best
