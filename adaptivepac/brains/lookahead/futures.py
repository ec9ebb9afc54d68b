"""Plays the game on in a ghost's head, with the model as the player."""

from adaptivepac.brains.kit import (
    CAUGHT,
    CLOSE,
    COUNT,
    HUNTING,
    NTH,
    PLAYING,
    PRESSING,
    Context,
    Position,
    Tables,
    allowed,
    any_of,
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
    ROUTE_CELLS,
    ROUTE_STEPS,
    SQUEEZE,
    WIDTH,
)


@inlined
def ways_towards(tables: Tables, cell: int, ways: int, target: int) -> int:
    """Those of a set of ways that lead nearer to the target."""
    nearer = 0
    for nth in range(int64(COUNT[ways])):
        way = int64(NTH[ways, nth])
        nearer |= int64(gain(tables, target, cell, neighbour(tables, cell, way)) > 0) << way
    return nearer


@inlined
def _finish_step(tables: Tables, future: Position, pursuit: float) -> None:
    """Imagined ghosts do not imagine in turn: they make for the player (below 0, keep off), or roam."""
    while future.undecided:
        ghost, bits = next_to_decide(future), ghost_bits(future)
        ways = allowed(tables, future, ghost)
        cell, player = int64(future.ghosts[ghost]), int64(future.player)
        is_close = distance(tables, player, cell) <= CLOSE
        if is_close or uniform(bits, 1) < abs(pursuit):
            nearer = ways_towards(tables, cell, ways, player)
            ways = (nearer if is_close or pursuit > 0 else ways ^ nearer) or ways
        decide(tables, future, ghost, any_of(ways, bits))
    close_step(tables, future)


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
    squeeze = nearness = float32(0)
    while True:
        _finish_step(tables, future, notes[NOW + PURSUIT])
        player = int64(future.player)
        away, (first, second) = distance(tables, player, future.ghosts[ghost]), _two_nearest(tables, future)
        narrowest = min(narrowest, first if steps else CLOSE)
        pressed += int64(first <= PRESSING)
        squeeze += _closeness(second)
        nearness += _closeness(away)
        if future.outcome != PLAYING or steps == depth or future.modes[ghost] != HUNTING:
            break
        open_step(tables, future, expected_move(tables, future, context))
        steps += 1

    if future.outcome == CAUGHT:
        notes[found + CAPTURE] += weight * (1 - float32(steps) / float32(2 * depth))
    elif future.modes[ghost] != HUNTING:
        notes[found + PERIL] += weight * _closeness(away)
    notes[found + BRUSH] += weight * (1 - float32(narrowest) / CLOSE) ** 2
    notes[found + PRESSURE] += weight * float32(pressed) / float32(depth)
    notes[found + SQUEEZE] += weight * squeeze / float32(steps + 1)
    notes[found + NEARNESS] += weight * nearness / float32(steps + 1)


@inlined
def imagine_route(
    tables: Tables, position: Position, context: Context, ghost: int, ways: int, luck: int, route: int
) -> None:
    """Notes the cells that the player passes in one long future. If it ends early, they stay at its end."""
    future = imagined(position, context, luck)
    decide(tables, future, ghost, any_of(ways, luck))
    for step in range(ROUTE_STEPS):
        if future.outcome == PLAYING:
            _finish_step(tables, future, context.notes[NOW + PURSUIT])
        context.notes[ROUTE_CELLS + route * ROUTE_STEPS + step] = future.player
        if future.outcome == PLAYING:
            open_step(tables, future, expected_move(tables, future, context))
