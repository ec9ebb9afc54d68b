"""The seven scripted players: three published wanderers and four planners."""

import numpy as np

from adaptivepac.sim.chance import COUNT, NTH, any_of, player_bits, uniform
from adaptivepac.sim.features import (
    best_of,
    ghost_distance,
    ghosts_in_sight,
    ghosts_seen,
    pellet_distance,
    pellet_in_sight,
    room,
)
from adaptivepac.sim.jit import inlined
from adaptivepac.sim.maze import STAY
from adaptivepac.sim.policy import Actor, Policy, Weights
from adaptivepac.sim.position import Game
from adaptivepac.sim.scalars import float32, int64
from adaptivepac.sim.tables import Board, neighbour

_ROOM_WORTH = 40


@inlined
def _drawn_by_weight(game: Game, bits: int) -> int:
    """A direction with a chance in proportion to its score; STAY if all are 0."""
    up = game.scores[0]
    down = up + game.scores[1]
    left = down + game.scores[2]
    total = left + game.scores[3]
    mark = uniform(bits, 1) * total
    return int64(mark >= up) + int64(mark >= down) + int64(mark >= left) + int64(mark >= total)


@inlined
def _cheapest(board: Board, game: Game) -> tuple[int, bool]:
    """The cheapest neighbours (pellet, empty, beside a ghost, ghost), and whether all are empty."""
    exits, ghosts = int64(board.exits[game.player]), ghosts_seen(game, 0)
    pellets = beside_ghost = on_ghost = 0
    for direction in range(4):
        pellets |= int64(game.pellets[neighbour(board, game.player, direction)]) << direction
    if ghost_distance(board, ghosts, game.player) <= 2:
        for direction in range(4):
            away = ghost_distance(board, ghosts, neighbour(board, game.player, direction))
            beside_ghost |= int64(away == 1) << direction
            on_ghost |= int64(away == 0) << direction
    safe = exits & ~(beside_ghost | on_ghost)
    cheapest = (safe & pellets) or safe or (exits & beside_ghost) or exits
    return cheapest, safe == exits and exits & pellets == 0


@inlined
def _seek_pellets(board: Board, game: Game, bits: int) -> int:
    cheapest, all_empty = _cheapest(board, game)
    if all_empty:
        for direction in range(4):
            away = pellet_in_sight(board, game, int64(game.player), direction)
            game.scores[direction] = float32(away > 0) / float32(max(away, 1))
        move = _drawn_by_weight(game, bits)
        if move != STAY:
            return move
    return any_of(cheapest, bits)


@Policy
def cost_based(board: Board, game: Game, _traits: Weights, _who: int) -> int:
    return any_of(_cheapest(board, game)[0], player_bits(game))


@Policy
def rule_based(board: Board, game: Game, _traits: Weights, _who: int) -> int:
    return _seek_pellets(board, game, player_bits(game))


@Policy
def advanced(board: Board, game: Game, _traits: Weights, _who: int) -> int:
    bits = player_bits(game)
    sightings = ghosts_in_sight(board, ghosts_seen(game, 0), game.player)
    if sightings:
        exits, longer_side = int64(board.exits[game.player]), int64(max(board.width, board.height))
        for direction in range(4):
            away = sightings >> 8 * direction & 255
            game.scores[direction] = (exits >> direction & 1) * (away - 1 if away else longer_side)
        move = _drawn_by_weight(game, bits)
        if move != STAY:
            return move
    return _seek_pellets(board, game, bits)


@Policy
def planner(board: Board, game: Game, traits: Weights, _who: int) -> int:
    lag, slip, horizon = int64(traits[0]), traits[1], int64(traits[2])
    exits, heading = int64(board.exits[game.player]), int64(game.heading)
    if exits >> heading & 1 and uniform(player_bits(game), 0) < slip:
        return heading
    ghosts, noise, scores = ghosts_seen(game, lag), player_bits(game), game.scores
    for nth in range(int64(COUNT[exits])):
        direction = int64(NTH[exits, nth])
        cell = neighbour(board, game.player, direction)
        away = ghost_distance(board, ghosts, cell)
        scores[direction] = (
            _ROOM_WORTH
            - (0 if game.pellets[cell] else pellet_distance(board, game, cell))
            + 0.6 * (direction == heading)
            - 1.5 * (direction == heading ^ 1)
            - 60 * (away == 0)
            - 20 * (away == 1)
            + uniform(noise, direction)
        )
    # Every score assumes full room. Room is dear to count, so only the leader's is, until one stays ahead.
    uncounted = exits
    while True:
        leader = best_of(exits, scores[0], scores[1], scores[2], scores[3])
        if not uncounted >> leader & 1:
            return leader
        uncounted ^= 1 << leader
        lacking = horizon - room(board, game, ghosts, neighbour(board, game.player, leader), horizon)
        scores[leader] -= _ROOM_WORTH * lacking / horizon


def planning_player(lag: int, slip: float, horizon: int) -> Actor:
    return Actor(planner, np.array([lag, slip, horizon], float32))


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
