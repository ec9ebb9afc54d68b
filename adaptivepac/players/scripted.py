"""The seven scripted players: three published wanderers and four planners."""

from collections.abc import Sequence

import numpy as np

from adaptivepac.players.errands import errand_of, heeding_the_clock, refuge_from
from adaptivepac.sim.chance import COUNT, NTH, any_of, player_bits, uniform
from adaptivepac.sim.context import Context
from adaptivepac.sim.features import (
    best_of,
    ghost_distance,
    ghosts_in_sight,
    ghosts_seen,
    pellet_distance,
    pellet_in_sight,
    room,
)
from adaptivepac.sim.maze import STAY
from adaptivepac.sim.native.jit import inlined
from adaptivepac.sim.policy import Actor, Policy, Weights
from adaptivepac.sim.position import Position
from adaptivepac.sim.scalars import float32, int64
from adaptivepac.sim.tables import Tables, gain, neighbour

_ROOM_WORTH = 40
_FAVOUR = 8
_LEANING = 3  # where a planner's traits go on after lag, slip and horizon


@inlined
def _drawn_by_weight(context: Context, bits: int) -> int:
    """A direction with a chance in proportion to its score; STAY if all are 0."""
    up = context.scores[0]
    down = up + context.scores[1]
    left = down + context.scores[2]
    total = left + context.scores[3]
    mark = uniform(bits, 1) * total
    return int64(mark >= up) + int64(mark >= down) + int64(mark >= left) + int64(mark >= total)


@inlined
def _cheapest(tables: Tables, position: Position) -> tuple[int, bool]:
    """The cheapest neighbours (pellet, empty, beside a ghost, ghost), and whether all are empty."""
    exits, ghosts = int64(tables.exits[position.player]), ghosts_seen(position, 0)
    pellets = beside_ghost = on_ghost = 0
    for direction in range(4):
        pellets |= int64(position.pellets[neighbour(tables, position.player, direction)]) << direction
    if position.nearest <= 2:
        for direction in range(4):
            away = ghost_distance(tables, ghosts, neighbour(tables, position.player, direction))
            beside_ghost |= int64(away == 1) << direction
            on_ghost |= int64(away == 0) << direction
    safe = exits & ~(beside_ghost | on_ghost)
    bare = safe or (exits & beside_ghost) or exits
    cheapest = (safe & pellets) | (bare & -int64(safe & pellets == 0))  # the one or the other, with no branch
    return cheapest, (safe == exits) & (exits & pellets == 0)


@inlined
def _seek_pellets(tables: Tables, position: Position, context: Context, bits: int) -> int:
    cheapest, all_empty = _cheapest(tables, position)
    if all_empty:
        for direction in range(4):
            away = pellet_in_sight(tables, position, int64(position.player), direction)
            context.scores[direction] = float32(away > 0) / float32(max(away, 1))
        move = _drawn_by_weight(context, bits)
        if move != STAY:
            return move
    return any_of(cheapest, bits)


@Policy
def cost_based(tables: Tables, position: Position, context: Context, _traits: Weights, _who: int) -> int:
    return any_of(_cheapest(tables, position)[0], player_bits(position))


@Policy
def rule_based(tables: Tables, position: Position, context: Context, _traits: Weights, _who: int) -> int:
    return _seek_pellets(tables, position, context, player_bits(position))


@Policy
def advanced(tables: Tables, position: Position, context: Context, _traits: Weights, _who: int) -> int:
    bits = player_bits(position)
    sightings = ghosts_in_sight(tables, ghosts_seen(position, 0), position.player)
    if sightings:
        exits, longer_side = int64(tables.exits[position.player]), int64(max(tables.width, tables.height))
        for direction in range(4):
            away = sightings >> 8 * direction & 255
            context.scores[direction] = (exits >> direction & 1) * (away - 1 if away else longer_side)
        move = _drawn_by_weight(context, bits)
        if move != STAY:
            return move
    return _seek_pellets(tables, position, context, bits)


@inlined
def planned_move(tables: Tables, position: Position, context: Context, traits: Weights, favoured: int) -> int:
    """A planner's move. The set of `favoured` ways counts for more than pellets, and for less than danger."""
    lag, slip, horizon = int64(traits[0]), traits[1], int64(traits[2])
    exits, heading = int64(tables.exits[position.player]), int64(position.heading)
    if exits >> heading & 1 and uniform(player_bits(position), 0) < slip:
        return heading
    ghosts, noise, scores = ghosts_seen(position, lag), player_bits(position), context.scores
    errand, uncounted = int64(tables.cells), exits
    if position.arcade:
        ghosts = heeding_the_clock(tables, position, ghosts, lag)
        errand = errand_of(tables, position, ghosts, lag, horizon)
    for nth in range(int64(COUNT[exits])):
        direction = int64(NTH[exits, nth])
        cell = neighbour(tables, position.player, direction)
        away = ghost_distance(tables, ghosts, cell)
        if errand == tables.cells:
            way_to_go = 0 if position.pellets[cell] else pellet_distance(tables, position, cell)
        else:
            way_to_go = -2 * gain(tables, errand, position.player, cell)
        if position.arcade and refuge_from(tables, position, ghosts, cell, horizon) != tables.cells:
            uncounted ^= 1 << direction  # that way needs no room
        scores[direction] = (
            _ROOM_WORTH
            - way_to_go
            + 0.6 * (direction == heading)
            - 1.5 * (direction == heading ^ 1)
            - 60 * (away == 0)
            - 20 * (away == 1)
            + uniform(noise, direction)
            + traits[_LEANING + direction]
            + _FAVOUR * (favoured >> direction & 1)
        )
    # Every score assumes full room. Room is dear to count, so only the leader's is, until one stays ahead.
    while True:
        leader = best_of(exits, scores[0], scores[1], scores[2], scores[3])
        if not uncounted >> leader & 1:
            return leader
        uncounted ^= 1 << leader
        lacking = horizon - room(
            tables, position, context, ghosts, neighbour(tables, position.player, leader), horizon
        )
        scores[leader] -= _ROOM_WORTH * lacking / horizon


@Policy
def planner(tables: Tables, position: Position, context: Context, traits: Weights, _who: int) -> int:
    return planned_move(tables, position, context, traits, 0)


def planning_player(lag: int, slip: float, horizon: int, leaning: Sequence[float] = (0, 0, 0, 0)) -> Actor:
    """`leaning` is added to the score of each direction."""
    return Actor(planner, np.array([lag, slip, horizon, *leaning], float32))


NO_TRAITS = np.zeros(1, float32)

SCRIPTED = {
    "cb": Actor(cost_based, NO_TRAITS),
    "rb": Actor(rule_based, NO_TRAITS),
    "adv": Actor(advanced, NO_TRAITS),
    "novice": planning_player(lag=3, slip=0.30, horizon=3),
    "casual": planning_player(lag=2, slip=0.10, horizon=8),
    "skilled": planning_player(lag=1, slip=0.03, horizon=16),
    "expert": planning_player(lag=0, slip=0.0, horizon=30),
}
