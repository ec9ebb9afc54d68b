"""Turns positions and logs into frames and tracks."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from adaptivepac.sim.jit import compiled
from adaptivepac.sim.log import Doing, Frame, GameLog, Intent, Moves
from adaptivepac.sim.maze import GHOSTS, Maze
from adaptivepac.sim.position import Position, blank_position
from adaptivepac.sim.rules import Outcome
from adaptivepac.sim.step import begin, repeat_step
from adaptivepac.sim.tables import Tables, places_of, tables_of, to_grid


def frame_of(maze: Maze, position: Position) -> Frame:
    places = places_of(maze)
    return Frame(
        player=places[position.player],
        heading=position.heading,
        move=position.move,
        ghosts=tuple(places[cell] for cell in position.ghosts),
        ghost_headings=tuple(position.ghost_headings.tolist()),
        pellets=to_grid(maze, position.pellets.view(np.bool_)),
        step=position.step,
        eaten=position.eaten,
        outcome=Outcome(position.outcome),
        intents=tuple(
            Intent(Doing(doing), places[cell])
            for doing, cell in zip(position.doing, position.targets, strict=True)
        ),
    )


def rewound(log: GameLog) -> tuple[Tables, Position, Moves]:
    """What `repeat_step` needs, at the start of the logged game."""
    tables, position = tables_of(log.maze), blank_position(log.maze, log.rules)
    begin(tables, position, 0, 0)
    return tables, position, np.require(log.moves, np.uint8, ("C", "W"))


def frames(log: GameLog) -> Iterator[Frame]:
    """The start, then one frame for each step."""
    tables, position, moves = rewound(log)
    yield frame_of(log.maze, position)
    for taken in range(1, log.steps + 1):
        repeat_step(tables, position, moves)
        if taken == log.steps:
            position.outcome = log.outcome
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
