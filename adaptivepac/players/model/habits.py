"""Which way a player went from each cell, on every maze that they have played lately."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from adaptivepac.players.model.layout import ANY_HEADING, HABIT, HABIT_ROWS, USUAL_EXIT
from adaptivepac.players.model.likelihood import Floats
from adaptivepac.players.model.observation import Features, Seen
from adaptivepac.sim.maze import STAY, Maze
from adaptivepac.sim.native.jit import compiled
from adaptivepac.sim.scalars import int64
from adaptivepac.sim.tables import tables_of

MOST_HABITS = 4000
_SLOT_BITS = 20
_MOST_VISITS = 12  # to one place that are kept in mind, so that new ways can still show
_DOUBT = np.array([1.0] * ANY_HEADING + [2.0])  # visits' worth, by row


def maze_key(maze: Maze) -> int:
    """Small enough that a key with its slot is exact in any reader of JSON."""
    return int(maze.hash[:8], 16)


@dataclass(frozen=True, eq=False)
class Habits:
    keys: NDArray[np.int64] = field(default_factory=lambda: np.zeros(0, np.int64))
    """Each a maze and a slot in its table of counts. The maze played last comes first."""
    counts: NDArray[np.float32] = field(default_factory=lambda: np.zeros(0, np.float32))

    def on(self, maze: Maze) -> Floats:
        """Counts by cell, heading and direction."""
        table = np.zeros((tables_of(maze).cells, HABIT_ROWS, 4))
        slots = self.keys - (maze_key(maze) << _SLOT_BITS)
        local = (slots >= 0) & (slots < table.size)
        table.ravel()[slots[local]] = self.counts[local]
        table[:, ANY_HEADING] = table[:, :ANY_HEADING].sum(1)
        return table

    def shares(self, maze: Maze) -> Floats:
        """The same as shares of the visits, which stay near 0 where there were few."""
        table = self.on(maze)
        return np.asarray(table / (table.sum(-1, keepdims=True) + _DOUBT[:, np.newaxis]))

    def replacing(self, maze: Maze, table: Floats) -> "Habits":
        kept = table * (_MOST_VISITS / np.maximum(table.sum(-1, keepdims=True), _MOST_VISITS))
        kept[:, ANY_HEADING] = 0
        slots, elsewhere = np.flatnonzero(kept > 0.1), self.keys >> _SLOT_BITS != maze_key(maze)
        keys = np.concatenate([(maze_key(maze) << _SLOT_BITS) + slots, self.keys[elsewhere]])
        counts = np.concatenate([kept.ravel()[slots], self.counts[elsewhere]], dtype=np.float32)
        return Habits(keys[:MOST_HABITS], counts[:MOST_HABITS])


@compiled
def count_habits(seen: Seen, features: Features, weight: Floats, counts: Floats) -> None:
    """Adds the moves to the flat table `counts`. A step's features get the habits of earlier steps only."""
    for step in range(len(seen)):
        decision = seen[step]
        for feature, row in ((HABIT, int64(decision["heading"])), (USUAL_EXIT, ANY_HEADING)):
            slot = decision["habit_slot"] + 4 * (row - int64(decision["heading"]))
            visits = counts[slot] + counts[slot + 1] + counts[slot + 2] + counts[slot + 3] + _DOUBT[row]
            for direction in range(4):
                for lag in range(len(features)):
                    features[lag, step, direction, feature] = counts[slot + direction] / visits
            if decision["move"] < STAY and weight[step] > 0:
                counts[slot + decision["move"]] += 1
