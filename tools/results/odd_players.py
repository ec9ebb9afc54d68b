"""Scripted players with quirks that no planner has. `ODD` are for tuning, and `UNTRIED` never."""

import numpy as np

from adaptivepac.players.model.features import RIGHT_OF
from adaptivepac.sim.chance import COUNT, NTH, any_of, player_bits, uniform
from adaptivepac.sim.context import Context
from adaptivepac.sim.features import best_of, ghost_distance, ghosts_seen, pellet_distance, room
from adaptivepac.sim.maze import STAY
from adaptivepac.sim.native.jit import inlined
from adaptivepac.sim.policy import Actor, Policy, Weights
from adaptivepac.sim.position import Position
from adaptivepac.sim.scalars import int64
from adaptivepac.sim.tables import Tables, distance, neighbour

_USUAL = {"lag": 2, "slip": 0.1, "horizon": 8, "pause": 0, "alert": 0, "length": 1}
_USUAL |= {"hand": 0, "route": 0, "fear": 0, "moody": 0, "jumpy": 0, "blind": 0}
LAG, SLIP, HORIZON, PAUSE, ALERT, LENGTH, HAND, ROUTE, FEAR, MOODY, JUMPY, BLIND = range(len(_USUAL))
BY_PELLETS, AT_JUNCTIONS, BY_CLOCK, WHILE_SAFE = range(1, 5)
_SPELL = 36  # steps, in the first `blind` of which the player does not look at the ghosts


@inlined
def _pauses(tables: Tables, position: Position, traits: Weights, nearest: int, bits: int) -> bool:
    kind, length = int64(traits[PAUSE]), traits[LENGTH]
    if nearest <= traits[ALERT]:
        return False
    if kind == BY_PELLETS:
        return bool(position.eaten % 23 == 22 and position.hungry < length)
    if kind == AT_JUNCTIONS:
        chance = 1 - 1 / length if position.move == STAY else 0.4
        return bool(COUNT[tables.exits[position.player]] > 2 and uniform(bits, 1) < chance)
    if kind == BY_CLOCK:
        return bool(position.step % 40 >= 40 - length)
    return kind == WHILE_SAFE


@Policy
def odd(tables: Tables, position: Position, context: Context, traits: Weights, _who: int) -> int:
    here, heading, bits = int64(position.player), int64(position.heading), player_bits(position)
    exits, ghosts = int64(tables.exits[here]), ghosts_seen(position, int64(traits[LAG]))
    nearest, horizon = ghost_distance(tables, ghosts, here), int64(traits[HORIZON])
    sees = position.step % _SPELL >= traits[BLIND]
    if not sees:
        nearest, horizon = 99, 0
    if _pauses(tables, position, traits, nearest, bits):
        return STAY
    if exits >> heading & 1 and uniform(bits, 0) < traits[SLIP]:
        return heading
    if nearest <= 4 and uniform(bits, 2) < traits[JUMPY]:
        return any_of(exits, bits)
    if traits[MOODY] and position.step // 60 & 1:
        horizon = 2
    landmark = (int64(position.step) // 25 * 67 + 11) % int64(tables.cells)
    noise, scores = player_bits(position), context.scores
    for nth in range(int64(COUNT[exits])):
        way = int64(NTH[exits, nth])
        cell = neighbour(tables, here, way)
        away = ghost_distance(tables, ghosts, cell) if sees else 99
        to_go = 0 if position.pellets[cell] else pellet_distance(tables, position, cell)
        if traits[ROUTE] and position.step < 400:
            to_go = distance(tables, landmark, cell)
        score = uniform(noise, way) - to_go + 0.6 * (way == heading) - 1.5 * (way == heading ^ 1)
        score += traits[HAND] * (way == RIGHT_OF[heading]) + 4 * min(away, traits[FEAR])
        score -= 60 * (away == 0) + 20 * (away == 1)
        if horizon:
            score += 40 * room(tables, position, context, ghosts, cell, horizon) / horizon
        scores[way] = score
    return best_of(exits, scores[0], scores[1], scores[2], scores[3])


def _player(**quirks: float) -> Actor:
    return Actor(odd, np.array(list((_USUAL | quirks).values()), np.float32))


ODD = {
    "idler": _player(pause=BY_PELLETS, length=25, alert=4, lag=1, slip=0.03),
    "baiter": _player(pause=AT_JUNCTIONS, length=12, alert=3, lag=0, slip=0, horizon=12),
    "thinker": _player(pause=AT_JUNCTIONS, length=2, alert=1, lag=1),
    "sipper": _player(pause=BY_CLOCK, length=14, alert=2),
    "loafer": _player(pause=BY_CLOCK, length=22, alert=4, lag=1, slip=0.05),
    "sleeper": _player(pause=WHILE_SAFE, alert=7, lag=1, slip=0.03, horizon=12),
    "greedy": _player(horizon=0, lag=1),
    "coward": _player(fear=6, horizon=0, lag=1, slip=0.05),
    "router": _player(route=1, horizon=4, lag=1),
    "hander": _player(hand=3, horizon=4, lag=1),
    "moody": _player(moody=1, horizon=16, lag=1),
    "jumpy": _player(jumpy=0.25, lag=1),
    "glancer": _player(blind=18, lag=1),
    "child": _player(pause=AT_JUNCTIONS, length=3, alert=1, lag=3, slip=0.3, horizon=0, jumpy=0.15),
}

# These go by a clock, which the model of the player cannot see, so that it imitates them badly.
UNTRIED = {
    "dreamer": _player(blind=12, lag=0, slip=0, horizon=20),
    "tourist": _player(route=1, pause=BY_CLOCK, length=6, alert=2, blind=6, lag=1),
    "streaky": _player(moody=1, horizon=24, jumpy=0.1, hand=-2, blind=4, lag=0, slip=0.03),
}
