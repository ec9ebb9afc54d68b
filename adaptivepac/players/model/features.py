"""What a modelled player notices about each way on, in the order of `layout.FEATURES`."""

import numpy as np
from numpy import uint8, uint16, uint64

from adaptivepac.players.model.layout import AT_JUNCTION, BOLD, LEEWAYS
from adaptivepac.sim.chance import COUNT, NTH
from adaptivepac.sim.features import (
    Cells,
    edible_distance,
    ghost_distance,
    ghosts_seen,
    nearest_power_pellet,
    pellet_distance,
    pellet_in_sight,
)
from adaptivepac.sim.maze import DOWN, GHOSTS, LEFT, RIGHT, STAY, UP
from adaptivepac.sim.native.jit import inlined
from adaptivepac.sim.position import Position
from adaptivepac.sim.rules import FLEEING
from adaptivepac.sim.scalars import float32, int64
from adaptivepac.sim.tables import Tables, distance, neighbour
from adaptivepac.sim.trap import STANDING

RIGHT_OF = np.array([RIGHT, LEFT, UP, DOWN, 6], np.uint8)  # by heading; nothing is to the right of STAY

_LOG = np.log(np.maximum(np.arange(256), 0.3)).astype(float32)
_NEARNESS = (4 / (4 + np.arange(256))).astype(float32)  # by distance
_BAND = np.searchsorted(LEEWAYS, np.arange(512), "right").astype(np.uint8) - 1  # by leeway
_BANDS = len(LEEWAYS)
_PELLET_REACH = 12  # cells; a nearer pellet draws the player by the square of what it falls short of this
_LONGEST_CORRIDOR = 24
REACTION_STEPS = 2  # before anybody can answer a trap that has just been drawn
_READING_STEPS = 6  # after which even a slow reader has seen it


@inlined
def alarms(nearest: int, sightings: int) -> int:
    """A bit for each thing that may alarm a player."""
    return int64(sightings != 0) | int64(nearest <= 3) << 1 | int64(nearest <= 6) << 2


@inlined
def is_bold(position: Position) -> bool:
    bold = False
    for ghost in range(GHOSTS):
        bold |= position.modes[ghost] == FLEEING
    return bold


@inlined
def mood_of(exits: int, alarmed: int, bold: bool) -> int:
    return BOLD if bold else alarmed + AT_JUNCTION * int64(COUNT[exits] > 2)


@inlined
def rest_context(tables: Tables, position: Position) -> int:
    exits = int64(tables.exits[position.player])
    nearest = ghost_distance(tables, ghosts_seen(position, 0), position.player)
    leeway = max(2 * nearest - 1 - (int64(position.step) & 1), 0)  # ghosts move at every second step
    blocked = 1 - (exits >> int64(position.heading) & 1)
    situation = int64(position.move == STAY) << 2 | blocked << 1 | int64(COUNT[exits] > 2)
    return situation * _BANDS + int64(_BAND[leeway])


@inlined
def _axis_and_sense(direction: int) -> tuple[int, int]:
    return 1 - (direction >> 1), 2 * (direction & 1) - 1


@inlined
def _gained(before: int, after: int) -> float:
    return float32(max(min(before - after, 1), -1))


@inlined
def at_a_glance(
    tables: Tables, position: Position, ghosts: Cells, nearest: int, sightings: int, direction: int
) -> tuple[float, ...]:
    here, heading = int64(position.player), int64(position.heading)
    cell = neighbour(tables, here, direction)
    away = ghost_distance(tables, ghosts, cell)
    pellet = pellet_in_sight(tables, position, here, direction)
    sighted = sightings >> 8 * direction & 255
    axis, sense = _axis_and_sense(direction)
    side = int64(tables.height if axis else tables.width)
    right_hand = int64(RIGHT_OF[heading])
    return (
        float32(pellet == 1),
        -float32(max(pellet - 1, 0) if 0 < pellet <= 2 else pellet_distance(tables, position, cell)),
        float32(pellet > 0),
        -_LOG[max(pellet, 1)],
        float32(direction == heading),
        float32(direction == heading ^ 1),
        float32(int64(direction == right_hand) - int64(direction == right_hand ^ 1)),
        float32(away == 0),
        float32(away == 1),
        float32(1 < away <= 3),
        _gained(away, nearest) * _NEARNESS[nearest],
        float32(sighted > 0),
        float32(sighted > 0) * (_LOG[max(sighted - 1, 0)] - _LOG[8]),
        float32(axis),
        float32(axis * sense),
        float32((1 - axis) * sense),
        float32(sense * (2 * int64(tables.xy[here, axis]) + 1 - side)) / float32(side),
    )


@inlined
def of_power(tables: Tables, position: Position, nearest: int, direction: int) -> tuple[float, ...]:
    """All 0 where there are no power pellets and no edible ghosts."""
    here = int64(position.player)
    cell, power = neighbour(tables, here, direction), nearest_power_pellet(tables, position, here)
    to_power, to_prey = distance(tables, power, here), edible_distance(tables, position, here)
    power_near = _gained(to_power, distance(tables, power, cell)) * _NEARNESS[to_power]
    chase = _gained(to_prey, edible_distance(tables, position, cell))
    return power_near, float32(2) * power_near * _NEARNESS[nearest], chase, chase * _NEARNESS[to_prey]


@inlined
def drawn_way(tables: Tables, position: Position) -> int:
    """The way on along a drawn route that the player is on, and has had time to see; otherwise STAY."""
    age = int64(position.step) - int64(position.trap_step)
    if position.trap == STANDING and not position.trap_left and age >= REACTION_STEPS:
        for way in range(4):
            if neighbour(tables, position.player, way) == position.trap_route[position.trap_reached + 1]:
                return way
    return STAY


@inlined
def of_trap(tables: Tables, position: Position, direction: int) -> tuple[float, ...]:
    """All 0 unless there is a `drawn_way`."""
    onward, heading = drawn_way(tables, position), int64(position.heading)
    keeps, leaves = direction == onward, direction != onward and onward != STAY
    is_last_fork, right_hand = keeps, int64(RIGHT_OF[heading])
    for index in range(int64(position.trap_reached) + 1, int64(position.trap_length) - 1 if keeps else 0):
        is_last_fork &= COUNT[tables.exits[position.trap_route[index]]] < 3
    return (
        float32(keeps),
        float32(keeps and int64(position.step) - int64(position.trap_step) >= _READING_STEPS),
        float32(is_last_fork),
        float32(leaves and direction == heading ^ 1),
        float32(leaves and direction == heading),
        float32(leaves) * float32(int64(direction == right_hand) - int64(direction == right_hand ^ 1)),
    )


@inlined
def _pull_on_the_eye(tables: Tables, here: int, target: int, direction: int) -> tuple[float, float]:
    """How squarely a target lies that way when walls are ignored, from -1 to 1, and how near it looks."""
    axis, sense = _axis_and_sense(direction)
    along = sense * (int64(tables.xy[target, axis]) - int64(tables.xy[here, axis]))
    across = int64(tables.xy[target, 1 - axis]) - int64(tables.xy[here, 1 - axis])
    nearness = float32(target < tables.cells) / float32(1 + abs(along) + abs(across))
    return float32(along) * nearness, nearness


@inlined
def _ground_that_way(tables: Tables, position: Position, ghosts: Cells, cell: int) -> tuple[float, ...]:
    """Counts the cells to which this step leads nearer. Bytewise, so that it compiles to vectors."""
    here, there, far = uint64(position.player), uint64(cell), tables.distance
    first, second, third, fourth = uint64(ghosts[0]), uint64(ghosts[1]), uint64(ghosts[2]), uint64(ghosts[3])
    close = pellets = safe = territory = 0
    for start in range(0, int64(tables.stride), 128):
        pull, pellet_count, safe_count, own_count = uint16(0), uint8(0), uint8(0), uint8(0)
        for offset in range(128):
            other = uint64(start + offset)
            steps = far[here, other]
            theirs = min(
                min(far[first, other], far[second, other]), min(far[third, other], far[fourth, other])
            )
            that_way = uint8(far[there, other] < steps)
            pellet, own = uint8(that_way & position.pellets[other]), uint8(that_way & uint8(steps < theirs))
            nearness = uint16(uint8(uint8(_PELLET_REACH) - min(steps, uint8(_PELLET_REACH))) * pellet)
            pull = uint16(pull + uint16(nearness * nearness))
            pellet_count, own_count = uint8(pellet_count + pellet), uint8(own_count + own)
            safe_count = uint8(safe_count + uint8(pellet & own))
        close, pellets = close + int64(pull), pellets + int64(pellet_count)
        safe, territory = safe + int64(safe_count), territory + int64(own_count)
    laid = int64(position.wave_end) if position.waves else int64(tables.pellet_count)
    return (
        np.log(float32(1) + float32(close) * float32(1 / 4)) * float32(1 / 3),
        float32(pellets) / float32(max(laid - int64(position.eaten), 1)),
        _LOG[min(1 + safe, 255)] * float32(1 / 3),
        _LOG[min(1 + territory, 255)] * float32(1 / 4),
    )


@inlined
def _ghosts_that_way(
    tables: Tables, position: Position, ghosts: Cells, earlier: Cells, direction: int
) -> tuple[float, ...]:
    here = int64(position.player)
    cell = neighbour(tables, here, direction)
    that_way = coming = by_eye = float32(0)
    for ghost in range(GHOSTS):
        away = distance(tables, here, ghosts[ghost])
        felt = _NEARNESS[away] * float32(distance(tables, cell, ghosts[ghost]) < away)
        that_way += felt
        coming = max(coming, felt * float32(away < distance(tables, here, earlier[ghost])))
        squarely, nearness = _pull_on_the_eye(tables, here, ghosts[ghost], direction)
        by_eye += float32(4) * squarely * nearness
    return that_way, coming, by_eye


@inlined
def _down_the_corridor(
    tables: Tables, position: Position, ghosts: Cells, direction: int
) -> tuple[float, ...]:
    """What lies between here and the next junction that way, and where the nearest power pellet is."""
    here = int64(position.player)
    first, power = neighbour(tables, here, direction), nearest_power_pellet(tables, position, here)
    cell, heading, length, pellets, haunted, powered = first, direction, 1, 0, False, False
    while True:
        pellets += int64(position.pellets[cell])
        haunted |= (cell == ghosts[0]) | (cell == ghosts[1]) | (cell == ghosts[2]) | (cell == ghosts[3])
        powered |= cell == power
        onward = int64(tables.exits[cell]) & ~(1 << (heading ^ 1))
        if COUNT[onward] != 1 or length == _LONGEST_CORRIDOR:
            break
        heading = int64(NTH[onward, 0])
        cell, length = neighbour(tables, cell, heading), length + 1
    return (
        _LOG[length] * float32(1 / 2),
        float32(pellets) / float32(length),
        float32(haunted),
        float32(ghost_distance(tables, ghosts, cell) <= length),
        float32(powered),
        _gained(distance(tables, power, here), distance(tables, power, first)),
        _pull_on_the_eye(tables, here, power, direction)[0],
    )


@inlined
def surveyed(tables: Tables, position: Position, lag: int, direction: int) -> tuple[float, ...]:
    ghosts, earlier = ghosts_seen(position, lag), ghosts_seen(position, lag + 2)
    return (
        _ground_that_way(tables, position, ghosts, neighbour(tables, position.player, direction))
        + _ghosts_that_way(tables, position, ghosts, earlier, direction)
        + _down_the_corridor(tables, position, ghosts, direction)
    )
