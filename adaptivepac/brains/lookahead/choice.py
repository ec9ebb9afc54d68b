"""A ghost's choice at a junction: look down each way, weigh what it finds, and say what it is doing."""

from adaptivepac.brains.kit import (
    CLOSE,
    COUNT,
    GHOSTS,
    NTH,
    SPRUNG,
    STAY,
    Context,
    Policy,
    Position,
    Tables,
    Weights,
    allowed,
    any_of,
    best_of,
    distance,
    float32,
    gain,
    ghost_bits,
    inlined,
    int64,
    neighbour,
    power_distance,
    uniform,
)
from adaptivepac.brains.lookahead.futures import imagine_way, tightest_way, ways_towards
from adaptivepac.brains.lookahead.layout import (
    ANCHORS,
    CLOSING,
    CROWD,
    FOUND,
    FUTURES,
    LADDER,
    NOW,
    REACH,
    RETREAT,
    ROLE,
    RUNG,
    STRENGTH,
    TRAIL,
    WIDTH,
)
from adaptivepac.brains.lookahead.plans import FACE_TO_FACE, is_committed, planned_move
from adaptivepac.brains.lookahead.roles import (
    AMBUSHING,
    CHASING,
    CIRCLING,
    DRIVER,
    LONGEST_CORRIDOR,
    WAITING_OUT,
    onward,
    post_of,
)
from adaptivepac.brains.lookahead.traps import consider_trap, foresaw_dodge

_IDLE = 16  # steps without a pellet, after which a player who stands still is simply fetched
_STALLING = 120  # steps without a pellet, after which the ghosts grow stronger, to all out at twice that
_ELBOW_ROOM = 6
_SAFE_DISTANCE = 10  # from a player who is about to take a power pellet
_GLIDE = 0.4  # of a third; a longer one lets a strong last third leak into the dull middle
_ALERTNESS = 0.3  # strength more, after a dodge that they foresaw
_TIE_BREAK = 0.02


@inlined
def _strength(position: Position, row: Weights) -> float:
    """From 0 to 1. It glides from one third's to the next, so that no moment feels like a switch."""
    eaten = 3 * float32(position.eaten) / float32(position.level_pellets)
    strength = float32(row[STRENGTH])
    for third in range(1, 3):
        glided = min(max((eaten - third) / _GLIDE + 0.5, 0), 1)
        strength += glided * (row[STRENGTH + third] - row[STRENGTH + third - 1])
    # Only a run has a score to stall for. In Classic this would overrule the challenge for a wanderer.
    hungry = int64(position.hungry) if position.arcade else 0
    return float32(min(max(strength, hungry / _STALLING - 1, 0), 1))


@inlined
def _is_lurking(tables: Tables, position: Position, ghost: int) -> bool:
    """Whether the player hangs about beside a power pellet. In the end the driver alone calls the bluff."""
    patience = _STALLING // 2 if ghost == DRIVER else 2 * _STALLING
    if not (position.arcade and _IDLE // 2 <= position.hungry < patience):
        return False
    return power_distance(tables, position, int64(position.player)) <= FACE_TO_FACE


@inlined
def _take_rung(context: Context, row: Weights, strength: float) -> None:
    height = min(strength * (ANCHORS - 1), ANCHORS - 1.0001)
    below = LADDER + int64(height) * RUNG
    for part in range(RUNG):
        low, high = row[below + part], row[below + RUNG + part]
        context.notes[NOW + part] = low + (height - int64(height)) * (high - low)


@inlined
def _imagine(tables: Tables, position: Position, context: Context, ghost: int, ways: int, luck: int) -> None:
    """Rolls out each way with common random numbers, so that luck does not tell them apart.

    A ghost that is far off cannot change what the player does soon, so it leaves that to its role.
    """
    notes = context.notes
    for note in range(FOUND, NOW):
        notes[note] = 0
    if distance(tables, position.player, position.ghosts[ghost]) <= notes[NOW + REACH]:
        futures = int64(notes[NOW + FUTURES] + 0.5)
        for future in range(futures):
            for nth in range(int64(COUNT[ways])):
                way = int64(NTH[ways, nth])
                imagine_way(tables, position, context, ghost, way, luck + future, 1 / float32(futures))


@inlined
def _visits(tables: Tables, position: Position, ghost: int, cell: int, way: int) -> tuple[int, int, int, int]:
    """A ghost's earlier visits to a corridor, its length, its last cell and the heading there."""
    visits, length, heading = 0, 0, way
    while way >= 0 and length < LONGEST_CORRIDOR:
        cell, heading = neighbour(tables, cell, way), way
        visits, length = visits + int64(position.trail[cell, ghost]), length + 1
        way = onward(tables, cell, way)
    return visits, length, cell, heading


@inlined
def _wear(tables: Tables, position: Position, ghost: int) -> float:
    """A ghost's visits to the average cell, from 1 up."""
    visits = 0
    for cell in range(int64(tables.cells)):
        visits += int64(position.trail[cell, ghost])
    return max(float32(visits) / float32(tables.cells), float32(1))


@inlined
def _trail(tables: Tables, position: Position, ghost: int, way: int) -> float:
    """Visits for each cell of the corridor ahead and the freshest one after it."""
    visits, length, end, heading = _visits(tables, position, ghost, int64(position.ghosts[ghost]), way)
    exits, least = int64(tables.exits[end]), float32(1 << 20)
    ways = exits & ~(1 << (heading ^ 1)) or exits
    for nth in range(int64(COUNT[ways])):
        more, further, _, _ = _visits(tables, position, ghost, end, int64(NTH[ways, nth]))
        least = min(least, float32(2 * visits + more) / float32(2 * length + further))
    return 1.4 * least


@inlined
def _crowd(tables: Tables, position: Position, ghost: int, cell: int) -> float:
    """Ghosts that have chosen already are counted where they are going."""
    crowd = 0
    for other in range(GHOSTS):
        move = STAY if position.undecided >> other & 1 else int64(position.ghost_moves[other])
        apart = distance(tables, cell, neighbour(tables, position.ghosts[other], move))
        crowd += int64(other != ghost) * max(_ELBOW_ROOM - apart, 0) ** 2
    return float32(crowd) / float32(4 * _ELBOW_ROOM)


@inlined
def _value(context: Context, way: int) -> float:
    value = float32(0)
    for finding in range(WIDTH):
        value += context.notes[FOUND + way * WIDTH + finding] * context.notes[NOW + finding]
    return value


@Policy
def look_ahead(tables: Tables, position: Position, context: Context, row: Weights, ghost: int) -> int:
    cell, player, bits = int64(position.ghosts[ghost]), int64(position.player), ghost_bits(position)
    ways, away, notes = allowed(tables, position, ghost), distance(tables, player, cell), context.notes
    nearer = ways_towards(tables, cell, ways, player)
    is_alert = foresaw_dodge(tables, position)
    strength = float32(min(_strength(position, row) + _ALERTNESS * is_alert, 1))
    _take_rung(context, row, strength)
    consider_trap(tables, position, context, strength)
    if is_committed(position, ghost, is_alert):
        place = int64(position.trap_route[position.trap_length - 1])
        position.doing[ghost] = AMBUSHING if position.trap_ghosts >> ghost & 1 else CIRCLING
        position.targets[ghost] = place
        return planned_move(tables, position, ghost, place)
    position.doing[ghost], position.targets[ghost] = CHASING, player
    if position.trap == SPRUNG and position.trap_ghosts >> ghost & 1:
        return int64(NTH[tightest_way(tables, position, ghost, ways), 0])
    if away > FACE_TO_FACE and _is_lurking(tables, position, ghost):
        position.doing[ghost] = WAITING_OUT
        return any_of((ways ^ nearer if away <= _SAFE_DISTANCE else nearer) or ways, bits)
    if nearer and (away == 1 or (position.move == STAY and position.hungry >= _IDLE)):
        return any_of(nearer, bits)
    if nearer and away <= FACE_TO_FACE:
        ways = nearer
        if COUNT[ways] == 1:
            return int64(NTH[ways, 0])

    _imagine(tables, position, context, ghost, ways, ghost_bits(position))
    post, doing = post_of(tables, position, context, ghost)
    wear = _wear(tables, position, ghost)
    for nth in range(int64(COUNT[ways])):
        way = int64(NTH[ways, nth])
        there, found = neighbour(tables, cell, way), FOUND + way * WIDTH
        notes[found + ROLE] = gain(tables, post, cell, there) > 0
        notes[found + CLOSING] = nearer >> way & 1
        notes[found + TRAIL] = _trail(tables, position, ghost, way) / wear
        notes[found + CROWD] = _crowd(tables, position, ghost, there)
        notes[found + RETREAT] = away <= CLOSE and not nearer >> way & 1
        context.scores[way] = _value(context, way) + _TIE_BREAK * uniform(bits, way)

    scores = context.scores
    way = best_of(ways, scores[0], scores[1], scores[2], scores[3])
    if notes[FOUND + way * WIDTH + ROLE]:
        position.doing[ghost], position.targets[ghost] = doing, post
    elif not nearer >> way & 1:
        position.doing[ghost] = CIRCLING
    return way
