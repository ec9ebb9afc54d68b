"""The team looks for a trap: a place on the player's usual route, and plans that close on it."""

from adaptivepac.brains.kit import (
    BLUFFED,
    ESCAPED,
    GHOSTS,
    HUNTING,
    SPRUNG,
    STANDING,
    Context,
    Position,
    Tables,
    distance,
    float32,
    gain,
    ghost_bits,
    inlined,
    int64,
    lay_trap,
    threats,
    uniform,
)
from adaptivepac.brains.lookahead.layout import FORK, HORIZON, MEMBERS, NOW, REST, WAY_OUT
from adaptivepac.brains.lookahead.plans import enclose, route_cell
from adaptivepac.brains.lookahead.routes import drawable, expect_route, first_fork, roll_out

_HIGH = 0.57  # the strength of rank 12, from which they warn later and use how the player dodges
_WARNING = 8  # the least steps from the drawing to the route's last fork
_LATE_WARNING = 6

_SHORT_REST = 75  # steps, at most, after a trap that did not spring
_SHORT_REST_IN_WAVES = 40  # steps; frights and unknown mazes leave fewer chances for a trap
_OPENING = 36  # steps of a game in which a habit that is sure enough is never let off
_SURE_OPENING = 0.85  # the worth that is sure enough, less twice the strength
_PLANNING_STEPS = 8  # between two searches
_AFTER_FAILURE = 12  # steps until the next, if one found a route but no trap
_GLANCE = 12  # steps of the first rollouts, which are cheap where the player is hard to foresee
_LIKELY = 0.25  # the least chance of a route that is worth a search
_PLACES = 8  # that are tried along the route
_TRIALS = 3  # rollouts for each place
_BERTH = 4  # cells that the ghosts keep from the player
_WIDER = 5  # cells more that every other place tries
_SURE = 0.3  # the imagined worth that a trap needs when the rest has just ended
_IMPATIENCE = 0.01  # by which that falls in each further step
_LEAST_WORTH = 0.12
_LONGEST_CHASE = 12  # steps from the end of the drawn route to the planned place

_USUAL = 0.5  # the least chance of a dodge that is worth covering
_WAITING_PLACE = 10  # steps along it, at which a ghost waits
_ALERT_STEPS = 64  # for which the team plays harder after a dodge that it foresaw
_UNFORESEEN, _FORESEEN = -1, -2  # in place of the fork, once the dodge has been judged


@inlined
def _nearest(tables: Tables, position: Position, place: int, count: int) -> int:
    """The set of so many hunting ghosts that are nearest to a place."""
    members, cells = 0, threats(tables, position)
    for ghost in range(GHOSTS):
        own, nearer = 4 * distance(tables, place, cells[ghost]) + ghost, 0
        for other in range(GHOSTS):
            nearer += int64(4 * distance(tables, place, cells[other]) + other < own)
        members |= int64(nearer < count and position.modes[ghost] == HUNTING) << ghost
    return members


@inlined
def _best_place(
    tables: Tables, position: Position, context: Context, count: int, first: int, last: int
) -> tuple[float, int, int]:
    """The worth, step and members of the best place from `first` to `last`. Its plans are left in place."""
    plans, luck = position.plans, ghost_bits(position)
    best, best_end, best_members, best_plans = float32(0), 0, 0, (0, 0, 0, 0)
    for place in range(_PLACES):
        end = last - (last - first) * place // _PLACES
        members = _nearest(tables, position, route_cell(context, end), count)
        members = enclose(tables, position, context, members, 0, end, _BERTH + _WIDER * (place & 1))
        total = float32(0)
        for trial in range(_TRIALS if members else 0):
            total += roll_out(tables, position, context, members, end, luck, trial)
            if total + 0.1 < best * (trial + 1) / _TRIALS:
                break
        if total > best:
            best, best_end, best_members = total, end, members
            best_plans = plans[0], plans[1], plans[2], plans[3]
    for ghost in range(GHOSTS):
        plans[ghost] = best_plans[ghost]
    return best / _TRIALS, best_end, best_members


@inlined
def _search(
    tables: Tables, position: Position, context: Context, count: int, warning: int, enough: float
) -> None:
    """Lays the best trap that so many ghosts can find, if it is worth enough."""
    for ghost in range(GHOSTS):
        position.plans[ghost] = 0
    last = 0
    for horizon in (_GLANCE, HORIZON):
        last = expect_route(tables, position, context, 0, horizon, _LIKELY)
        last = min(last, drawable(context, last) + _LONGEST_CHASE)
        if last < horizon:
            break
    first = first_fork(tables, context, warning, last)
    if first >= drawable(context, last):
        return
    position.next_planning = position.step + _AFTER_FAILURE
    worth, end, members = _best_place(tables, position, context, count, first, last)
    if worth < enough:
        return
    # The best of many looks better than it is, so fresh rollouts decide.
    last = drawable(context, expect_route(tables, position, context, members, end, enough))
    if last + _LONGEST_CHASE >= end and first_fork(tables, context, warning, last) < last:
        for step in range(last + 1):
            position.trap_route[step] = route_cell(context, step)
        lay_trap(position, last + 1, members)
        position.ghost_notes[0, FORK] = _UNFORESEEN


@inlined
def _cover_way_out(tables: Tables, position: Position, context: Context) -> None:
    """If the player has a usual way to leave a drawn route, the ghosts outside the trap plan to meet it."""
    length, members = int64(position.trap_length), int64(position.trap_ghosts)
    last, left = expect_route(tables, position, context, 0, min(length + _WAITING_PLACE, HORIZON), _USUAL), 0
    while left < min(length, last) and route_cell(context, left) == position.trap_route[left]:
        left += 1
    if left < min(length, last):
        end = min(left + _WAITING_PLACE, last)
        if members == 15:
            members ^= _nearest(tables, position, route_cell(context, end), 1)
        position.trap_ghosts = members
        enclose(tables, position, context, 15, members, end, 0)
        position.ghost_notes[0, FORK] = left - 1
        position.ghost_notes[0, WAY_OUT] = route_cell(context, left)


@inlined
def foresaw_dodge(tables: Tables, position: Position) -> bool:
    """Whether the player has lately left a trap by the very way that the ghosts expected."""
    notes, reached = position.ghost_notes, int64(position.trap_reached)
    if position.trap != BLUFFED or position.step >= position.trap_since + _ALERT_STEPS:
        return False
    if notes[0, FORK] == reached:
        player, way_out = int64(position.player), int64(notes[0, WAY_OUT])
        took_it = gain(tables, player, int64(position.trap_route[reached]), way_out) > 0
        notes[0, FORK] = _FORESEEN if took_it else _UNFORESEEN
    return bool(notes[0, FORK] == _FORESEEN)


@inlined
def consider_trap(tables: Tables, position: Position, context: Context, strength: float) -> None:
    """Searches now and then, once the rest after the last trap is over. The rung must have been taken."""
    if not position.traps_allowed or position.trap in (STANDING, SPRUNG) or position.fright:
        return
    rest = context.notes[NOW + REST]
    waited = int64(position.step) - int64(position.trap_since)
    if position.trap:
        short_rest = _SHORT_REST_IN_WAVES if position.waves else _SHORT_REST
        waited -= int64(rest if position.trap == ESCAPED else min(rest, short_rest))
    if waited < 0 or position.step < position.next_planning:
        return
    position.next_planning = position.step + _PLANNING_STEPS
    enough = max(_SURE - waited * _IMPATIENCE, _LEAST_WORTH)
    # A Classic game is short. Its first trap comes by chance, so that the hazard grows evenly with the rung.
    is_first = not position.trap and not position.waves
    if is_first and uniform(ghost_bits(position), 0) > (_SHORT_REST / rest) ** 2:
        if waited > _OPENING:
            return
        enough = max(_SURE_OPENING - 2 * strength, _SURE)
    count = int64(context.notes[NOW + MEMBERS] + 0.5)
    warning = _LATE_WARNING if strength >= _HIGH else _WARNING
    _search(tables, position, context, count, warning + int64(position.trap_warning), enough)
    if position.trap == STANDING and strength >= _HIGH:
        _cover_way_out(tables, position, context)
