"""The near future as the ghosts picture it, for the overlays."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from adaptivepac.brains.conditions import Setting
from adaptivepac.learning.memory import Mind
from adaptivepac.players.model.evidence import Evidence
from adaptivepac.players.model.player_model import Portrait
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.maze import STAY, Maze, Position
from adaptivepac.sim.policy import Actor
from adaptivepac.sim.position import Game, copy_game
from adaptivepac.sim.replay import frame_of

_STEPS, _FUTURES = 12, 16


@dataclass(frozen=True)
class Foresight:
    ghost_paths: tuple[tuple[Position, ...], ...]
    """Each ghost's cell and its next few, in the most typical imagined future."""
    expected: NDArray[np.float64]
    """By [y, x], the share of imagined futures in which the player soon passes there."""


def _walk(maze: Maze, start: Position, moves: list[int]) -> tuple[Position, ...]:
    path = [start]
    for move in moves:
        if move != STAY:
            path.append(maze.neighbour(path[-1], move) or path[-1])
    return tuple(path)


@lru_cache(maxsize=2)
def _imagined_player(mind: Mind, maze: Maze) -> Actor:
    evidence = Evidence.of(mind.logs) if mind.logs and mind.portrait else None
    return Portrait.from_arrays(mind.portrait).actor(maze, evidence)


def look_ahead(setting: Setting, game: Game, team: Actor, mind: Mind) -> Foresight:
    maze, now = setting.maze, frame_of(setting.maze, game)
    arena = Arena(maze, _imagined_player(mind, maze), setting.rules)
    expected, futures = np.zeros(maze.walls.shape), []
    for future in range(_FUTURES):
        arena.game = copy_game(game)
        arena.game["player_random"] = future << 32
        player_moves, *ghost_moves = arena.advance(team, _STEPS).T.tolist()
        visited = {(y, x) for x, y in _walk(maze, now.player, player_moves)[1:]}
        for cell in visited:
            expected[cell] += 1 / _FUTURES
        futures.append((visited, ghost_moves))
    _, typical = max(futures, key=lambda future: sum(expected[cell] for cell in future[0]))
    paths = tuple(_walk(maze, start, moves) for start, moves in zip(now.ghosts, typical, strict=True))
    return Foresight(paths, expected)
