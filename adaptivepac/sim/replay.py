"""Turns game records and logs into frames and tracks."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from adaptivepac.sim.jit import compiled
from adaptivepac.sim.log import Frame, GameLog, Moves
from adaptivepac.sim.maze import GHOSTS, Maze, Place
from adaptivepac.sim.position import Position, blank_position
from adaptivepac.sim.rules import PUBLISHED, Outcome
from adaptivepac.sim.step import begin, repeat_step
from adaptivepac.sim.tables import Tables, tables_of, to_grid


def positions(tables: Tables, cells: NDArray[np.integer]) -> tuple[Place, ...]:
    return tuple((x, y) for x, y in tables["xy"][cells].tolist())


def frame_of(maze: Maze, position: Position) -> Frame:
    player, *ghosts = positions(tables_of(maze), np.append(position["player"], position["ghosts"]))
    return Frame(
        player=player,
        heading=int(position["heading"]),
        move=int(position["move"]),
        ghosts=tuple(ghosts),
        ghost_headings=tuple(position["ghost_headings"].tolist()),
        pellets=to_grid(maze, position["pellets"].view(np.bool_)),
        step=int(position["step"]),
        eaten=int(position["eaten"]),
        outcome=Outcome(int(position["outcome"])),
    )


def rewound(log: GameLog) -> tuple[Tables, Position, Moves]:
    """What `rules.repeat_step` needs, at the start of the logged game."""
    tables, position = tables_of(log.maze), blank_position(log.maze, PUBLISHED)
    begin(tables, position, 0, 0)
    return tables, position, np.require(log.moves, np.uint8, ("C", "W"))


def frames(log: GameLog) -> Iterator[Frame]:
    """The start, then one frame for each step."""
    tables, position, moves = rewound(log)
    yield frame_of(log.maze, position)
    for taken in range(1, log.steps + 1):
        repeat_step(tables, position, moves)
        if taken == log.steps:
            position["outcome"] = log.outcome
        yield frame_of(log.maze, position)


@compiled
def _track(tables: Tables, position: Position, moves: Moves, cells: NDArray[np.int64]) -> None:
    for taken in range(len(cells)):
        if taken > 0:
            repeat_step(tables, position, moves)
        cells[taken, 0] = position.player
        for ghost in range(GHOSTS):
            cells[taken, 1 + ghost] = position.ghosts[ghost]


def track(log: GameLog) -> NDArray[np.int64]:
    """The player's and the ghosts' cell numbers at the start and after each step."""
    cells = np.empty((log.steps + 1, 1 + GHOSTS), np.int64)
    _track(*rewound(log), cells)
    return cells
