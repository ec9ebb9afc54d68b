"""What a player or a ghost can work out about a game, for compiled policies."""

import numpy as np
from numpy import uint8, uint64

from adaptivepac.sim.arcade import threat
from adaptivepac.sim.context import Context
from adaptivepac.sim.maze import GHOSTS
from adaptivepac.sim.native.jit import inlined, shared
from adaptivepac.sim.position import Position, memory_slot
from adaptivepac.sim.rules import ABSENT, FLEEING, FULL_PACE, POWER_PELLETS
from adaptivepac.sim.scalars import float32, int64
from adaptivepac.sim.tables import FAR, OUT_OF_REACH, Tables, distance, neighbour, steps_between

Cells = tuple[int, int, int, int]


@inlined
def offset(tables: Tables, cell: int, other: int) -> tuple[int, int]:
    """One cell's (x, y) minus another's, through a tunnel where that is the shorter way."""
    x, y = int64(tables.xy[cell, 0]), int64(tables.xy[cell, 1])
    other_x, other_y = int64(tables.xy[other, 0]), int64(tables.xy[other, 1])
    dx, dy = x - other_x, y - other_y
    if tables.has_tunnels and max(int64(cell), int64(other)) < tables.cells:
        width, height = int64(tables.width), int64(tables.height)
        if width + int64(tables.tunnel_detour[0, y, other_y]) < 2 * abs(dx):
            dx += -width if dx > 0 else width
        if height + int64(tables.tunnel_detour[1, x, other_x]) < 2 * abs(dy):
            dy += -height if dy > 0 else height
    return dx, dy


@shared
def published_senses(tables: Tables, position: Position, ghost: int) -> tuple[int, int, int, int]:
    """ΔxP, ΔyP, ΔxC, ΔyC: a ghost's position minus the player's and the closest other ghost's."""
    cell = position.ghosts[ghost]
    closest, ghost_dx, ghost_dy = 1 << 20, 0, 0
    for other in range(GHOSTS):
        dx, dy = offset(tables, cell, position.ghosts[other])
        apart = abs(dx) + abs(dy) + (int64((other == ghost) | (position.modes[other] == ABSENT)) << 20)
        if apart < closest:
            closest, ghost_dx, ghost_dy = apart, dx, dy
    player_dx, player_dy = offset(tables, cell, position.player)
    return player_dx, player_dy, ghost_dx, ghost_dy


@inlined
def best_of(directions: int, up: float, down: float, left: float, right: float) -> int:
    """The direction of a set with the highest score; the first one on a tie."""
    lowest = float32(-np.inf)
    up, down = up if directions & 1 else lowest, down if directions & 2 else lowest
    left, right = left if directions & 4 else lowest, right if directions & 8 else lowest
    vertical, horizontal = int64(down > up), 2 + int64(right > left)
    return horizontal if max(left, right) > max(up, down) else vertical


@inlined
def ghosts_seen(position: Position, lag: int) -> Cells:
    """Where the ghosts were `lag` steps ago. One that was not hunting then is nowhere."""
    step = int64(position.step)
    then = memory_slot(position, step - lag if step >= lag else step)
    past = position.past_ghosts
    return int64(past[then, 0]), int64(past[then, 1]), int64(past[then, 2]), int64(past[then, 3])


@inlined
def threats(tables: Tables, position: Position) -> Cells:
    """Where the hunting ghosts are right now, also in the middle of a step. The others are nowhere."""
    return (
        threat(tables, position, 0),
        threat(tables, position, 1),
        threat(tables, position, 2),
        threat(tables, position, 3),
    )


@inlined
def nearest_power_pellet(tables: Tables, position: Position, cell: int) -> int:
    """Its cell; nowhere if none is left."""
    nearest = int64(tables.cells)
    for nth in range(POWER_PELLETS):
        power = int64(position.power[nth])
        if position.pellets[power] and distance(tables, cell, power) <= distance(tables, cell, nearest):
            nearest = power
    return nearest


@inlined
def power_distance(tables: Tables, position: Position, cell: int) -> int:
    """Steps to the nearest power pellet; OUT_OF_REACH for none."""
    return distance(tables, cell, nearest_power_pellet(tables, position, cell))


@inlined
def edible_distance(tables: Tables, position: Position, cell: int) -> int:
    """Steps to the nearest fleeing ghost; OUT_OF_REACH for none."""
    nearest = OUT_OF_REACH
    for ghost in range(GHOSTS):
        if position.modes[ghost] == FLEEING:
            nearest = min(nearest, distance(tables, cell, position.ghosts[ghost]))
    return nearest


@inlined
def ghost_distance(tables: Tables, ghosts: Cells, cell: int) -> int:
    return min(
        min(distance(tables, ghosts[0], cell), distance(tables, ghosts[1], cell)),
        min(distance(tables, ghosts[2], cell), distance(tables, ghosts[3], cell)),
    )


@inlined
def ghosts_in_sight(tables: Tables, ghosts: Cells, cell: int) -> int:
    """The distance to the first ghost along each line of sight, a byte a direction; 0 for none."""
    packed = 0
    if not tables.has_tunnels:
        # Mostly none is in sight: a ghost in line is farther by foot than by eye, as a wall is between.
        any_shows = False
        for ghost in ghosts:
            dx = int64(tables.xy[uint64(ghost), 0]) - int64(tables.xy[cell, 0])
            dy = int64(tables.xy[uint64(ghost), 1]) - int64(tables.xy[cell, 1])
            any_shows |= distance(tables, cell, ghost) == max(abs(dx), abs(dy))
        if not any_shows:
            return 0
    for ghost in ghosts:
        dx = int64(tables.xy[ghost, 0]) - int64(tables.xy[cell, 0])
        dy = int64(tables.xy[ghost, 1]) - int64(tables.xy[cell, 1])
        if (dx == 0) != (dy == 0):
            axis, side = (0, int64(tables.height)) if dx == 0 else (2, int64(tables.width))
            forward = dx + dy + (side if dx + dy < 0 else 0)
            for direction, away in ((axis, side - forward), (axis + 1, forward)):
                known = packed >> 8 * direction & 255
                if away <= tables.sight[cell, direction] and (known == 0 or away < known):
                    packed += away - known << 8 * direction
    return packed


@inlined
def pellet_in_sight(tables: Tables, position: Position, cell: int, direction: int) -> int:
    """The distance to the first pellet in a straight line; 0 for none."""
    for away in range(1, int64(tables.sight[cell, direction]) + 1):
        cell = neighbour(tables, cell, direction)
        if position.pellets[cell]:
            return away
    return 0


@inlined
def _far_pellet_distance(tables: Tables, position: Position, cell: int) -> int:
    nearest = 1 << 20
    for pellet in range(int64(tables.cells)):
        if position.pellets[pellet]:
            nearest = min(nearest, steps_between(tables, cell, pellet, nearest))
    return nearest


@shared
def pellet_distance(tables: Tables, position: Position, cell: int) -> int:
    """Steps to the nearest pellet. Written bytewise so that it compiles to vector instructions."""
    row, nearest = uint64(cell), uint8(255)
    for other in range(uint64(tables.stride)):
        bare = uint8(position.pellets[other] + uint8(255))
        nearest = min(nearest, uint8(tables.distance[row, uint64(other)] | bare))
    return int64(nearest) if nearest < FAR else _far_pellet_distance(tables, position, cell)


@inlined
def room(
    tables: Tables, position: Position, context: Context, ghosts: Cells, first: int, horizon: int
) -> int:
    """Cells, up to `horizon`, that the player reaches before any ghost by stepping to `first`."""
    if ghost_distance(tables, ghosts, first) <= 1:
        return 0
    context.stamp += uint64(1)
    stamp = context.stamp
    context.seen[position.player] = context.seen[first] = stamp
    context.queue[0] = first
    head, size, ring_end, steps, pace = 0, 1, 0, 1, int64(position.pace)
    while head < size < horizon:
        if head == ring_end:
            ring_end, steps = size, steps + 1
        cell = context.queue[head & 63]
        head += 1
        for direction in range(4):
            there = neighbour(tables, cell, direction)
            if context.seen[there] != stamp:
                context.seen[there] = stamp
                context.queue[size & 63] = there
                # Half a move must be to spare, or slightly slower ghosts would make a player reckless.
                size += int64(FULL_PACE * (2 * ghost_distance(tables, ghosts, there) - 3) >= 2 * steps * pace)
    return min(size, horizon)
