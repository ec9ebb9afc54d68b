"""Off-line evolution of one network, of which a team is four clones."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from adaptivepac.brains.kit import CAUGHT, GHOSTS, RESULT, Actor, Arena, Parameters, Weights, derive_seed
from adaptivepac.brains.neural.network import WEIGHT_LIMIT, WEIGHTS, network

Score = Callable[[Weights, int, int], NDArray[np.float64]]
"""(networks, games each, seed) -> fitness of each."""


@dataclass(frozen=True)
class Breeding:
    """The published settings."""

    population: int = 80
    games: int = 10
    kept_share: float = 0.1
    mutation: float = 0.01


@dataclass(frozen=True)
class Generation:
    number: int
    fitness: float
    team: Weights
    """Four clones of this generation's best network."""


def clones(weights: Weights) -> Weights:
    return np.repeat(weights[np.newaxis], GHOSTS, axis=0)


def fitness(arena: Arena, networks: Weights, games: int, seed: int) -> NDArray[np.float64]:
    """The mean of (1 - t / t_max)^0.25, over the same games for every network."""
    t_max = Parameters.of(arena.maze).t_max
    known: dict[bytes, int] = {}
    twins = [known.setdefault(weights.tobytes(), row) for row, weights in enumerate(networks)]
    teams = np.repeat(networks[:, np.newaxis], GHOSTS, axis=1)
    played = {row: arena.play(Actor(network, teams[row]), games, seed).tobytes() for row in known.values()}
    results = np.frombuffer(b"".join(played[twin] for twin in twins), RESULT).reshape(-1, games)
    steps = np.where(results["outcome"] == CAUGHT, results["steps"], t_max)
    return np.asarray(((1 - np.minimum(steps, t_max) / t_max) ** 0.25).mean(axis=1))


def evolve(
    score: Score, seed: int, breeding: Breeding | None = None, founders: Weights | None = None
) -> Iterator[Generation]:
    """Generation after generation, for as long as the caller reads on. `founders` join the first."""
    breeding, rng = breeding or Breeding(), np.random.default_rng(derive_seed(seed, "evolution"))
    kept = max(1, round(breeding.population * breeding.kept_share))

    def drawn(count: int) -> Weights:
        return rng.uniform(-WEIGHT_LIMIT, WEIGHT_LIMIT, (count, WEIGHTS)).astype(np.float32)

    networks, number = drawn(breeding.population), 0
    if founders is not None:
        networks = np.concatenate([founders, networks])[: breeding.population]
    while True:
        number += 1
        scores = score(networks, breeding.games, derive_seed(seed, "generation", number))
        parents = networks[np.argsort(-scores, kind="stable")[:kept]]
        yield Generation(number, float(scores.max()), clones(parents[0]))
        offspring = parents[np.arange(breeding.population - kept) % kept]
        redrawn = rng.random(offspring.shape) < breeding.mutation
        networks = np.concatenate([parents, np.where(redrawn, drawn(len(offspring)), offspring)])


def style(performance: float) -> str:
    return "blocking" if performance > 0.75 else "aggressive" if performance > 0.6 else "hybrid"
