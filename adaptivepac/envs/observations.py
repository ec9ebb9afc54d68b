"""What a policy is shown of a position: a short list of features, or a grid with a plane for each thing."""

from math import prod
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy import uint64
from numpy.typing import NDArray

from adaptivepac.bench.arguments import one_of, whole
from adaptivepac.envs.room import ROOM, Crowding, crowded_ways, crowding_of
from adaptivepac.sim.chance import NTH
from adaptivepac.sim.context import Context
from adaptivepac.sim.features import (
    edible_distance,
    ghost_distance,
    offset,
    pellet_distance,
    power_distance,
    published_senses,
    room,
    threats,
)
from adaptivepac.sim.maze import GHOSTS, STAY, Maze
from adaptivepac.sim.native.jit import called, inlined, shared
from adaptivepac.sim.position import Position, ghost_moves_by
from adaptivepac.sim.rules import FLEEING, HUNTING, POWER_PELLETS
from adaptivepac.sim.scalars import float32, int64
from adaptivepac.sim.step import allowed
from adaptivepac.sim.tables import OUT_OF_REACH, Tables, distance, gain, neighbour, tables_of
from adaptivepac.sim.trap import SPRUNG, STANDING

Features = NDArray[np.float32]
Planes = NDArray[np.uint8]
Mask = NDArray[np.int8]

PLAYER = GHOSTS  # in place of a ghost's number
PLAYER_ACTIONS = STAY + 1
GHOST_ACTIONS = 4
LAST_VERSION = 1  # of the environments; a later one only appends to the observations

_PLAYERS_WAY = 10  # features of each direction
_GHOSTS_WAY = 7
_PLAYERS_FEATURES = (61, 74)  # by version
_GHOSTS_FEATURES = (39, 40)
_PLAYERS_PLANES = (11, 13)
_GHOSTS_PLANES = (11, 12)
_WALLS, _PELLETS, _POWER, _PRIZE, _PLAYER, _PLAYERS_WAKE = range(6)
_HUNTING, _FLEEING, _EATEN, _GHOSTS_WAKE = range(6, 10)
_GHOSTS_MOVE, _ROUTE, _IN_TRAP = range(10, 13)  # the player's last planes
_OWN_CELL, _SEES_PLAYER = range(10, 12)  # a ghost's last planes
_HALF_NEAR = 4  # steps


@inlined
def _nearness(steps: int) -> float:
    """Returns 1 on the spot, a half at four steps, and next to 0 for what is not there."""
    return float32(_HALF_NEAR) / float32(_HALF_NEAR + steps)


@inlined
def _fright_left(position: Position) -> float:
    return float(position.fright / max(position.fright_steps, 1))


@inlined
def _ghosts_move_next(position: Position) -> bool:
    return ghost_moves_by(position, int64(position.step) + 1) > ghost_moves_by(position, position.step)


@called
def _players_features(
    tables: Tables, position: Position, context: Context, crowding: Crowding, into: Features
) -> None:
    here, ghosts = int64(position.player), threats(tables, position)
    has_pellets = position.eaten < position.level_pellets
    to_pellet = pellet_distance(tables, position, here) if has_pellets else 0
    crowded, exits = crowded_ways(tables, position, context, crowding, ghosts), int64(tables.exits[here])
    while exits:
        way, exits = int64(NTH[exits & 15, 0]) & 3, exits & (exits - 1)
        there, at = neighbour(tables, here, way), way * _PLAYERS_WAY
        onward = pellet_distance(tables, position, there) if has_pellets else 0
        to_ghost = ghost_distance(tables, ghosts, there)
        into[at] = 1
        into[at + 1] = position.heading == way ^ 1
        into[at + 2] = _nearness(onward)
        into[at + 3] = onward < to_pellet
        into[at + 4] = _nearness(to_ghost)
        into[at + 5] = to_ghost <= 1
        into[at + 6] = (
            room(tables, position, context, ghosts, there, ROOM) / ROOM if crowded >> way & 1 else 1
        )
        if position.arcade:
            into[at + 7] = _nearness(power_distance(tables, position, there))
            into[at + 8] = _nearness(edible_distance(tables, position, there))
            into[at + 9] = _nearness(distance(tables, there, position.prize))
    at, per_column, per_row = 4 * _PLAYERS_WAY, 1 / tables.width, 1 / tables.height
    into[at], into[at + 1] = tables.xy[here, 0] * per_column, tables.xy[here, 1] * per_row
    into[at + 2] = position.eaten / position.level_pellets
    into[at + 3], into[at + 4] = _ghosts_move_next(position), _fright_left(position)
    for ghost in range(position.ghost_count):
        at = 4 * _PLAYERS_WAY + 5 + 4 * ghost
        dx, dy = offset(tables, position.ghosts[ghost], here)
        into[at], into[at + 1] = dx * per_column, dy * per_row
        into[at + 2], into[at + 3] = position.modes[ghost] == HUNTING, position.modes[ghost] == FLEEING
    if len(into) > _PLAYERS_FEATURES[0]:
        _traps_and_waves(tables, position, into)


@called
def _traps_and_waves(tables: Tables, position: Position, into: Features) -> None:
    """Adds what version 1 shows, all of which is on the screen too."""
    at = _PLAYERS_FEATURES[0]
    if position.trap == STANDING or position.trap == SPRUNG:
        is_on_route = (
            position.trap == STANDING and position.player == position.trap_route[position.trap_reached]
        )
        for way in range(4 if is_on_route else 0):
            onward = position.trap_route[int64(position.trap_reached) + 1]
            into[at + way] = neighbour(tables, position.player, way) == onward
        into[at + 4], into[at + 5] = position.trap == STANDING, position.trap == SPRUNG
        jaws = position.trap_route[int64(position.trap_length) - 1]
        into[at + 6] = _nearness(distance(tables, position.player, jaws))
        for ghost in range(GHOSTS):
            into[at + 7 + ghost] = position.trap_ghosts >> ghost & 1
    if position.waves:
        half = position.wave & 1
        into[at + 11] = (int64(position.wave_end) - int64(position.eaten)) / max(tables.half_sizes[half], 1)
        into[at + 12] = half


@called
def _ghosts_features(tables: Tables, position: Position, ghost: int, into: Features) -> None:
    here, player = int64(position.ghosts[ghost]), int64(position.player)
    ahead = neighbour(tables, neighbour(tables, player, position.heading), position.heading)
    for way in range(4):
        there, at = neighbour(tables, here, way), way * _GHOSTS_WAY
        if not allowed(tables, position, ghost) >> way & 1:
            continue
        to_mate = OUT_OF_REACH
        for mate in range(1, GHOSTS):
            to_mate = min(to_mate, distance(tables, there, position.ghosts[(ghost + mate) % GHOSTS]))
        into[at] = 1
        into[at + 1] = gain(tables, player, here, there)
        into[at + 2] = gain(tables, ahead, here, there)
        into[at + 3] = _nearness(distance(tables, there, player))
        into[at + 4] = _nearness(to_mate)
        into[at + 5] = position.pellets[there]
        into[at + 6] = position.trail[there, ghost] > 0
    at = 4 * _GHOSTS_WAY
    player_dx, player_dy, ghost_dx, ghost_dy = published_senses(tables, position, ghost)
    into[at], into[at + 1] = player_dx / tables.width, player_dy / tables.height
    into[at + 2], into[at + 3] = ghost_dx / tables.width, ghost_dy / tables.height
    for way in range(4):
        into[at + 4 + way] = position.heading == way
    into[at + 8], into[at + 9] = position.modes[ghost] == HUNTING, _fright_left(position)
    into[at + 10] = _nearness(power_distance(tables, position, player)) if position.arcade else 0.0
    if len(into) > _GHOSTS_FEATURES[0]:
        into[at + 11] = not position.blind


@inlined
def _mark(tables: Tables, into: Planes, plane: int, cell: int, value: int) -> None:
    if cell < tables.cells:
        row = plane * int64(tables.height) + tables.xy[uint64(cell), 1]
        into[uint64(row * int64(tables.width) + tables.xy[uint64(cell), 0])] = value


@inlined
def _fill(tables: Tables, into: Planes, plane: int) -> None:
    area = uint64(tables.width) * uint64(tables.height)
    for place in range(area):
        into[uint64(plane) * area + uint64(place)] = 1


@called
def _planes(tables: Tables, position: Position, walls: Planes, who: int, into: Planes) -> None:
    """Fills a flat array. A wake is the cell that somebody has just left, which shows their heading."""
    for place in range(uint64(len(walls))):
        into[uint64(place)] = walls[uint64(place)]
    # A write of a byte might change anything, so the compiler would read these again for each cell.
    xy, pellets, width = tables.xy, position.pellets, uint64(tables.width)
    plane = into[_PELLETS * len(walls) :]
    for cell in range(uint64(tables.cells)):
        plane[xy[uint64(cell), 1] * width + xy[uint64(cell), 0]] = pellets[uint64(cell)]
    for nth in range(POWER_PELLETS):
        _mark(tables, into, _POWER, position.power[nth], position.pellets[position.power[nth]])
    _mark(tables, into, _PRIZE, position.prize, 1)
    _mark(tables, into, _PLAYER, position.player, 1)
    if position.heading != STAY:
        _mark(tables, into, _PLAYERS_WAKE, neighbour(tables, position.player, position.heading ^ 1), 1)
    for ghost in range(GHOSTS):
        cell, mode, heading = position.ghosts[ghost], position.modes[ghost], position.ghost_headings[ghost]
        _mark(tables, into, _HUNTING if mode == HUNTING else _FLEEING if mode == FLEEING else _EATEN, cell, 1)
        if heading != STAY:
            _mark(tables, into, _GHOSTS_WAKE, neighbour(tables, cell, heading ^ 1), 1)
    is_version_1 = len(into) > _PLAYERS_PLANES[0] * len(walls)
    if who != PLAYER:
        _mark(tables, into, _OWN_CELL, position.ghosts[who], 1)
        if is_version_1 and not position.blind:
            _fill(tables, into, _SEES_PLAYER)
        return
    if _ghosts_move_next(position):
        _fill(tables, into, _GHOSTS_MOVE)
    if is_version_1 and (position.trap == STANDING or position.trap == SPRUNG):
        for nth in range(position.trap_reached, position.trap_length):
            _mark(tables, into, _ROUTE, position.trap_route[nth], 1)
        for ghost in range(GHOSTS):
            if position.trap_ghosts >> ghost & 1:
                _mark(tables, into, _IN_TRAP, position.ghosts[ghost], 1)


@shared
def observe(
    tables: Tables,
    position: Position,
    context: Context,
    crowding: Crowding,
    walls: Planes,
    who: int,
    features: Features,
    planes: Planes,
    mask: Mask,
) -> None:
    """Fills the mask, and whichever of the two flat arrays is not empty. It must hold zeros."""
    if len(planes):
        _planes(tables, position, walls, who, planes)
    elif who == PLAYER:
        _players_features(tables, position, context, crowding, features)
    else:
        _ghosts_features(tables, position, who, features)
    if who == PLAYER:
        actions = int64(tables.exits[position.player]) | 1 << STAY
    else:
        # The rules move a ghost that is not hunting, so any action will do for it.
        actions = allowed(tables, position, who) if position.modes[who] == HUNTING else 15
    for action in range(len(mask)):
        mask[action] = actions >> action & 1


class Observer:
    """Makes one kind of observation on one maze, for the player or else for the ghosts."""

    def __init__(self, kind: str, version: int, maze: Maze, of_player: bool) -> None:
        self._arguments, self._maze = (kind, version, maze, of_player), maze
        version = whole("version", version, 0, LAST_VERSION)
        self._is_grid = one_of("observation", kind, ("features", "grid")) == "grid"
        self._actions = PLAYER_ACTIONS if of_player else GHOST_ACTIONS
        self.space: spaces.Box[Any]
        if self._is_grid:
            planes = (_PLAYERS_PLANES if of_player else _GHOSTS_PLANES)[version]
            self.space = spaces.Box(0, 1, (planes, maze.height, maze.width), np.uint8)
        else:
            features = (_PLAYERS_FEATURES if of_player else _GHOSTS_FEATURES)[version]
            self.space = spaces.Box(-1, 1, (features,), np.float32)
        size = prod(self.space.shape)
        self._feature_count, self._place_count = (0, size) if self._is_grid else (size, 0)
        self._tables, self._walls = tables_of(maze), (~maze.reachable).astype(np.uint8).ravel()
        self._context: Context | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return Observer, self._arguments

    def helps(self, position: Position) -> tuple[Context, Crowding, Planes]:
        """Returns the arguments of `observe` that follow the position."""
        self._context = self._context or Context(position)
        return self._context, crowding_of(self._maze, position.pace), self._walls

    def blanks(self, *games: int) -> tuple[Features, Planes, Mask]:
        """Returns the last arguments of `observe`, or a row of them for each of so many games."""
        return (
            np.zeros((*games, self._feature_count), np.float32),
            np.zeros((*games, self._place_count), np.uint8),
            np.zeros((*games, self._actions), np.int8),
        )

    def shaped(self, features: Features, planes: Planes) -> NDArray[Any]:
        return planes.reshape(planes.shape[:-1] + self.space.shape) if self._is_grid else features

    def __call__(self, position: Position, who: int) -> tuple[NDArray[Any], Mask]:
        features, planes, mask = self.blanks()
        observe(self._tables, position, *self.helps(position), who, features, planes, mask)
        return self.shaped(features, planes), mask
