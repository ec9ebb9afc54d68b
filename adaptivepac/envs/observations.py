"""What a policy is shown of a position: a short list of features, or a grid with a plane for each thing."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from adaptivepac.bench.arguments import one_of
from adaptivepac.sim.context import MAX_ROOM, Context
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
from adaptivepac.sim.native.jit import inlined, shared
from adaptivepac.sim.position import Position
from adaptivepac.sim.rules import FLEEING, HUNTING, POWER_PELLETS
from adaptivepac.sim.scalars import int64
from adaptivepac.sim.step import allowed
from adaptivepac.sim.tables import Tables, distance, gain, neighbour, tables_of

Features = NDArray[np.float32]
Planes = NDArray[np.uint8]
Mask = NDArray[np.int8]

PLAYER = GHOSTS
"""In place of a ghost's number."""
PLAYER_ACTIONS, GHOST_ACTIONS = STAY + 1, 4

_PLAYERS_WAY, _GHOSTS_WAY = 10, 7  # features of each direction
_PLAYERS_FEATURES, _GHOSTS_FEATURES = 4 * _PLAYERS_WAY + 5 + 4 * GHOSTS, 4 * _GHOSTS_WAY + 11
_WALLS, _PELLETS, _POWER, _PRIZE, _PLAYER, _PLAYERS_WAKE = range(6)
_HUNTING, _FLEEING, _EATEN, _GHOSTS_WAKE, _LAST_PLANE = range(6, 11)
_HALF_NEAR = 4  # steps


@inlined
def _nearness(steps: int) -> float:
    """1 on the spot, a half at four steps, and next to 0 for what is not there."""
    return _HALF_NEAR / (_HALF_NEAR + steps)


@inlined
def _fright_left(position: Position) -> float:
    return float(position.fright / max(position.fright_steps, 1))


@inlined
def _players_features(tables: Tables, position: Position, context: Context, into: Features) -> None:
    here, ghosts = int64(position.player), threats(tables, position)
    has_pellets = position.eaten < tables.pellet_count
    to_pellet = pellet_distance(tables, position, here) if has_pellets else 0
    for way in range(4):
        there, at = neighbour(tables, here, way), way * _PLAYERS_WAY
        if there == here:
            continue
        onward = pellet_distance(tables, position, there) if has_pellets else 0
        to_ghost = ghost_distance(tables, ghosts, there)
        into[at] = 1
        into[at + 1] = position.heading == way ^ 1
        into[at + 2] = _nearness(onward)
        into[at + 3] = onward < to_pellet
        into[at + 4] = _nearness(to_ghost)
        into[at + 5] = to_ghost <= 1
        into[at + 6] = room(tables, position, context, ghosts, there, MAX_ROOM // 2) / (MAX_ROOM // 2)
        if position.arcade:
            into[at + 7] = _nearness(power_distance(tables, position, there))
            into[at + 8] = _nearness(edible_distance(tables, position, there))
            into[at + 9] = _nearness(distance(tables, there, position.prize))
    at = 4 * _PLAYERS_WAY
    into[at], into[at + 1] = tables.xy[here, 0] / tables.width, tables.xy[here, 1] / tables.height
    into[at + 2] = position.eaten / tables.pellet_count
    into[at + 3], into[at + 4] = position.step & 1, _fright_left(position)
    for ghost in range(GHOSTS):
        at = 4 * _PLAYERS_WAY + 5 + 4 * ghost
        dx, dy = offset(tables, position.ghosts[ghost], here)
        into[at], into[at + 1] = dx / tables.width, dy / tables.height
        into[at + 2], into[at + 3] = position.modes[ghost] == HUNTING, position.modes[ghost] == FLEEING


@inlined
def _ghosts_features(tables: Tables, position: Position, ghost: int, into: Features) -> None:
    here, player = int64(position.ghosts[ghost]), int64(position.player)
    ahead = neighbour(tables, neighbour(tables, player, position.heading), position.heading)
    for way in range(4):
        there, at = neighbour(tables, here, way), way * _GHOSTS_WAY
        if not allowed(tables, position, ghost) >> way & 1:
            continue
        to_mate = 255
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


@inlined
def _mark(tables: Tables, into: Planes, plane: int, cell: int, value: int) -> None:
    if cell < tables.cells:
        into[
            (plane * int64(tables.height) + tables.xy[cell, 1]) * int64(tables.width) + tables.xy[cell, 0]
        ] = value


@inlined
def _planes(tables: Tables, position: Position, who: int, into: Planes) -> None:
    """`into` is flat. A wake is the cell that somebody has just left, which shows their heading."""
    area = int64(tables.width) * int64(tables.height)
    for place in range(area):
        into[_WALLS * area + place] = 1
        into[_LAST_PLANE * area + place] = who == PLAYER and position.step & 1 == 1
    for cell in range(int64(tables.cells)):
        _mark(tables, into, _WALLS, cell, 0)
        _mark(tables, into, _PELLETS, cell, position.pellets[cell])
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
        if ghost == who:
            _mark(tables, into, _LAST_PLANE, cell, 1)


@shared
def observe(
    tables: Tables,
    position: Position,
    context: Context,
    who: int,
    features: Features,
    planes: Planes,
    mask: Mask,
) -> None:
    """Fills the mask, and whichever of the two flat arrays is not empty. It must hold zeros."""
    if len(planes):
        _planes(tables, position, who, planes)
    elif who == PLAYER:
        _players_features(tables, position, context, features)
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

    def __init__(self, kind: str, maze: Maze, of_player: bool) -> None:
        self.is_grid = one_of("observation", kind, ("features", "grid")) == "grid"
        self.actions = PLAYER_ACTIONS if of_player else GHOST_ACTIONS
        self.space: spaces.Box[Any]
        if self.is_grid:
            self.space = spaces.Box(0, 1, (_LAST_PLANE + 1, maze.height, maze.width), np.uint8)
        else:
            self.space = spaces.Box(
                -1, 1, (_PLAYERS_FEATURES if of_player else _GHOSTS_FEATURES,), np.float32
            )
        self._tables, self._size = tables_of(maze), int(np.prod(self.space.shape))
        self._context: Context | None = None

    def blanks(self, *games: int) -> tuple[Features, Planes, Mask]:
        """The last arguments of `observe`, or a row of them for each of so many games."""
        return (
            np.zeros((*games, 0 if self.is_grid else self._size), np.float32),
            np.zeros((*games, self._size if self.is_grid else 0), np.uint8),
            np.zeros((*games, self.actions), np.int8),
        )

    def shaped(self, features: Features, planes: Planes) -> NDArray[Any]:
        return planes.reshape(planes.shape[:-1] + self.space.shape) if self.is_grid else features

    def __call__(self, position: Position, who: int) -> tuple[NDArray[Any], Mask]:
        self._context = self._context or Context(position)
        features, planes, mask = self.blanks()
        observe(self._tables, position, self._context, who, features, planes, mask)
        return self.shaped(features, planes), mask
