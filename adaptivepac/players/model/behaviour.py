"""How a modelled player moves, and the same quantities read off a real player's game.

At each step it may stand still, slip (carry straight on without thinking) or lapse (move at
random). Otherwise it picks a direction by a softmax over weighted features, with one set of
weights when calm and another when alarmed, from where it saw the ghosts `lag` steps ago.
"""

import numpy as np
from numpy.typing import NDArray

from adaptivepac.sim.chance import COUNT, NTH, any_of, chunk, player_bits, uniform
from adaptivepac.sim.context import MAX_ROOM, Context
from adaptivepac.sim.features import (
    Cells,
    best_of,
    ghost_distance,
    ghosts_in_sight,
    ghosts_seen,
    pellet_distance,
    pellet_in_sight,
    room,
)
from adaptivepac.sim.jit import compiled, inlined
from adaptivepac.sim.log import Moves
from adaptivepac.sim.maze import DOWN, LEFT, RIGHT, STAY, UP
from adaptivepac.sim.policy import Policy, Weights
from adaptivepac.sim.position import Position
from adaptivepac.sim.scalars import float32, int64
from adaptivepac.sim.step import repeat_step
from adaptivepac.sim.tables import Tables, neighbour

FEATURES = (
    "pellet",
    "nearest_pellet",
    "pellet_in_sight",
    "sighted_pellet_near",
    "straight",
    "back",
    "right_hand",
    "on_ghost",
    "beside_ghost",
    "near_ghost",
    "flee",
    "ghost_in_sight",
    "sighted_ghost_far",
    "vertical",
    "downward",
    "rightward",
    "outward",
    "habit",
    "room",
    "full_room",
)
WIDTH = len(FEATURES)
HABIT, ROOM, FULL_ROOM = WIDTH - 3, WIDTH - 2, WIDTH - 1

LAGS = 5
ALARMS = 3  # a ghost in sight, within 3 steps, or within 6
REST_CONTEXTS = 32

# The layout of a modelled player's traits.
LAG, HORIZON, ALARM, SLIP, LAPSE = range(5)
CALM = LAPSE + 2
REST = CALM + 2 * WIDTH
HABITS = REST + REST_CONTEXTS  # by cell, heading and direction

SEEN = np.dtype(
    [
        ("move", "u1"),
        ("exits", "u1"),
        ("heading", "u1"),
        ("rest_context", "u1"),
        ("place", "i4"),
        ("alarms", "u1", LAGS),
    ],
    align=True,
)

_LOG = np.log(np.maximum(np.arange(256), 0.3)).astype(float32)
_GUMBEL = -np.log(-np.log((np.arange(4096) + 0.5) / 4096)).astype(float32)
_RIGHT_OF = np.array([RIGHT, LEFT, UP, DOWN, 6], np.uint8)


@inlined
def _features(
    tables: Tables, position: Position, ghosts: Cells, nearest: int, sightings: int, direction: int
) -> tuple[float, ...]:
    """All but habit and room."""
    here, heading = int64(position.player), int64(position.heading)
    cell = neighbour(tables, here, direction)
    away = ghost_distance(tables, ghosts, cell)
    pellet = pellet_in_sight(tables, position, here, direction)
    sighted = sightings >> 8 * direction & 255
    axis = 1 - (direction >> 1)
    sense = 2 * (direction & 1) - 1
    side = int64(tables.height if axis else tables.width)
    right_hand = int64(_RIGHT_OF[heading])
    return (
        float32(pellet == 1),
        -float32(max(pellet - 1, 0) if 0 < pellet <= 2 else pellet_distance(tables, position, cell)),
        float32(pellet > 0),
        -_LOG[max(pellet, 1)],
        float32(direction == heading),
        float32(direction == heading ^ 1),
        float32(int64(direction == right_hand) - int64(direction == right_hand ^ 1)),
        float32(away == 0),
        float32(away == 1),
        float32(1 < away <= 3),
        float32(4 * max(min(away - nearest, 1), -1)) / float32(4 + nearest),
        float32(sighted > 0),
        float32(sighted > 0) * (_LOG[max(sighted - 1, 0)] - _LOG[8]),
        float32(axis),
        float32(axis * sense),
        float32((1 - axis) * sense),
        float32(sense * (2 * int64(tables.xy[here, axis]) + 1 - side)) / float32(side),
    )


@inlined
def _alarms(nearest: int, sightings: int) -> int:
    return int64(sightings != 0) | int64(nearest <= 3) << 1 | int64(nearest <= 6) << 2


@inlined
def _rest_context(tables: Tables, position: Position) -> int:
    exits = int64(tables.exits[position.player])
    nearest = ghost_distance(tables, ghosts_seen(position, 0), position.player)
    threat = int64(nearest > 2) + int64(nearest > 5) + int64(nearest > 9)
    blocked = 1 - (exits >> int64(position.heading) & 1)
    return int64(position.move == STAY) << 4 | blocked << 3 | int64(COUNT[exits] > 2) << 2 | threat


@inlined
def _place(position: Position) -> int:
    return 5 * int64(position.player) + int64(position.heading)


@Policy
def modelled(tables: Tables, position: Position, context: Context, traits: Weights, _who: int) -> int:
    exits, heading, bits = (
        int64(tables.exits[position.player]),
        int64(position.heading),
        player_bits(position),
    )
    if uniform(bits, 1) < traits[REST + _rest_context(tables, position)]:
        return STAY
    if exits >> heading & 1 and uniform(bits, 2) < traits[SLIP]:
        return heading
    ghosts = ghosts_seen(position, int64(traits[LAG]))
    nearest, sightings = (
        ghost_distance(tables, ghosts, position.player),
        ghosts_in_sight(tables, ghosts, position.player),
    )
    alarmed = _alarms(nearest, sightings) >> int64(traits[ALARM]) & 1
    if uniform(bits, 3) < traits[LAPSE + alarmed]:
        return any_of(exits, bits)

    # Adding Gumbel noise and taking the best is a draw from the softmax.
    first, noise, scores = CALM + alarmed * WIDTH, player_bits(position), context.scores
    for nth in range(int64(COUNT[exits])):
        direction = int64(NTH[exits, nth])
        features = _features(tables, position, ghosts, nearest, sightings, direction)
        score = _GUMBEL[chunk(noise, direction) >> 4]
        score += traits[first + HABIT] * traits[HABITS + 4 * _place(position) + direction]
        for feature in range(HABIT):
            score += traits[first + feature] * features[feature]
        scores[direction] = score

    # Every score assumes the best that room can add. Only the leader's is counted, until one stays ahead.
    horizon, per_room, for_full = int64(traits[HORIZON]), traits[first + ROOM], traits[first + FULL_ROOM]
    best_case = max(per_room + for_full, per_room, float32(0))
    uncounted = exits if horizon else 0
    while True:
        leader = best_of(exits, scores[0], scores[1], scores[2], scores[3])
        if not uncounted >> leader & 1:
            return leader
        uncounted ^= 1 << leader
        free = room(tables, position, context, ghosts, neighbour(tables, position.player, leader), horizon)
        worth = per_room + for_full if free == horizon else per_room * float32(free) / float32(horizon)
        scores[leader] += worth - best_case


@compiled
def observe(
    tables: Tables,
    position: Position,
    moves: Moves,
    context: Context,
    seen: NDArray[np.void],
    features: Weights,
) -> None:
    """Fills a row of `seen` and of `features` [lag, step, direction] for each of the last steps.

    The room column holds the count of cells, so that any horizon can be tried on it.
    """
    for row in range(len(seen) - len(moves), len(seen)):
        if row >= 0:
            exits, decision = int64(tables.exits[position.player]), seen[row]
            decision["move"], decision["exits"] = moves[position.step, 0], exits
            decision["heading"], decision["place"] = position.heading, _place(position)
            decision["rest_context"] = _rest_context(tables, position)
            for lag in range(LAGS):
                ghosts = ghosts_seen(position, lag)
                nearest = ghost_distance(tables, ghosts, position.player)
                sightings = ghosts_in_sight(tables, ghosts, position.player)
                decision["alarms"][lag] = _alarms(nearest, sightings)
                for nth in range(int64(COUNT[exits])):
                    direction = int64(NTH[exits, nth])
                    values = _features(tables, position, ghosts, nearest, sightings, direction)
                    for feature in range(HABIT):
                        features[lag, row, direction, feature] = values[feature]
                    cell = neighbour(tables, position.player, direction)
                    features[lag, row, direction, ROOM] = room(
                        tables, position, context, ghosts, cell, MAX_ROOM
                    )
        repeat_step(tables, position, moves)
