"""Plays the game on in a ghost's head, with the model as the player."""

from math import sqrt

from numpy import uint16, uint64

from adaptivepac.brains.kit import (
    CAUGHT,
    CLOSE,
    COUNT,
    HUNTING,
    NTH,
    PLAYING,
    PRESSING,
    STANDING,
    STAY,
    Context,
    Position,
    Tables,
    allowed,
    any_of,
    called,
    close_step,
    decide,
    distance,
    expected_move,
    float32,
    gain,
    ghost_bits,
    imagined,
    inlined,
    int64,
    neighbour,
    next_to_decide,
    open_step,
    threats,
    uniform,
)
from adaptivepac.brains.lookahead.layout import (
    BRUSH,
    CAPTURE,
    DEPTH,
    FOUND,
    NEARNESS,
    NOW,
    PERIL,
    PRESSURE,
    PURSUIT,
    SQUEEZE,
    TEAMWORK,
    TERRITORY,
    WIDTH,
)
from adaptivepac.brains.lookahead.roles import onward

_ALARMING = 6  # cells; a nearer ghost may turn the player back


@inlined
def ways_towards(tables: Tables, cell: int, ways: int, target: int) -> int:
    """Those of a set of ways that lead nearer to the target."""
    nearer = 0
    for nth in range(int64(COUNT[ways])):
        way = int64(NTH[ways, nth])
        nearer |= int64(gain(tables, target, cell, neighbour(tables, cell, way)) > 0) << way
    return nearer


@called
def territory_of(tables: Tables, player: int, ghosts: tuple[int, int, int, int]) -> int:
    """The cells that are nearer to the player than to any ghost. Bytewise, for vector instructions."""
    away, count = tables.distance, uint16(0)
    own, (first, second) = uint64(player), (uint64(ghosts[0]), uint64(ghosts[1]))
    third, fourth = uint64(ghosts[2]), uint64(ghosts[3])
    for cell in range(uint64(tables.stride)):
        rival = min(min(away[first, cell], away[second, cell]), min(away[third, cell], away[fourth, cell]))
        count = uint16(count + uint16(away[own, cell] < rival))
    return int64(count)


@called
def tightest_way(tables: Tables, future: Position, ghost: int, ways: int) -> int:
    """The way that leaves the player the least territory, as a set."""
    best, least, now = 0, 1 << 30, threats(tables, future)
    for nth in range(int64(COUNT[ways])):
        way = int64(NTH[ways, nth])
        there = neighbour(tables, now[ghost], way)
        others = now[(ghost + 1) & 3], now[(ghost + 2) & 3], now[(ghost + 3) & 3]
        left = 2 * territory_of(tables, future.player, (there, others[0], others[1], others[2]))
        left -= gain(tables, future.player, now[ghost], there) > 0
        if left < least:
            best, least = way, left
    return 1 << best


@inlined
def finish_step(tables: Tables, future: Position, context: Context) -> None:
    """Imagined ghosts do not imagine in turn: they make for the player (below 0, keep off), or roam."""
    pursuit = context.notes[NOW + PURSUIT]
    while future.undecided:
        ghost, bits = next_to_decide(future), ghost_bits(future)
        ways = allowed(tables, future, ghost)
        cell, player = int64(future.ghosts[ghost]), int64(future.player)
        is_close = distance(tables, player, cell) <= CLOSE
        if uniform(bits, 2) < context.notes[NOW + TEAMWORK]:
            ways = tightest_way(tables, future, ghost, ways)
        elif is_close or uniform(bits, 1) < abs(pursuit):
            nearer = ways_towards(tables, cell, ways, player)
            ways = (nearer if is_close or pursuit > 0 else ways ^ nearer) or ways
        decide(tables, future, ghost, any_of(ways, bits))
    close_step(tables, future)


@inlined
def likely_move(tables: Tables, future: Position, context: Context) -> int:
    """The model's move. The model is slow, so it is not asked in a safe corridor whose pellets go on."""
    way = onward(tables, int64(future.player), int64(future.heading))
    is_calm = future.nearest > _ALARMING and not future.fright and future.trap != STANDING
    goes_on = way >= 0 and future.move != STAY and is_calm
    if goes_on and (future.hungry or future.pellets[neighbour(tables, future.player, way)]):
        return way
    return expected_move(tables, future, context)


@inlined
def _closeness(steps: int) -> float:
    return float32(4) / float32(4 + steps)


@inlined
def _two_nearest(tables: Tables, future: Position) -> tuple[int, int]:
    first = second = 255
    for cell in threats(tables, future):
        away = distance(tables, future.player, cell)
        first, second = min(first, away), min(second, max(first, away))
    return first, second


@inlined
def imagine_way(
    tables: Tables, position: Position, context: Context, ghost: int, way: int, luck: int, weight: float
) -> None:
    """Adds one future, by this weight, to what is found of the way."""
    notes, found = context.notes, FOUND + way * WIDTH
    depth = int64(notes[NOW + DEPTH])
    future = imagined(position, context, luck)
    decide(tables, future, ghost, way)
    steps, pressed, narrowest = 0, 0, CLOSE
    squeeze = territory = nearness = float32(0)
    while True:
        finish_step(tables, future, context)
        player = int64(future.player)
        away, (first, second) = distance(tables, player, future.ghosts[ghost]), _two_nearest(tables, future)
        narrowest = min(narrowest, first if steps else CLOSE)
        pressed += int64(first <= PRESSING)
        squeeze += _closeness(second)
        nearness += _closeness(away)
        if steps & 3 == 0 and notes[NOW + TERRITORY]:
            territory += sqrt(float32(territory_of(tables, player, threats(tables, future))))
        if future.outcome != PLAYING or steps == depth or future.modes[ghost] != HUNTING:
            break
        open_step(tables, future, likely_move(tables, future, context))
        steps += 1

    if future.outcome == CAUGHT:
        notes[found + CAPTURE] += weight * (1 - float32(steps) / float32(2 * depth))
    elif future.modes[ghost] != HUNTING:
        notes[found + PERIL] += weight * _closeness(away)
    notes[found + BRUSH] += weight * (1 - float32(narrowest) / CLOSE) ** 2
    notes[found + PRESSURE] += weight * float32(pressed) / float32(depth)
    notes[found + SQUEEZE] += weight * squeeze / float32(steps + 1)
    notes[found + TERRITORY] += weight * territory / float32(10 * (depth // 4 + 1))
    notes[found + NEARNESS] += weight * nearness / float32(steps + 1)
