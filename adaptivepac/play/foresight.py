"""The near future as the ghosts picture it, for the overlays and the prize."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from adaptivepac.brains.conditions import Conditions
from adaptivepac.brains.registry import load_brain
from adaptivepac.learning.memory import TeamMemory, new_memory
from adaptivepac.measures.trace import trace_of
from adaptivepac.players.model.model import Model, open_model
from adaptivepac.players.model.player_model import PlayerModel
from adaptivepac.players.model.recall import CELL
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.maze import STAY, Maze, Place
from adaptivepac.sim.native.block import copy_into
from adaptivepac.sim.policy import Actor
from adaptivepac.sim.position import Position
from adaptivepac.sim.replay import frame_of
from adaptivepac.sim.tables import places_of

_STEPS, _FUTURES = 12, 16
_IMAGINED_GAMES = 8
_AVOIDED_SHARE = 4  # one cell in so many


@dataclass(frozen=True)
class Foresight:
    ghost_paths: tuple[tuple[Place, ...], ...]
    """Each ghost's cell and its next few, in the most typical imagined future."""
    expected: NDArray[np.float64]
    """By [y, x], the share of imagined futures in which the player soon passes there."""


def _walk(maze: Maze, start: Place, moves: list[int]) -> tuple[Place, ...]:
    path = [start]
    for move in moves:
        if move != STAY:
            path.append(maze.neighbour(path[-1], move) or path[-1])
    return tuple(path)


@lru_cache(maxsize=2)
def _imagined_player(memory: TeamMemory, model: Model, maze: Maze) -> Actor:
    return model.actor(memory.player_model, maze)


def look_ahead(conditions: Conditions, position: Position, team: Actor, memory: TeamMemory) -> Foresight:
    maze, now = conditions.maze, frame_of(conditions.maze, position)
    player = _imagined_player(memory, open_model(conditions.model), maze)
    arena, team = Arena(maze, player, conditions.rules), replace(team, model=team.model or player)
    expected, futures = np.zeros(maze.walls.shape), []
    for future in range(_FUTURES):
        copy_into(arena.position, position)
        arena.position.player_random = future << 32
        player_moves, *ghost_moves = arena.advance(team, _STEPS).T.tolist()
        visited = {(y, x) for x, y in _walk(maze, now.player, player_moves)[1:]}
        for cell in visited:
            expected[cell] += 1 / _FUTURES
        futures.append((visited, ghost_moves))
    _, typical = max(futures, key=lambda future: sum(expected[cell] for cell in future[0]))
    paths = tuple(_walk(maze, start, moves) for start, moves in zip(now.ghosts, typical, strict=True))
    return Foresight(paths, expected)


def avoided_places(memory: TeamMemory, maze: Maze) -> list[Place]:
    """The least visited quarter of a maze, most avoided first: by habit, and then in imagined games."""
    model, chasers = PlayerModel.from_arrays(memory.player_model), load_brain("followers")
    real = np.bincount(model.recall.on(maze)[:, CELL], minlength=len(places_of(maze)))
    arena, team = Arena(maze, model.actor(maze)), chasers.team(new_memory(chasers).weights, maze)
    cells = [trace_of(arena.record(team, memory.games, game)).rows["cell"] for game in range(_IMAGINED_GAMES)]
    visits = real + np.bincount(np.concatenate(cells), minlength=len(real)) / _IMAGINED_GAMES
    # Ties are broken by chance, or an unknown player would always seem to avoid the top rows.
    order = np.lexsort((np.random.default_rng(memory.games).random(len(visits)), visits))
    return [places_of(maze)[cell] for cell in order[: -(-len(order) // _AVOIDED_SHARE)]]
