"""A game as an onlooker sees it, step by step. Our own logs and other games' tables both become one."""

from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from adaptivepac.sim.log import GameLog, Moves
from adaptivepac.sim.maze import GHOSTS, STAY, Maze
from adaptivepac.sim.native.jit import compiled
from adaptivepac.sim.position import Position
from adaptivepac.sim.replay import rewound
from adaptivepac.sim.rules import CAUGHT, FLEEING, HUNTING
from adaptivepac.sim.step import repeat_step
from adaptivepac.sim.tables import Tables, tables_of

UNKNOWN = STAY + 1  # the move of a row that was passed over

STEP = np.dtype(
    [("cell", "u2"), ("move", "u1"), ("edible", "u1", GHOSTS), ("ghosts", "u2", GHOSTS)], align=True
)
"""How things stood, and the move that the player then made. A ghost that is out of play is nowhere."""


@dataclass(frozen=True, eq=False)
class Trace:
    maze: Maze
    pellets: NDArray[np.uint8]
    """By cell, at the start."""
    power: tuple[int, ...]
    """The cells of the power pellets, eaten ones included."""
    rows: NDArray[np.void]
    caught: bool

    @property
    def steps(self) -> int:
        return len(self.rows)

    @property
    def arrivals(self) -> NDArray[np.uint16]:
        """The cell to which each move led."""
        moves = np.minimum(self.rows["move"], STAY)
        return np.asarray(tables_of(self.maze).neighbour[self.rows["cell"], moves])

    @property
    def threats(self) -> NDArray[np.uint16]:
        """By step, the cells of the dangerous ghosts; the others are nowhere."""
        return np.where(self.rows["edible"], tables_of(self.maze).cells, self.rows["ghosts"])

    def first(self, steps: int) -> "Trace":
        """The game as it stood after so many steps."""
        return self if steps >= self.steps else replace(self, rows=self.rows[:steps], caught=False)


@compiled
def _watch(tables: Tables, position: Position, moves: Moves, rows: NDArray[np.void]) -> None:
    for step in range(len(rows)):
        row = rows[step]
        row["cell"], row["move"] = position.player, moves[step, 0]
        for ghost in range(GHOSTS):
            mode = position.modes[ghost]
            row["edible"][ghost] = mode == FLEEING
            row["ghosts"][ghost] = position.ghosts[ghost] if mode in (HUNTING, FLEEING) else tables.cells
        repeat_step(tables, position, moves)


_traces: WeakKeyDictionary[GameLog, Trace] = WeakKeyDictionary()


def trace_of(log: GameLog) -> Trace:
    if log not in _traces:
        tables, position, moves = rewound(log)
        pellets, rows = position.pellets[: tables.cells].copy(), np.zeros(log.steps, STEP)
        power = tuple(cell for cell in position.power.tolist() if cell < tables.cells)
        _watch(tables, position, moves, rows)
        _traces[log] = Trace(log.maze, pellets, power, rows, log.outcome == CAUGHT)
    return _traces[log]
