"""Where each of the four wants to be: one drives, one waits ahead, one closes the way out, one guards."""

from adaptivepac.brains.kit import (
    COUNT,
    GHOSTS,
    NTH,
    Context,
    Doing,
    Position,
    Tables,
    distance,
    ghost_bits,
    inlined,
    int64,
    neighbour,
)
from adaptivepac.brains.lookahead.futures import imagine_route
from adaptivepac.brains.lookahead.layout import ROUTE_CELLS, ROUTE_STEPS, ROUTES

ROLES = ("Driver", "Ambusher", "Blocker", "Guard")
DRIVER, AMBUSHER, BLOCKER, GUARD = range(GHOSTS)
CHASING, AMBUSHING, CLOSING_EXIT, GUARDING, CIRCLING, WAITING_OUT, HEADING_OFF = map(int, list(Doing)[1:])

LONGEST_CORRIDOR = 16
_SOON = 4  # steps; a meeting before then is a chase and not an ambush
_JUNCTIONS_TRIED = 3  # on each route
_SPRING = 8  # an ambush is set within this many cells; from farther off the player is too hard to foresee
_PATCH = 7  # steps from the middle of a patch of pellets to its edge
_SAMPLED_PELLETS = 12


@inlined
def onward(tables: Tables, cell: int, heading: int) -> int:
    """The one way on along a corridor; -1 at a junction or a dead end."""
    ways = int64(tables.exits[cell]) & ~(1 << (heading ^ 1))
    return int64(NTH[ways, 0]) if COUNT[ways] == 1 else -1


@inlined
def _corridors_end(tables: Tables, cell: int, way: int) -> int:
    for _ in range(LONGEST_CORRIDOR):
        cell = neighbour(tables, cell, way)
        way = onward(tables, cell, way)
        if way < 0:
            break
    return cell


@inlined
def _route_cell(context: Context, route: int, step: int) -> int:
    return int64(context.notes[ROUTE_CELLS + route * ROUTE_STEPS + step])


@inlined
def _can_be_first(tables: Tables, start: int, cell: int, step: int) -> bool:
    """A ghost moves in this step and in every second one after it."""
    return step >= 2 * distance(tables, start, cell) - 2


@inlined
def _votes(tables: Tables, context: Context, start: int, cell: int) -> int:
    """On how many imagined routes the player comes to a cell after the ghost could."""
    votes = 0
    for route in range(ROUTES):
        for step in range(ROUTE_STEPS):
            if _route_cell(context, route, step) == cell:
                votes += int64(_can_be_first(tables, start, cell, step))
                break
    return votes


@inlined
def _ambush(
    tables: Tables, position: Position, context: Context, ghost: int, ways: int, kept: int
) -> tuple[int, int]:
    """The junction ahead of the player that most routes agree on. An ambush stands while any route does."""
    start, luck = int64(position.ghosts[ghost]), ghost_bits(position)
    for route in range(ROUTES):
        imagine_route(tables, position, context, ghost, ways, luck + route, route)
    if kept >= 0 and kept != start and _votes(tables, context, start, kept):
        return kept, AMBUSHING
    best, most = _route_cell(context, 0, ROUTE_STEPS - 1), 0
    for route in range(ROUTES):
        tried = 0
        for step in range(_SOON, ROUTE_STEPS):
            cell = _route_cell(context, route, step)
            if COUNT[tables.exits[cell]] > 2 and cell != start and _can_be_first(tables, start, cell, step):
                votes, tried = _votes(tables, context, start, cell), tried + 1
                if votes > most:
                    best, most = cell, votes
                if tried == _JUNCTIONS_TRIED:
                    break
    is_set = 2 * most > ROUTES and distance(tables, start, best) <= _SPRING
    return best, AMBUSHING if is_set else HEADING_OFF


@inlined
def _way_out(tables: Tables, position: Position, ghost: int) -> int:
    """Of the junctions next to the player, the one that the other ghosts leave most open."""
    player = int64(position.player)
    exits, best, widest = int64(tables.exits[player]), player, -(1 << 30)
    for nth in range(int64(COUNT[exits])):
        junction, gap = _corridors_end(tables, player, int64(NTH[exits, nth])), 255
        for other in range(GHOSTS):
            if other != ghost:
                gap = min(gap, distance(tables, junction, position.ghosts[other]))
        gap = 2 * gap - distance(tables, junction, position.ghosts[ghost])
        if gap > widest:
            best, widest = junction, gap
    return best


@inlined
def _richest_patch(tables: Tables, position: Position, context: Context) -> int:
    """The pellet with the most others around it, out of an even sample. Near the player breaks a tie."""
    left = int64(tables.pellet_count) - int64(position.eaten)
    sample, size, passed = context.queue, 0, 0
    for cell in range(int64(tables.cells)):
        if position.pellets[cell]:
            if size < _SAMPLED_PELLETS and passed * _SAMPLED_PELLETS >= size * left:
                sample[size] = cell
                size += 1
            passed += 1
    best, most = int64(position.player), -(1 << 30)
    for one in range(size):
        worth = -distance(tables, position.player, sample[one])
        for other in range(size):
            worth += 8 * int64(distance(tables, sample[one], sample[other]) <= _PATCH)
        if worth > most:
            best, most = int64(sample[one]), worth
    return best


@inlined
def post_of(
    tables: Tables, position: Position, context: Context, ghost: int, ways: int, ambush: int
) -> tuple[int, int]:
    """The cell that a ghost's role sends it to, and what it is doing if it goes.

    `ambush` is the cell of the one that it has under way, or -1.
    """
    if ghost == AMBUSHER:
        return _ambush(tables, position, context, ghost, ways, ambush)
    if ghost == BLOCKER:
        return _way_out(tables, position, ghost), CLOSING_EXIT
    if ghost == GUARD:
        return _richest_patch(tables, position, context), GUARDING
    return int64(position.player), CHASING
