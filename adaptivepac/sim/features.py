"""What a player or a ghost can work out about a game, for compiled policies."""

import numpy as np
from numpy import uint8, uint64

from adaptivepac.sim.jit import inlined, shared
from adaptivepac.sim.maze import GHOSTS
from adaptivepac.sim.position import MEMORY, Game
from adaptivepac.sim.scalars import float32, int64
from adaptivepac.sim.tables import FAR, Board, distance, neighbour, steps_between

Cells = tuple[int, int, int, int]


@inlined
def offset(board: Board, cell: int, other: int) -> tuple[int, int]:
    """One cell's (x, y) minus another's, through a tunnel where that is the shorter way."""
    x, y = int64(board.xy[cell, 0]), int64(board.xy[cell, 1])
    other_x, other_y = int64(board.xy[other, 0]), int64(board.xy[other, 1])
    dx, dy = x - other_x, y - other_y
    if board.has_tunnels:
        width, height = int64(board.width), int64(board.height)
        if width + int64(board.tunnel_detour[0, y, other_y]) < 2 * abs(dx):
            dx += -width if dx > 0 else width
        if height + int64(board.tunnel_detour[1, x, other_x]) < 2 * abs(dy):
            dy += -height if dy > 0 else height
    return dx, dy


@shared
def published_senses(board: Board, game: Game, ghost: int) -> tuple[int, int, int, int]:
    """ΔxP, ΔyP, ΔxC, ΔyC: a ghost's position minus the player's and the closest other ghost's."""
    cell = game.ghosts[ghost]
    closest, ghost_dx, ghost_dy = 1 << 20, 0, 0
    for other in range(GHOSTS):
        dx, dy = offset(board, cell, game.ghosts[other])
        apart = abs(dx) + abs(dy) + (int64(other == ghost) << 20)
        if apart < closest:
            closest, ghost_dx, ghost_dy = apart, dx, dy
    player_dx, player_dy = offset(board, cell, game.player)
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
def ghosts_seen(game: Game, lag: int) -> Cells:
    """Where the ghosts were `lag` steps ago."""
    step = int64(game.step)
    then = ((step - lag if step >= lag else step) >> 1) & (MEMORY - 1)
    past = game.past_ghosts
    return int64(past[then, 0]), int64(past[then, 1]), int64(past[then, 2]), int64(past[then, 3])


@inlined
def ghost_distance(board: Board, ghosts: Cells, cell: int) -> int:
    return min(
        min(distance(board, ghosts[0], cell), distance(board, ghosts[1], cell)),
        min(distance(board, ghosts[2], cell), distance(board, ghosts[3], cell)),
    )


@inlined
def ghosts_in_sight(board: Board, ghosts: Cells, cell: int) -> int:
    """The distance to the first ghost along each line of sight, a byte a direction; 0 for none."""
    packed = 0
    for ghost in ghosts:
        dx = int64(board.xy[ghost, 0]) - int64(board.xy[cell, 0])
        dy = int64(board.xy[ghost, 1]) - int64(board.xy[cell, 1])
        if (dx == 0) != (dy == 0):
            axis, side = (0, int64(board.height)) if dx == 0 else (2, int64(board.width))
            forward = dx + dy + (side if dx + dy < 0 else 0)
            for direction, away in ((axis, side - forward), (axis + 1, forward)):
                known = packed >> 8 * direction & 255
                if away <= board.sight[cell, direction] and (known == 0 or away < known):
                    packed += away - known << 8 * direction
    return packed


@inlined
def pellet_in_sight(board: Board, game: Game, cell: int, direction: int) -> int:
    """The distance to the first pellet in a straight line; 0 for none."""
    for away in range(1, int64(board.sight[cell, direction]) + 1):
        cell = neighbour(board, cell, direction)
        if game.pellets[cell]:
            return away
    return 0


@inlined
def _far_pellet_distance(board: Board, game: Game, cell: int) -> int:
    nearest = 1 << 20
    for pellet in range(int64(board.cells)):
        if game.pellets[pellet]:
            nearest = min(nearest, steps_between(board, cell, pellet, nearest))
    return nearest


@shared
def pellet_distance(board: Board, game: Game, cell: int) -> int:
    """Steps to the nearest pellet. Written bytewise so that it compiles to vector instructions."""
    row, nearest = uint64(cell) * uint64(board.stride), uint8(255)
    for other in range(uint64(board.stride)):
        bare = uint8(game.pellets[other] + uint8(255))
        nearest = min(nearest, uint8(board.distance[row + uint64(other)] | bare))
    return int64(nearest) if nearest < FAR else _far_pellet_distance(board, game, cell)


@inlined
def room(board: Board, game: Game, ghosts: Cells, first: int, horizon: int) -> int:
    """Cells, up to `horizon`, that the player reaches before any ghost by stepping to `first`."""
    if ghost_distance(board, ghosts, first) <= 1:
        return 0
    game.stamp += 1
    stamp = game.stamp
    game.seen[game.player] = game.seen[first] = stamp
    game.queue[0] = first
    head, size, ring_end, steps = 0, 1, 0, 1
    while head < size < horizon:
        if head == ring_end:
            ring_end, steps = size, steps + 1
        cell = game.queue[head & 63]
        head += 1
        for direction in range(4):
            there = neighbour(board, cell, direction)
            if game.seen[there] != stamp:
                game.seen[there] = stamp
                game.queue[size & 63] = there
                size += int64(2 * (ghost_distance(board, ghosts, there) - 1) > steps)
    return min(size, horizon)
