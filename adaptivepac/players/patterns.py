"""Pattern players, who take the pellets in the same order in every game and leave it only for danger.

There are three makes, so that nothing is fitted to one. `tour` follows one long walk over the maze,
`field` is drawn to some parts of the maze before others, and `turns` has a favourite way at each fork.
They keep no memory and do not see traps. A twin's order is the mirror image.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from adaptivepac.sim.chance import COUNT, NTH, derive_seed, player_bits, uniform
from adaptivepac.sim.context import Context
from adaptivepac.sim.features import best_of, ghost_distance, ghosts_seen, pellet_distance, room
from adaptivepac.sim.maze import DOWN, LEFT, MAX_SIDE, RIGHT, UP, Maze
from adaptivepac.sim.native.jit import inlined
from adaptivepac.sim.policy import Actor, Policy, Weights
from adaptivepac.sim.position import Position
from adaptivepac.sim.scalars import int64
from adaptivepac.sim.tables import Tables, distance, gain, neighbour, tables_of

_HORIZON = 8  # cells of room that a way must have to count as safe
_ROOM_WORTH = 40
_STRICT = (1, 0.0)  # steps by which it sees the ghosts late, and the chance that it misses a turn
_SLOPPY = (2, 0.1)
_GUARDED_COST = 100_000  # of a pellet that a ghost can reach first, so that it waits its turn
_FIELD_DEPTH = 6  # steps that a `field` player walks for a pellet in a place that it likes

# The traits: three numbers, then a row for each cell with its liking for each way and its pellet's cost.
_LAG, _SLIP, _STEP_COST, _ROWS = range(4)
_COST, _ROW = 4, 5


@inlined
def _safest(tables: Tables, position: Position, context: Context, traits: Weights) -> int:
    """The way that `context.scores` likes best, unless it is dangerous or the player slips."""
    exits, heading = int64(tables.exits[position.player]), int64(position.heading)
    if exits >> heading & 1 and uniform(player_bits(position), 0) < traits[_SLIP]:
        return heading
    ghosts, scores = ghosts_seen(position, int64(traits[_LAG])), context.scores
    for nth in range(int64(COUNT[exits])):
        way = int64(NTH[exits, nth])
        cell = neighbour(tables, position.player, way)
        away = ghost_distance(tables, ghosts, cell)
        scores[way] += (
            traits[_ROWS + _ROW * int64(position.player) + way]
            - 1.5 * (way == heading ^ 1)
            - 60 * (away == 0)
            - 20 * (away == 1)
            + _ROOM_WORTH * room(tables, position, context, ghosts, cell, _HORIZON) / _HORIZON
        )
    return best_of(exits, scores[0], scores[1], scores[2], scores[3])


@Policy
def _by_cost(tables: Tables, position: Position, context: Context, traits: Weights, _who: int) -> int:
    here = int64(position.player)
    target, least = here, np.inf
    ghosts = ghosts_seen(position, int64(traits[_LAG]))
    for cell in range(int64(tables.cells)):
        if position.pellets[cell]:
            cost = traits[_ROWS + _ROW * cell + _COST] + traits[_STEP_COST] * distance(tables, here, cell)
            cost += _GUARDED_COST * (ghost_distance(tables, ghosts, cell) < distance(tables, here, cell) // 2)
            if cost < least:
                target, least = cell, cost
    for way in range(4):
        context.scores[way] = 2 * gain(tables, target, here, neighbour(tables, here, way))
    return _safest(tables, position, context, traits)


@Policy
def _by_turns(tables: Tables, position: Position, context: Context, traits: Weights, _who: int) -> int:
    for way in range(4):
        cell = neighbour(tables, position.player, way)
        context.scores[way] = -2 * pellet_distance(tables, position, cell)
    return _safest(tables, position, context, traits)


def _tour(tables: Tables, _xy: NDArray[np.int64], likings: NDArray[np.float64], _seed: int) -> np.ndarray:
    """Each cell's turn in a walk that always makes for the nearest cell that it has not yet seen."""
    turns, here = np.full(tables.cells, -1), tables.player_start
    for turn in range(tables.cells):
        turns[here] = turn
        ways = [way for way in np.argsort(-likings[here]) if turns[tables.neighbour[here, way]] < 0]
        away = np.where(turns < 0, tables.distance[here, : tables.cells] - likings.max(axis=1) / 2, np.inf)
        here = tables.neighbour[here, ways[0]] if ways else away.argmin()
    return turns


def _field(tables: Tables, xy: NDArray[np.int64], _likings: NDArray[np.float64], seed: int) -> np.ndarray:
    """A smooth cost over the maze, as the sum of three slow waves."""
    rng = np.random.default_rng([seed, 1])
    phases = xy / (tables.width, tables.height) @ rng.normal(0, 4, (2, 3)) + rng.uniform(0, 2 * np.pi, 3)
    return np.asarray(_FIELD_DEPTH * np.sin(phases).sum(axis=1))


_MAKES: dict[str, tuple[Policy, Callable[..., np.ndarray] | None, float]] = {
    "tour": (_by_cost, _tour, 0.0),
    "field": (_by_cost, _field, 1.0),
    "turns": (_by_turns, None, 0.0),
}


def pattern_player(
    maze: Maze, make: str, variant: int = 0, sloppy: bool = False, twin: bool = False
) -> Actor:
    tables, seed = tables_of(maze), derive_seed(variant, "pattern", make)
    policy, costs, step_cost = _MAKES[make]
    xy = tables.xy[: tables.cells].astype(np.int64)
    if twin:
        xy[:, 0] = maze.width - 1 - xy[:, 0]
    likings = np.random.default_rng(seed).random((MAX_SIDE, MAX_SIDE, 4))[xy[:, 0], xy[:, 1]]
    if twin:
        likings = likings[:, [UP, DOWN, RIGHT, LEFT]]
    rows = np.column_stack([likings, costs(tables, xy, likings, seed) if costs else np.zeros(tables.cells)])
    return Actor(policy, np.array([*(_SLOPPY if sloppy else _STRICT), step_cost, *rows.ravel()], np.float32))
