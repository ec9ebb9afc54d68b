"""A fixed team of four characters, who all break off now and then for their own corners."""

from adaptivepac.brains.kit import (
    COUNT,
    NTH,
    Brain,
    Context,
    Policy,
    Position,
    Tables,
    Weights,
    allowed,
    best_of,
    distance,
    gain,
    ghost_bits,
    inlined,
    int64,
    neighbour,
    uniform,
)

HOUND, SEER, WING, MOUSE = range(4)
HUNT, RETREAT = 30, 10  # ghost moves
LEAD = 5  # cells between the player and the spot that the seer or the wing makes for
POUNCE = 3  # this near, those two go for the player instead
NERVE = 6  # the mouse comes no nearer


@inlined
def _ahead(tables: Tables, position: Position) -> int:
    """Where the player gets by keeping on: straight, and round bends that leave no choice."""
    cell: int = int64(position.player)
    heading: int = int64(position.heading)
    for _ in range(LEAD):
        onward = int64(tables.exits[cell]) & ~(1 << (heading ^ 1))
        if COUNT[onward] == 1:
            heading = int64(NTH[onward, 0])
        cell = neighbour(tables, cell, heading)
    return cell


@inlined
def _far_side(tables: Tables, position: Position) -> int:
    """Where the player gets by running from the hound."""
    cell: int = int64(position.player)
    for _ in range(LEAD):
        for direction in range(4):
            there = neighbour(tables, cell, direction)
            if gain(tables, position.ghosts[HOUND], cell, there) < 0:
                cell = there
                break
    return cell


@inlined
def _homeward(tables: Tables, ghost: int, cell: int, there: int) -> int:
    """Ghost 0 has the top left corner, 1 the top right, 2 the bottom left and 3 the bottom right."""
    dx: int = int64(tables.xy[there, 0]) - int64(tables.xy[cell, 0])
    dy: int = int64(tables.xy[there, 1]) - int64(tables.xy[cell, 1])
    return (dx if ghost & 1 else -dx) + (dy if ghost & 2 else -dy)


@Policy
def _in_character(tables: Tables, position: Position, context: Context, _weights: Weights, ghost: int) -> int:
    cell, target = int64(position.ghosts[ghost]), int64(position.player)
    away, ties, scores = distance(tables, target, cell), ghost_bits(position), context.scores
    if int64(position.ghost_clock) % (HUNT + RETREAT) >= HUNT:
        for way in range(4):
            scores[way] = (
                _homeward(tables, ghost, cell, neighbour(tables, cell, way)) + uniform(ties, way) / 2
            )
    else:
        if away > POUNCE and ghost == SEER:
            target = _ahead(tables, position)
        elif away > POUNCE and ghost == WING:
            target = _far_side(tables, position)
        sense = 1 - 2 * int64((ghost == MOUSE) & (away < NERVE))
        for way in range(4):
            scores[way] = (
                sense * gain(tables, target, cell, neighbour(tables, cell, way)) + uniform(ties, way) / 2
            )
    return best_of(allowed(tables, position, ghost), scores[0], scores[1], scores[2], scores[3])


class Personalities(Brain):
    """One ghost chases, one aims ahead, one flanks and one is shy."""

    policy = _in_character
