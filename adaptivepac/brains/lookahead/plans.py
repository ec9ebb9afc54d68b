"""A ghost's part in a trap: the turns that it will take, and a search for turns that shut the player in.

A plan is one number: two bits for each turn, the next turn lowest, under a leading 1.
"""

from adaptivepac.brains.kit import (
    BLUFFED,
    CLOSE,
    COUNT,
    GHOSTS,
    HUNTING,
    NTH,
    SPRUNG,
    STANDING,
    Context,
    Position,
    Tables,
    allowed,
    any_of,
    called,
    distance,
    ghost_bits,
    ghost_moves_by,
    imagined,
    inlined,
    int64,
    neighbour,
    step_of_ghost_move,
    uniform,
)
from adaptivepac.brains.lookahead.futures import territory_of, ways_towards
from adaptivepac.brains.lookahead.layout import ROUTE

FACE_TO_FACE = 2  # within this many cells a ghost never turns away
_WRONG_FOOTED_STEPS = 12  # the least for which the ghosts of a bluffed trap keep to their plans
_MOST_TURNS = 30  # that a plan can hold

_CLIMBS = 100  # changes of one ghost's plan that the search tries
_CLOSING_IN = 4  # steps before the place from which a ghost may show itself
_LAST_STRETCH = 12  # cells of the route that a ghost may make for
_TERRITORY_COST = 4  # of a cell that is left to the player
_ALARM_COST = 80  # of a step in which a ghost might scare the player off the route
_DISTANCE_COST = 2  # of a cell between a ghost and the place
_TOO_FAR = 14  # cells from the place, at which a ghost is not of the trap


@inlined
def route_cell(context: Context, step: int) -> int:
    return int64(context.notes[ROUTE + step])


@inlined
def is_committed(position: Position, ghost: int, is_alert: bool) -> bool:
    """Whether a ghost follows its plan, and does not choose. An alert one is not fooled for long."""
    has_turns, is_member = position.plans[ghost] > 1, position.trap_ghosts >> ghost & 1
    if position.trap == BLUFFED:
        due = int64(position.trap_step) + int64(position.trap_length)
        until = max(0 if is_alert else due, int64(position.trap_since) + _WRONG_FOOTED_STEPS)
        return bool(position.step < until and (is_member or has_turns))
    if position.trap == SPRUNG:
        return bool(has_turns)
    return bool(position.trap == STANDING and (is_member or has_turns))


@inlined
def planned_move(tables: Tables, position: Position, ghost: int, place: int) -> int:
    """The plan's next turn. A ghost that has run out of turns makes for the place."""
    cell, player, plan = int64(position.ghosts[ghost]), int64(position.player), position.plans[ghost]
    ways = allowed(tables, position, ghost)
    if distance(tables, player, cell) <= FACE_TO_FACE:
        ways = ways_towards(tables, cell, ways, player) or ways
    if plan > 1 and ways >> (plan & 3) & 1:
        position.plans[ghost] = plan >> 2
        return int64(plan & 3)
    position.plans[ghost] = 0
    return int64(NTH[ways_towards(tables, cell, ways, place) or ways, 0])


@inlined
def _varied_plan(
    tables: Tables,
    position: Position,
    context: Context,
    ghost: int,
    kept: int,
    goal: int,
    end: int,
    berth: int,
) -> tuple[int, int, int]:
    """A plan that keeps so many of the ghost's turns, and then wanders towards a goal.

    Returns it, the ghost's cell when the player is at step `end` of the route, and how often it would
    alarm the player before that, by coming within `berth` cells or by turning away under their nose.
    """
    walker, old, now = context.future, position.plans[ghost], int64(position.step)
    cell, way = int64(position.ghosts[ghost]), int64(position.ghost_headings[ghost])
    plan = turns = alarms = 0
    for move in range(ghost_moves_by(position, now), ghost_moves_by(position, now + end) + 1):
        step = step_of_ghost_move(position, move) - now
        walker.ghosts[ghost], walker.ghost_headings[ghost] = cell, way
        ways, player = allowed(tables, walker, ghost), route_cell(context, step)
        if step == 0 and not position.undecided >> ghost & 1:
            way = int64(position.ghost_moves[ghost])
        elif COUNT[ways] == 1 or turns == _MOST_TURNS:
            way = int64(NTH[ways, 0])
        else:
            way, bits = int64(old & 3), ghost_bits(walker)
            if turns >= kept or old <= 1:
                nearer = ways_towards(tables, cell, ways, goal) if uniform(bits, 1) < 0.75 else 0
                way = any_of(nearer or ways, bits)
            if distance(tables, player, cell) <= CLOSE:
                nearer = ways_towards(tables, cell, ways, player)
                alarms += int64(nearer != 0 and not nearer >> way & 1)
            plan, old, turns = plan | way << 2 * turns, old >> 2, turns + 1
        cell = neighbour(tables, cell, way)
        if step < end - _CLOSING_IN:
            ahead = route_cell(context, min(step + berth, end))
            alarms += int64(2 * (distance(tables, ahead, cell) - 1) <= berth)
        if step < end - 1:
            alarms += 2 * int64(distance(tables, route_cell(context, step + 1), cell) <= 1)
    return plan | 1 << 2 * turns, cell, alarms


@called
def enclose(
    tables: Tables, position: Position, context: Context, members: int, bound: int, end: int, berth: int
) -> int:
    """Hill-climbs on `position.plans`, to leave the player the least territory at step `end` of the route.

    Ghosts that are not members only keep clear, and those that are `bound` keep the plans that they have.
    Returns the members that end near enough to matter.
    """
    walker = imagined(position, context, ghost_bits(position))
    place, nowhere = route_cell(context, end), int64(tables.cells)
    ends, alarms, least = walker.targets, walker.plans, 1 << 30  # The walker's fields are free as scratch.
    for ghost in range(GHOSTS):
        ends[ghost], alarms[ghost] = nowhere, 0
        position.plans[ghost] *= bound >> ghost & 1
    for climb in range(_CLIMBS):
        ghost, bits, is_first = climb & 3, ghost_bits(walker), climb < GHOSTS
        is_member, is_bound = members >> ghost & 1, bound >> ghost & 1
        if position.modes[ghost] != HUNTING or not (
            is_first or (not is_bound and (is_member or alarms[ghost]))
        ):
            continue
        kept = _MOST_TURNS if is_bound else int64(uniform(bits, 0) ** 2 * end / 4)
        short = int64(uniform(bits, 1) * min(end, _LAST_STRETCH)) if uniform(bits, 2) < 0.5 else 0
        goal = route_cell(context, end - short)
        plan, cell, alarm = _varied_plan(tables, position, context, ghost, kept, goal, end, berth)
        was, ends[ghost] = int64(ends[ghost]), cell if is_member else nowhere
        cells = int64(ends[0]), int64(ends[1]), int64(ends[2]), int64(ends[3])
        cost = _TERRITORY_COST * territory_of(tables, place, cells) + _ALARM_COST * (alarm - alarms[ghost])
        for other in range(GHOSTS):
            cost += _ALARM_COST * alarms[other] + _DISTANCE_COST * min(
                distance(tables, place, cells[other]), 40
            )
        if cost <= least or is_first:
            alarms[ghost], least = alarm, cost
            position.plans[ghost] = position.plans[ghost] if is_bound else plan
        else:
            ends[ghost] = was
    for ghost in range(GHOSTS):
        members &= ~(int64(distance(tables, place, ends[ghost]) > _TOO_FAR) << ghost)
    return members
