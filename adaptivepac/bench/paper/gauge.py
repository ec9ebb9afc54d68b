"""Measures frozen ghosts on games that nobody has seen, and counts every step that it plays."""

from dataclasses import replace
from functools import cache

import numpy as np

from adaptivepac.bench.matchup import Matchup
from adaptivepac.bench.paper.sizes import READINGS
from adaptivepac.measures.interest import SAMPLE, Measures, protocol, sampled
from adaptivepac.players.registry import load_player
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.chance import derive_seed
from adaptivepac.sim.log import Results
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.policy import Actor

_PUBLISHED_GAMES, _PUBLISHED_SAMPLES = 100, 10


@cache
def matchup_of(player: str, reading: str = "default", step_limit: int | None = None) -> Matchup:
    return Matchup.of(load_maze("reference"), player, replace(READINGS[reading], step_limit=step_limit))


class Gauge(Arena):
    """Each `occasion` has games of its own, and they are the same for any ghosts."""

    def __init__(self, matchup: Matchup, seed: int) -> None:
        super().__init__(matchup.maze, load_player(matchup.player, matchup.maze), matchup.rules)
        self._parameters, self._seed = matchup.parameters, seed
        self.steps = 0

    def play(self, ghosts: Actor, games: int, seed: int, first: int = 0) -> Results:
        results = super().play(ghosts, games, seed, first)
        self.steps += int(results["steps"].sum())
        return results

    def measures(self, ghosts: Actor, games: int, occasion: int | str) -> Measures:
        results = self.play(ghosts, games, derive_seed(self._seed, "careful", occasion))
        return protocol(results, self._parameters)

    def published_interest(self, ghosts: Actor, occasion: int | str) -> float:
        """Just as noisy as a published point: the mean of 10 samples of 50 out of 100 games."""
        seed = derive_seed(self._seed, "published", occasion)
        results = self.play(ghosts, _PUBLISHED_GAMES, seed)
        orders = np.random.default_rng(seed).random((_PUBLISHED_SAMPLES, _PUBLISHED_GAMES)).argsort()
        return float(sampled(results.take(orders[:, :SAMPLE]), self._parameters)["interest"].mean())
