"""How a modelled player moves.

At each step it may stand still, slip (carry straight on without thinking) or lapse (move at
random). Otherwise it picks a direction by a softmax over weighted features, with the weights of
its mood, from where it saw the ghosts `lag` steps ago.
"""

import numpy as np

from adaptivepac.players.model.features import (
    alarms,
    at_a_glance,
    is_bold,
    mood_of,
    of_power,
    of_trap,
    rest_context,
    surveyed,
)
from adaptivepac.players.model.layout import (
    ALARM,
    FULL_ROOM,
    HORIZON,
    LAG,
    LAPSE,
    MOOD_STARTS,
    MOOD_WIDTHS,
    POWER,
    RECALLED,
    REST,
    ROOM,
    SLIP,
    SURVEY,
    SURVEYS,
    TRAIT_COUNT,
    TRAP,
    USUAL_EXIT,
    WEIGHTS,
    WIDTH,
)
from adaptivepac.players.model.recall import recalled, situation_of
from adaptivepac.sim.chance import COUNT, NTH, any_of, chunk, player_bits, uniform
from adaptivepac.sim.context import Context
from adaptivepac.sim.features import best_of, ghost_distance, ghosts_in_sight, ghosts_seen, room
from adaptivepac.sim.maze import STAY
from adaptivepac.sim.native.jit import inlined
from adaptivepac.sim.policy import Policy, Weights
from adaptivepac.sim.position import Position
from adaptivepac.sim.scalars import float32, int64
from adaptivepac.sim.tables import Tables, neighbour
from adaptivepac.sim.trap import STANDING

_GUMBEL = -np.log(-np.log((np.arange(4096) + 0.5) / 4096)).astype(float32)


@inlined
def _weighed(features: tuple[float, ...], traits: Weights, first: int) -> float:
    score = float32(0)
    for feature in range(len(features)):
        score += traits[first + feature] * features[feature]
    return score


@Policy
def modelled(tables: Tables, position: Position, context: Context, traits: Weights, _who: int) -> int:
    here, heading, bits = int64(position.player), int64(position.heading), player_bits(position)
    exits, lag = int64(tables.exits[here]), int64(traits[LAG])
    if uniform(bits, 1) < traits[REST + rest_context(tables, position)]:
        return STAY
    if exits >> heading & 1 and uniform(bits, 2) < traits[SLIP]:
        return heading
    ghosts = ghosts_seen(position, lag)
    nearest, sightings = ghost_distance(tables, ghosts, here), ghosts_in_sight(tables, ghosts, here)
    alarmed = alarms(nearest, sightings) >> int64(traits[ALARM]) & 1
    if uniform(bits, 3) < traits[LAPSE + alarmed]:
        return any_of(exits, bits)

    # Adding Gumbel noise and taking the best is a draw from the softmax.
    bold = is_bold(position)
    now = situation_of(tables, position, bold, traits, TRAIT_COUNT)
    mood, noise, scores = mood_of(exits, alarmed, bold), player_bits(position), context.scores
    first, surveys = WEIGHTS + MOOD_STARTS[mood], MOOD_WIDTHS[mood] == WIDTH and traits[SURVEYS] > 0
    for nth in range(int64(COUNT[exits])):
        direction = int64(NTH[exits, nth])
        score = _GUMBEL[chunk(noise, direction) >> 4]
        votes = recalled(tables, here, direction, now, 0, traits, TRAIT_COUNT)
        score += _weighed(votes[:3], traits, first + RECALLED)
        score += _weighed(at_a_glance(tables, position, ghosts, nearest, sightings, direction), traits, first)
        if position.arcade:
            score += _weighed(of_power(tables, position, nearest, direction), traits, first + POWER)
        if position.trap == STANDING:
            score += _weighed(of_trap(tables, position, direction), traits, first + TRAP)
        if surveys:
            score += traits[first + USUAL_EXIT] * votes[3]
            score += _weighed(surveyed(tables, position, lag, direction), traits, first + SURVEY)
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
        free = room(tables, position, context, ghosts, neighbour(tables, here, leader), horizon)
        worth = per_room + for_full if free == horizon else per_room * float32(free) / float32(horizon)
        scores[leader] += worth - best_case
