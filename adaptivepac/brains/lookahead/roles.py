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
    inlined,
    int64,
    neighbour,
)

ROLES = ("Driver", "Ambusher", "Blocker", "Guard")
DRIVER, AMBUSHER, BLOCKER, GUARD = range(GHOSTS)
CHASING, AMBUSHING, CLOSING_EXIT, GUARDING, CIRCLING, WAITING_OUT, HEADING_OFF = map(int, list(Doing)[1:])

LONGEST_CORRIDOR = 16
_LEAD = 8  # cells by which the ambusher aims ahead of the player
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
def _ahead(tables: Tables, position: Position) -> int:
    """Where the player will soon be if they keep on, and turn only where they must."""
    cell, way = int64(position.player), int64(position.heading)
    for _ in range(_LEAD):
        ways = int64(tables.exits[cell]) & ~(1 << (way ^ 1))
        way = way if ways >> way & 1 else int64(NTH[ways, 0])
        cell = neighbour(tables, cell, way)
    return cell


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
    left = int64(position.wave_end if position.waves else position.level_pellets) - int64(position.eaten)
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
def post_of(tables: Tables, position: Position, context: Context, ghost: int) -> tuple[int, int]:
    """The cell that a ghost's role sends it to, and what it is doing if it goes."""
    if ghost == AMBUSHER:
        return _ahead(tables, position), HEADING_OFF
    if ghost == BLOCKER:
        return _way_out(tables, position, ghost), CLOSING_EXIT
    if ghost == GUARD:
        return _richest_patch(tables, position, context), GUARDING
    return int64(position.player), CHASING
