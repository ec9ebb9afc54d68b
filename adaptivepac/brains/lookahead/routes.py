"""The route that the ghosts expect: rollouts of the model, and the path that most of them agree on."""

from adaptivepac.brains.kit import (
    CAUGHT,
    CLOSE,
    CLOSING_STEPS,
    COUNT,
    NO_TRAP,
    NTH,
    PLAYING,
    STANDING,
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
    ghost_bits,
    imagined,
    inlined,
    int64,
    next_to_decide,
    open_step,
    threats,
)
from adaptivepac.brains.lookahead.futures import territory_of, tightest_way, ways_towards
from adaptivepac.brains.lookahead.layout import HORIZON, PATHS, ROLLOUTS, ROUTE, WORTHS
from adaptivepac.brains.lookahead.plans import planned_move, route_cell

_NEAR_MISS = 0.3  # the worth of the narrowest escape, where a capture is 1
_HASTE = 0.005  # by which a capture is worth less for each step that it takes
_OPEN_GROUND = 40  # cells of territory with which the player is taken to have got away
_AGREED = 0.25  # the least share of the rollouts that keep to a route


@inlined
def _path(rollout: int) -> int:
    return PATHS + rollout * (HORIZON + 1)


@inlined
def _imagined_way(tables: Tables, future: Position, ghost: int, members: int) -> int:
    """A ghost follows its plan, and then closes in if it is a member, or else keeps off."""
    ways, cell, player = allowed(tables, future, ghost), int64(future.ghosts[ghost]), int64(future.player)
    if future.plans[ghost] > 1:
        return planned_move(tables, future, ghost, player)
    if members >> ghost & 1:
        return int64(NTH[tightest_way(tables, future, ghost, ways), 0])
    nearer = ways_towards(tables, cell, ways, player)
    return any_of(
        (nearer if distance(tables, player, cell) <= CLOSE else ways ^ nearer) or ways, ghost_bits(future)
    )


@called
def roll_out(
    tables: Tables, position: Position, context: Context, members: int, end: int, luck: int, rollout: int
) -> float:
    """Notes the imagined player's path up to step `end`, and returns what the members then make of it.

    Unless a trap already stands, the imagined player sees none, and so keeps to their habit.
    """
    future, notes, path = imagined(position, context, luck + rollout), context.notes, _path(rollout)
    future.trap = STANDING if position.trap == STANDING else NO_TRAP
    narrowest = least_territory = 255
    for step in range(HORIZON + 1):
        notes[path + step] = tables.cells
    for step in range(end + (CLOSING_STEPS if members else 1)):
        if step <= end:
            notes[path + step] = future.player
        while future.undecided:
            ghost = next_to_decide(future)
            decide(tables, future, ghost, _imagined_way(tables, future, ghost, members))
        close_step(tables, future)
        narrowest = min(narrowest, int64(future.nearest))
        if future.outcome != PLAYING or future.fright:
            break
        if step >= end and step & 3 == 0:
            territory = territory_of(tables, int64(future.player), threats(tables, future))
            least_territory = min(least_territory, territory)
            if step >= end + 8 and territory > _OPEN_GROUND:
                break
        open_step(tables, future, expected_move(tables, future, context))
    worth = float32(_NEAR_MISS * ((narrowest <= 2) / 2 + 2 / (4 + least_territory)))
    if future.outcome == CAUGHT:
        worth = float32(1 - _HASTE * (future.step - position.step))
    notes[WORTHS + rollout] = worth if members else 1
    return float32(notes[WORTHS + rollout])


@called
def expect_route(
    tables: Tables, position: Position, context: Context, members: int, end: int, enough: float
) -> int:
    """Notes the route that fresh rollouts agree on, for as long as their mean worth is enough.

    Returns its last step. With no members every rollout is worth 1, so that the worth is the route's chance.
    """
    notes, luck, agreeing = context.notes, ghost_bits(position), (1 << ROLLOUTS) - 1
    for rollout in range(ROLLOUTS):
        roll_out(tables, position, context, members, end, luck, rollout)
    for step in range(end + 1):
        cell, most, largest = 0, float32(0), 0
        for rollout in range(ROLLOUTS):
            there, alike, worth = int64(notes[_path(rollout) + step]), 0, float32(0)
            for other in range(ROLLOUTS):
                if agreeing >> other & 1 and notes[_path(other) + step] == there:
                    alike, worth = alike | 1 << other, worth + notes[WORTHS + other]
            if worth > most and there != tables.cells:
                cell, most, largest = there, worth, alike
        kept = 0
        for rollout in range(ROLLOUTS):
            kept += largest >> rollout & 1
        if most < enough * ROLLOUTS or kept < _AGREED * ROLLOUTS:
            return step - 1
        notes[ROUTE + step], agreeing = cell, largest
    return end


@inlined
def drawable(context: Context, last: int) -> int:
    """The last step of the route that can be read when drawn: it may cross itself, but not retrace itself."""
    was_known = False
    for step in range(last + 1):
        known = -1
        for earlier in range(step):
            known = earlier if route_cell(context, earlier) == route_cell(context, step) else known
        if known >= 0 and (was_known or step - known <= 2):
            return step - 1
        was_known = known >= 0
    return last


@inlined
def first_fork(tables: Tables, context: Context, first: int, last: int) -> int:
    """The first step from `first` on at which the route can be left by a side way, or else `last`."""
    while first < last and COUNT[tables.exits[route_cell(context, first)]] < 3:
        first += 1
    return first
