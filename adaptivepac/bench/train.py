"""Off-line evolution, spread over workers."""

import signal
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from threading import local
from typing import Any

import numpy as np
from numpy.typing import NDArray

from adaptivepac.bench.entrant import Entrant, is_saved
from adaptivepac.bench.matchup import Matchup, as_row
from adaptivepac.bench.pool import workers
from adaptivepac.bench.results import known_measures
from adaptivepac.bench.score import play_frozen
from adaptivepac.brains.neural.evolution import Breeding, Generation, evolve, fitness, style
from adaptivepac.learning.memory import TeamMemory
from adaptivepac.measures.interest import protocol
from adaptivepac.sim.policy import Weights
from adaptivepac.storage.brain_choice import open_brain
from adaptivepac.storage.formats.brain_file import check_saveable, save_brain
from adaptivepac.support.errors import BadInputError
from adaptivepac.support.stopping import save_on_interrupt, stop_signal

_NETWORK_BRAINS = ("neural", "neural-2004")
_TEST_GAMES = 1000

_own = local()


def _fitness(
    matchup: Matchup, games: int, seed: int, part: tuple[int, Weights]
) -> tuple[int, NDArray[np.float64]]:
    if getattr(_own, "matchup", None) is not matchup:
        _own.matchup, _own.arena = matchup, matchup.arena()
    return part[0], fitness(_own.arena, part[1], games, seed)


def train(
    matchup: Matchup,
    seed: int,
    breeding: Breeding | None = None,
    jobs: int = 1,
    founders: Weights | None = None,
) -> Generator[Generation, None, None]:
    """Generation after generation, until the caller closes it."""
    with workers(jobs, compiled=matchup.arena().player.address is not None) as spread:

        def scores_of(networks: Weights, games: int, games_seed: int) -> NDArray[np.float64]:
            # Siblings, most of which are twins and played once, stay in one part.
            order = np.argsort(networks[:, 0], kind="stable")
            shares, scores = np.array_split(order, min(jobs, len(order))), np.empty(len(networks))
            parts = [(number, networks[share]) for number, share in enumerate(shares)]
            for number, values in spread(partial(_fitness, matchup, games, games_seed), parts):
                scores[shares[number]] = values
            return scores

        yield from evolve(scores_of, seed, breeding, founders)


class Training:
    """Evolves a team for the file `out`. However it is stopped, the best team so far is saved."""

    def __init__(self, matchup: Matchup, brain: str, seed: int, out: Path) -> None:
        self._matchup, self._seed, self._out = matchup, seed, out
        self._brain, start = open_brain(brain, seed)
        self._kind = start.brain
        if self._kind.partition("(")[0] not in _NETWORK_BRAINS:
            raise BadInputError(
                f"train evolves networks, and {brain} has none. Try `adaptivepac bench learn`."
            )
        check_saveable(out, start)
        self._founders = start.weights if is_saved(brain) else None
        self._best: Generation | None = None
        self._measures: dict[str, float] | None = None

    def run(
        self, generations: int, population: int, jobs: int, progress: Callable[[Generation], object]
    ) -> dict[str, Any]:
        """The best team's figures; `save` is left to the caller, who may want to show them first."""
        evolution = train(self._matchup, self._seed, Breeding(population), jobs, self._founders)
        with save_on_interrupt(self.save):
            with suppress(KeyboardInterrupt), closing(evolution):
                for self._best in evolution:
                    progress(self._best)
                    if self._best.number == generations:
                        break
            if self._best is None or stop_signal() not in (None, signal.SIGINT):
                raise KeyboardInterrupt
            entrant = Entrant(self._brain, self._memory(self._best))
            played = play_frozen(self._matchup, entrant, _TEST_GAMES, self._seed, jobs)
        measures = protocol(played.results, self._matchup.parameters)
        self._measures = known_measures(as_row(measures))
        return as_row(measures) | {
            "games": measures.games,
            "style": style(measures.performance),
            "generations": self._best.number,
            "interrupted": self._best.number < generations,
            "fitness": self._best.fitness,
            "out": str(self._out),
            **self._matchup.described(self._kind, self._seed),
            "notices": [*self._matchup.maze.notices, *self._matchup.doubts(measures.mean_steps)],
        }

    def save(self) -> None:
        if self._best:
            save_brain(self._out, self._memory(self._best), maze=self._matchup.maze, measures=self._measures)

    def _memory(self, generation: Generation) -> TeamMemory:
        return TeamMemory(self._kind, {"weights": generation.team})
