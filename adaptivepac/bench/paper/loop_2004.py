"""The learning of `neural-2004` as one compiled loop, with the readings that the brain leaves out.

The published runs take millions of rounds, and in a session a round is nearly all Python's
overhead. A test holds this loop to the brain, weight for weight.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from adaptivepac.brains.neural.review import Cells, Floats, coverage, note_ghost_moves
from adaptivepac.sim.maze import GHOSTS
from adaptivepac.sim.native.jit import compiled
from adaptivepac.sim.policy import Weights, ask
from adaptivepac.sim.position import Position
from adaptivepac.sim.rules import PLAYING
from adaptivepac.sim.scalars import int64
from adaptivepac.sim.step import begin, step
from adaptivepac.sim.tables import Tables

Stretch = tuple[NDArray[np.int64], Floats, Cells]
"""Since the last round: the steps and the ghosts' moves, each ghost's gain, and the ghosts' cells."""


class Variant(NamedTuple):
    beat: int
    mutation: float
    weight_limit: float
    exponent: float
    fitness_sign: int
    whole_game_coverage: bool
    paired_trial: bool


def new_stretch(beat: int) -> Stretch:
    return np.zeros(2, np.int64), np.zeros(GHOSTS), np.zeros((beat, GHOSTS), np.int64)


@compiled
def _watch(
    tables: Tables, position: Position, cast: Any, weights: Weights, most: int, gained: Floats, visited: Cells
) -> tuple[int, int]:
    """Plays on, adding up the distance that each ghost's own moves gain, and noting the ghosts' cells.

    Returns the steps and the ghosts' moves.
    """
    context, player, traits, ghosts = cast
    steps = moves = 0
    while steps < most and position.outcome == PLAYING:
        for ghost in range(GHOSTS):
            visited[moves, ghost] = position.ghosts[ghost]
        step(tables, position, context, ask(player, tables, position, context, traits, 0), ghosts, weights)
        steps += 1
        moves += note_ghost_moves(tables, position, visited[moves], gained)
    return steps, moves


@compiled
def _weakest_and_fittest(fitness: Floats, luck: Floats) -> tuple[int, int]:
    weakest = fittest = 0
    for ghost in range(GHOSTS):
        if (fitness[ghost], luck[ghost]) < (fitness[weakest], luck[weakest]):
            weakest = ghost
        if (fitness[ghost], luck[ghost]) > (fitness[fittest], luck[fittest]):
            fittest = ghost
    return weakest, fittest


@compiled
def _round(
    tables: Tables,
    unseen: Position,
    cast: Any,
    weights: Weights,
    variant: Variant,
    rng: np.random.Generator,
    gained: Floats,
    variance: float,
) -> int:
    """Changes the weights in place. Returns the steps of unseen play."""
    if rng.random() >= variance:
        return 0
    weakest, fittest = _weakest_and_fittest(variant.fitness_sign * gained, rng.random(GHOSTS))
    team, genes = weights.copy(), int64(weights.shape[1])
    luck, shifts = rng.random(genes), rng.normal(0.0, np.sqrt(variance), genes)
    for gene in range(genes):
        shifted = weights[fittest, gene] + (luck[gene] < variant.mutation) * shifts[gene]
        team[weakest, gene] = min(max(shifted, -variant.weight_limit), variant.weight_limit)

    seed, trail = int64(rng.integers(0, 2**62)), np.empty((variant.beat, GHOSTS), np.int64)
    trial, to_beat = np.zeros(GHOSTS), np.zeros(GHOSTS) if variant.paired_trial else gained
    begin(tables, unseen, seed, 0)
    steps = _watch(tables, unseen, cast, team, variant.beat, trial, trail)[0]
    if variant.paired_trial:
        begin(tables, unseen, seed, 0)
        steps += _watch(tables, unseen, cast, weights, variant.beat, to_beat, trail)[0]
    if variant.fitness_sign * (trial[weakest] - to_beat[weakest]) > 0:
        for gene in range(genes):
            weights[weakest, gene] = team[weakest, gene]
    return steps


@compiled
def play_and_learn(
    tables: Tables,
    position: Position,
    unseen: Position,
    cast: Any,
    weights: Weights,
    variant: Variant,
    rng: np.random.Generator,
    seed: int,
    first: int,
    games: int,
    stretch: Stretch,
) -> int:
    """Games `first` onwards of the series `seed`. Returns the steps played, seen and unseen.

    `cast` is the context, the player's policy and traits, and the ghosts' policy.
    """
    counts, gained, recent = stretch
    trail, played = np.empty((int64(position.step_limit) + 1, GHOSTS), np.int64), 0
    for number in range(first, first + games):
        begin(tables, position, seed, number)
        so_far = 0
        while position.outcome == PLAYING:
            steps, moves = _watch(
                tables, position, cast, weights, variant.beat - counts[0], gained, trail[so_far:]
            )
            for move in range(moves):
                for ghost in range(GHOSTS):
                    recent[counts[1] + move, ghost] = trail[so_far + move, ghost]
            counts[0], counts[1] = counts[0] + steps, counts[1] + moves
            so_far, played = so_far + moves, played + steps
            if counts[0] == variant.beat:
                visited = trail[:so_far] if variant.whole_game_coverage else recent[: counts[1]]
                roaming = coverage(visited, position.pooled_entropy != 0, variant.exponent)
                played += _round(tables, unseen, cast, weights, variant, rng, gained, max(1 - roaming, 0.0))
                counts[:], gained[:] = 0, 0
    return played
