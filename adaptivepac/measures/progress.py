"""How far a game got, from 0 to 1. Hazards of capture are counted along this, and not along the clock.

So a game that the player survives always counts as one whole game, however slowly they eat.
"""

import numpy as np
from numpy.typing import NDArray

from adaptivepac.measures.earnest import earnest_steps
from adaptivepac.sim.log import GameLog, Moves
from adaptivepac.sim.maze import Maze
from adaptivepac.sim.native.jit import compiled
from adaptivepac.sim.position import Position
from adaptivepac.sim.replay import rewound
from adaptivepac.sim.rules import CAUGHT, Rules
from adaptivepac.sim.step import repeat_step
from adaptivepac.sim.tables import Tables

Floats = NDArray[np.float64]


def progress(eaten: NDArray[np.integer], steps: NDArray[np.integer], maze: Maze, rules: Rules) -> Floats:
    """Returns the share of the pellets or of the step limit that is used up, whichever is larger."""
    return np.asarray(np.maximum(eaten / rules.pellets(maze), steps / rules.limit(maze)), float)


@compiled
def _count_eaten(tables: Tables, position: Position, moves: Moves, eaten: NDArray[np.int64]) -> None:
    for step in range(len(eaten)):
        if step:
            repeat_step(tables, position, moves)
        eaten[step] = position.eaten


def earnest_progress(log: GameLog) -> tuple[Floats, bool]:
    """Returns the progress at the start and after each earnest step, and whether they ended in a death."""
    steps = earnest_steps(log)
    eaten = np.zeros(steps + 1, np.int64)
    _count_eaten(*rewound(log), eaten)
    died = log.outcome == CAUGHT and steps == log.steps
    return progress(eaten, np.arange(steps + 1), log.maze, log.rules), died
