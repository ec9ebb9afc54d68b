"""How a rehearsal ghost picks its way at a junction.

Each way on is scored twice from the same features, for roaming and for hunting. The ghost's
surroundings set its zeal, which weighs the second score against the first. Every sense is
local: none counts all the pellets or the whole trail, which would be the score and a clock.
"""

import numpy as np
from numpy import uint8, uint16, uint64

from adaptivepac.brains.kit import (
    COUNT,
    GHOSTS,
    NTH,
    STAY,
    Context,
    Policy,
    Position,
    Tables,
    Weights,
    allowed,
    best_of,
    distance,
    float32,
    gain,
    ghost_bits,
    inlined,
    int64,
    neighbour,
    uniform,
)

FEATURES = (
    "chase",
    "close_chase",
    "chase_by_corridor_end",
    "head_on",
    "ambush",
    "cut_off",
    "squeeze",
    "starve",
    "spread",
    "close_spread",
    "shadow",
    "trodden",
    "trodden_beyond",
    "pellets",
    "long_corridor",
)
CONTEXTS = (
    "always",
    "been_here",
    "been_around",
    "pellets_around",
    "player_feeding",
    "near",
    "leads",
    "backup",
)
WIDTH = len(FEATURES)
ROAM, HUNT, ZEAL = 0, WIDTH, 2 * WIDTH
WEIGHTS = ZEAL + len(CONTEXTS)

_LONGEST_WALK = 12
_AROUND = 8  # steps
_LOG = np.log(np.arange(1, 1025)).astype(float32)

Others = tuple[int, int, int]


@inlined
def _onward(tables: Tables, cell: int, heading: int) -> int:
    """The one way on in a corridor; STAY at a junction or a dead end."""
    ways = int64(tables.exits[cell]) & ~(1 << (heading ^ 1)) & 15
    return int64(NTH[ways, 0]) if COUNT[ways] == 1 else STAY


@inlined
def _corridor_end(tables: Tables, cell: int, direction: int) -> int:
    for _ in range(_LONGEST_WALK):
        cell = neighbour(tables, cell, direction)
        direction = _onward(tables, cell, direction)
        if direction == STAY:
            break
    return cell


@inlined
def _nearest(tables: Tables, others: Others, cell: int) -> int:
    first, second = distance(tables, others[0], cell), distance(tables, others[1], cell)
    return min(min(first, second), distance(tables, others[2], cell))


@inlined
def _escapes(tables: Tables, position: Position, others: Others, here: int) -> tuple[int, int]:
    """The junction ahead of the player, and the one near it that this ghost is best placed to close."""
    player, exits, heading = (
        int64(position.player),
        int64(tables.exits[position.player]),
        int64(position.heading),
    )
    ahead, to_close, best_lead = player, player, -(1 << 20)
    for nth in range(int64(COUNT[exits])):
        direction = int64(NTH[exits, nth])
        end = _corridor_end(tables, player, direction)
        if direction == heading or (ahead == player and direction != heading ^ 1):
            ahead = end
        lead = _nearest(tables, others, end) - distance(tables, here, end)
        if lead > best_lead:
            to_close, best_lead = end, lead
    return ahead, to_close


@inlined
def _territory(tables: Tables, position: Position, others: Others, cell: int) -> tuple[int, int]:
    """The cells and the pellets that are nearer to the player than to any ghost, with this one at `cell`."""
    stride, table = uint64(tables.stride), tables.distance
    player, own = uint64(position.player), uint64(cell)
    first, second, third = uint64(others[0]), uint64(others[1]), uint64(others[2])
    cells, pellets = uint16(0), uint16(0)
    for index in range(stride):
        at = uint64(index)
        ghost = min(min(table[own, at], table[first, at]), min(table[second, at], table[third, at]))
        free = uint8(table[player, at] < ghost)
        cells, pellets = uint16(cells + free), uint16(pellets + uint8(free & position.pellets[at]))
    return min(int64(cells), len(_LOG) - 1), min(int64(pellets), len(_LOG) - 1)


@inlined
def _pellets_around(tables: Tables, position: Position, cell: int) -> float:
    """The share of the pellets near a cell that are still there."""
    row, left, at_first = uint64(cell), uint8(0), uint8(0)
    for index in range(uint64(tables.stride)):
        at = uint64(index)
        near = uint8(tables.distance[row, at] <= uint8(_AROUND))
        left = uint8(left + uint8(near & position.pellets[at]))
        at_first = uint8(at_first + uint8(near & tables.pellets[at]))
    return (float32(left) + float32(0.5)) / (float32(at_first) + float32(1))


@inlined
def _been_around(tables: Tables, position: Position, ghost: int) -> float:
    """The share of the cells near this ghost that lie on its own trail."""
    row, trodden, cells = uint64(position.ghosts[ghost]), uint8(0), uint8(0)
    for index in range(uint64(tables.cells)):
        at = uint64(index)
        near = uint8(tables.distance[row, at] <= uint8(_AROUND))
        trodden = uint8(trodden + uint8(near & uint8(position.trail[at, uint64(ghost)] > uint16(0))))
        cells = uint8(cells + near)
    return float32(trodden) / float32(max(cells, uint8(1)))


@inlined
def _zeal(tables: Tables, position: Position, weights: Weights, ghost: int, others: Others) -> float:
    here, player = int64(position.ghosts[ghost]), int64(position.player)
    away, rival = distance(tables, player, here), _nearest(tables, others, player)
    contexts = (
        float32(1),
        float32(position.trail[here, ghost] > 1),
        float32(4) * _been_around(tables, position, ghost) - float32(1),
        float32(2) * _pellets_around(tables, position, here) - float32(1),
        float32(2) * _pellets_around(tables, position, player) - float32(1),
        float32(1) - float32(min(away, 20)) / float32(10),
        float32(away <= rival) - float32(0.5),
        float32(1) - float32(min(rival, 12)) / float32(6),
    )
    total = float32(0)
    for context in range(len(CONTEXTS)):
        total += weights[ZEAL + context] * contexts[context]
    return float32(np.exp(min(total, float32(20))))


@inlined
def _corridor(
    tables: Tables, position: Position, ghost: int, direction: int
) -> tuple[int, int, int, int, int, bool]:
    """Its last cell, length, own visits in and beyond it, pellets, and whether the player is in it."""
    cell, length, visits, pellets, meets = int64(position.ghosts[ghost]), 0, 0, 0, False
    heading = direction
    while direction != STAY and length < _LONGEST_WALK:
        cell, heading = neighbour(tables, cell, direction), direction
        length += 1
        visits += int64(position.trail[cell, ghost])
        pellets += int64(position.pellets[cell])
        meets |= cell == position.player
        direction = _onward(tables, cell, heading)
    ways, beyond = int64(tables.exits[cell]) & ~(1 << (heading ^ 1)), 3
    for way in range(4):
        trodden = int64(position.trail[neighbour(tables, cell, way), ghost])
        beyond = min(beyond, trodden if ways >> way & 1 else 3)
    return cell, length, visits, beyond, pellets, meets


@inlined
def _fanned_out(position: Position, context: Context, ghost: int, ways: int) -> int:
    """The best way for the first ghost on a cell, the next best for the second: a stack looks like one."""
    before, scores = 0, context.scores
    for other in range(ghost):
        before += int64(position.ghosts[other] == position.ghosts[ghost])
    for _ in range(before % int64(COUNT[ways])):
        ways &= ~(1 << best_of(ways, scores[0], scores[1], scores[2], scores[3]))
    return best_of(ways, scores[0], scores[1], scores[2], scores[3])


@Policy
def tactics(tables: Tables, position: Position, context: Context, weights: Weights, ghost: int) -> int:
    here, player, ways = (
        int64(position.ghosts[ghost]),
        int64(position.player),
        allowed(tables, position, ghost),
    )
    others = (
        int64(position.ghosts[(ghost + 1) & (GHOSTS - 1)]),
        int64(position.ghosts[(ghost + 2) & (GHOSTS - 1)]),
        int64(position.ghosts[(ghost + 3) & (GHOSTS - 1)]),
    )
    away, company = distance(tables, player, here), _nearest(tables, others, here)
    ahead, to_close = _escapes(tables, position, others, here)
    zeal, noise = _zeal(tables, position, weights, ghost, others), ghost_bits(position)
    for nth in range(int64(COUNT[ways])):
        direction = int64(NTH[ways, nth])
        cell = neighbour(tables, here, direction)
        end, length, visits, beyond, pellets, meets = _corridor(tables, position, ghost, direction)
        cells_left, pellets_left = _territory(tables, position, others, cell)
        chase, parting = gain(tables, player, here, cell), _nearest(tables, others, cell) - company
        shadow = False
        for other in others:
            through_other = distance(tables, other, cell) + distance(tables, other, player)
            shadow |= through_other == distance(tables, player, cell)
        features = (
            float32(chase) / float32(2),
            float32(chase * max(9 - away, 0)) / float32(8),
            float32(max(min(away - distance(tables, player, end), 8), -8)) / float32(8),
            float32(meets),
            float32(gain(tables, ahead, here, cell)) / float32(2),
            float32(gain(tables, to_close, here, cell)) / float32(2),
            float32(-3) * _LOG[cells_left],
            float32(-2) * _LOG[pellets_left],
            float32(parting) / float32(2),
            float32(parting * (company <= 4)) / float32(2),
            float32(shadow),
            float32(2) * np.sqrt(float32(visits) / float32(length)),
            float32(beyond),
            float32(pellets) / float32(length),
            float32(length) / float32(6),
        )
        roam, hunt = uniform(noise, direction), float32(0)
        for feature in range(WIDTH):
            roam += weights[ROAM + feature] * features[feature]
            hunt += weights[HUNT + feature] * features[feature]
        context.scores[direction] = roam + zeal * hunt
    return _fanned_out(position, context, ghost, ways)
