"""Turns game records and logs into frames and tracks."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from adaptivepac.sim.jit import compiled
from adaptivepac.sim.log import Frame, GameLog, Moves
from adaptivepac.sim.maze import GHOSTS, Maze, Position
from adaptivepac.sim.position import Game, blank_game
from adaptivepac.sim.rules import PUBLISHED, Outcome
from adaptivepac.sim.step import begin, repeat_step
from adaptivepac.sim.tables import Board, board_of, to_grid


def positions(board: Board, cells: NDArray[np.integer]) -> tuple[Position, ...]:
    return tuple((x, y) for x, y in board["xy"][cells].tolist())


def frame_of(maze: Maze, game: Game) -> Frame:
    player, *ghosts = positions(board_of(maze), np.append(game["player"], game["ghosts"]))
    return Frame(
        player=player,
        heading=int(game["heading"]),
        move=int(game["move"]),
        ghosts=tuple(ghosts),
        ghost_headings=tuple(game["ghost_headings"].tolist()),
        pellets=to_grid(maze, game["pellets"].view(np.bool_)),
        step=int(game["step"]),
        eaten=int(game["eaten"]),
        outcome=Outcome(int(game["outcome"])),
    )


def rewound(log: GameLog) -> tuple[Board, Game, Moves]:
    """What `rules.repeat_step` needs, at the start of the logged game."""
    board, game = board_of(log.maze), blank_game(log.maze, PUBLISHED)
    begin(board, game, 0, 0)
    return board, game, np.require(log.moves, np.uint8, ("C", "W"))


def frames(log: GameLog) -> Iterator[Frame]:
    """The start, then one frame for each step."""
    board, game, moves = rewound(log)
    yield frame_of(log.maze, game)
    for taken in range(1, log.steps + 1):
        repeat_step(board, game, moves)
        if taken == log.steps:
            game["outcome"] = log.outcome
        yield frame_of(log.maze, game)


@compiled
def _track(board: Board, game: Game, moves: Moves, cells: NDArray[np.int64]) -> None:
    for taken in range(len(cells)):
        if taken > 0:
            repeat_step(board, game, moves)
        cells[taken, 0] = game.player
        for ghost in range(GHOSTS):
            cells[taken, 1 + ghost] = game.ghosts[ghost]


def track(log: GameLog) -> NDArray[np.int64]:
    """The player's and the ghosts' cell numbers at the start and after each step."""
    cells = np.empty((log.steps + 1, 1 + GHOSTS), np.int64)
    _track(*rewound(log), cells)
    return cells
