"""The three published teams that do not learn."""

from numpy import sign

from adaptivepac.brains.kit import (
    Brain,
    Context,
    Policy,
    Position,
    Tables,
    Weights,
    allowed,
    any_of,
    best_of,
    float32,
    ghost_bits,
    inlined,
    offset,
    published_senses,
    uniform,
)


@inlined
def _against(tables: Tables, position: Position, ghost: int, x: float, y: float, tie: float) -> int:
    """The allowed direction that goes most against (x, y); noise of size `tie` settles draws."""
    bits = ghost_bits(position)
    up, down = y + tie * uniform(bits, 0), tie * uniform(bits, 1) - y
    left, right = x + tie * uniform(bits, 2), tie * uniform(bits, 3) - x
    return best_of(allowed(tables, position, ghost), up, down, left, right)


@inlined
def _force(to_player: int, to_ghost: int, side: int) -> float:
    pull = sign(to_player) * (1 - abs(to_player) / side) ** 0.25
    push = sign(to_ghost) * (1 - abs(to_ghost - 1) / side) ** 10
    return float32(pull - push)


@Policy
def _wander(tables: Tables, position: Position, context: Context, _weights: Weights, ghost: int) -> int:
    return any_of(allowed(tables, position, ghost), ghost_bits(position))


@Policy
def _follow(tables: Tables, position: Position, context: Context, _weights: Weights, ghost: int) -> int:
    dx, dy = offset(tables, position.ghosts[ghost], position.player)
    return _against(tables, position, ghost, float32(dx), float32(dy), float32(0.5))


@Policy
def _surround(tables: Tables, position: Position, context: Context, _weights: Weights, ghost: int) -> int:
    player_dx, player_dy, ghost_dx, ghost_dy = published_senses(tables, position, ghost)
    x, y = _force(player_dx, ghost_dx, tables.width), _force(player_dy, ghost_dy, tables.height)
    return _against(tables, position, ghost, x, y, float32(1e-4))


class Random(Brain):
    """Ghosts that turn at random."""

    policy = _wander


class Followers(Brain):
    """Ghosts that head straight for you."""

    policy = _follow


class NearOptimal(Brain):
    """Ghosts that close in on you and keep apart from each other."""

    policy = _surround
