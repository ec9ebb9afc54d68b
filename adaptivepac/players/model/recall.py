"""Recall: what this person did when things stood like this before, on each maze.

Every move is kept as a record of its situation: the cell, the last moves, the pellets near and far, and the
ghosts down each way. A record votes for the way that was taken, with the weight exp(-cost), where the
cost is a weighted sum of its differences from the present (kernel regression). Each kernel's votes are
one feature of the model, so the fit decides how far this person repeats themselves.
"""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from adaptivepac.sim.chance import COUNT
from adaptivepac.sim.features import ghosts_seen
from adaptivepac.sim.maze import STAY, Maze
from adaptivepac.sim.native.jit import inlined
from adaptivepac.sim.policy import Weights
from adaptivepac.sim.position import Position
from adaptivepac.sim.scalars import float32, int64
from adaptivepac.sim.tables import Tables, distance, neighbour, tables_of

MOST_RECORDS = 20_000  # on all mazes together; those of the maze played longest ago go first
_KEPT_AT_JUNCTION = 128  # the latest visits to one cell
_KEPT_IN_CORRIDOR = 8

# A record is a row of these. Its age is the number of steps played on its maze since.
MAZE, CELL, WAY, AGE, HEADING, NEAR, MIDDLE, FAR, THREAT, PATH = range(10)
COLUMNS = PATH + 1
Situation = tuple[int, int, int, int, int, int]
"""The columns from HEADING on."""
WHILE_BOLD = 8  # added to the heading while a ghost is edible
NO_DETAILS = 16  # added to the heading of a record of release 0.2.0, which kept no pellets or ghosts

_BITS = 24  # in each of NEAR, MIDDLE, FAR, THREAT and PATH, as a policy's 32-bit weights hold no more
_LANDMARKS = 3 * _BITS
_OLDEST = 2**_BITS - 1
_ROW = COLUMNS - AGE
# By a ghost's distance, one bit for each of six ranges that it is within.
_ALARM_BITS = np.array(
    [(1 << sum(away <= limit for limit in (1, 2, 3, 5, 7, 10))) - 1 for away in range(256)]
)

# The cost of one differing pellet (near, middle, far), of one range of threat that has gone or that is
# new, of each of the last eight moves before the two paths met, and of a thousand steps of age.
_SAME_COSTS = np.array([4.0, 1.5, 0.5, 1.0, 0.6, 0.2, 0.3], np.float32)
_ALIKE_COSTS = np.array([0.3, 0.05, 0.02, 0.6, 0.45, 0.25, 0.1], np.float32)
# A feature is log(1 + votes / doubt), by kernel.
_DOUBTS = np.array([0.1, 0.05, 1.0, 2.0], np.float32)
# Looking up is several times as fast as exp and log.
_DECAY = np.exp(-np.arange(256) / 16).astype(np.float32)
_LOG_OF_SQUARE = np.log1p((np.arange(1024) / 16) ** 2).astype(np.float32)


def maze_key(maze: Maze) -> int:
    return int(maze.hash[:8], 16)


@lru_cache(maxsize=4)
def landmarks_of(maze: Maze) -> Weights:
    """For each cell, the pellets that describe a situation there: the 48 nearest, and 24 spread beyond."""
    tables = tables_of(maze)
    pellets = np.flatnonzero(tables.pellets)
    beyond = np.linspace(2 * _BITS, max(len(pellets), _LANDMARKS) - 1, _BITS).astype(int)
    ranks = np.append(np.arange(2 * _BITS), beyond)
    ranks = ranks[ranks < len(pellets)]
    landmarks = np.full((tables.cells, _LANDMARKS), tables.cells, np.float32)
    for cell in range(tables.cells):
        landmarks[cell, : len(ranks)] = pellets[tables.distance[cell, pellets].argsort(kind="stable")[ranks]]
    return landmarks.ravel()


@dataclass(frozen=True, eq=False)
class Recall:
    records: NDArray[np.uint32] = field(default_factory=lambda: np.zeros((0, COLUMNS), np.uint32))
    """The latest first."""

    @classmethod
    def checked(cls, records: NDArray[Any]) -> "Recall":
        """Raises KeyError for a misshapen array, and ValueError for a value out of range."""
        if records.shape[1:] != (COLUMNS,) or len(records) > MOST_RECORDS or records.dtype.kind not in "iu":
            raise KeyError("recall")
        if records.min(initial=0) < 0 or records[:, CELL:].max(initial=0) > _OLDEST:
            raise ValueError
        if records[:, WAY].max(initial=0) >= STAY:
            raise ValueError
        return cls(records.astype(np.uint32, copy=False))

    def on(self, maze: Maze) -> NDArray[np.uint32]:
        records = self.records
        return np.asarray(
            records[(records[:, MAZE] == maze_key(maze)) & (records[:, CELL] < tables_of(maze).cells)]
        )

    def without(self, maze: Maze) -> "Recall":
        return Recall(self.records[self.records[:, MAZE] != maze_key(maze)])

    def after(self, maze: Maze, steps: NDArray[np.void], kept: NDArray[np.bool_]) -> "Recall":
        """The recall after these further steps, as `observation` notes them. Those `kept` get a record."""
        new, old = np.zeros((len(steps), COLUMNS), np.uint32), self.on(maze)
        new[:, MAZE], new[:, CELL], new[:, WAY] = maze_key(maze), steps["cell"], steps["move"]
        new[:, AGE], new[:, HEADING:] = np.arange(len(steps))[::-1], steps["situation"]
        old[:, AGE] = np.minimum(old[:, AGE] + len(steps), _OLDEST)
        records = np.concatenate([new[kept & (steps["move"] < STAY)][::-1], old])

        by_cell = records[:, CELL].argsort(kind="stable")
        cells = records[by_cell, CELL]
        later_visits = np.arange(len(cells)) - np.searchsorted(cells, cells)
        most = np.where(COUNT[tables_of(maze).exits[cells]] > 2, _KEPT_AT_JUNCTION, _KEPT_IN_CORRIDOR)
        records = records[np.sort(by_cell[later_visits < most])]
        return Recall(np.concatenate([records, self.without(maze).records])[:MOST_RECORDS])

    def table(self, maze: Maze) -> Weights:
        """For compiled code: the landmarks, where the records of each cell and way start, and the records."""
        records = self.on(maze)
        slots = 4 * records[:, CELL] + records[:, WAY]
        order = np.lexsort((records[:, HEADING], slots))  # like headings together, for the branch predictor
        starts = np.searchsorted(slots[order], np.arange(4 * tables_of(maze).cells + 1))
        return np.concatenate([landmarks_of(maze), starts, records[order, AGE:].ravel()], dtype=np.float32)


# What follows reads a `Recall.table` that begins at the index `first` of `table`.


@inlined
def _pellet_bits(position: Position, table: Weights, first: int) -> int:
    bits = 0
    for nth in range(_BITS):
        bits |= int64(position.pellets[uint64(int64(table[uint64(first + nth)]))]) << nth
    return bits


@inlined
def situation_of(tables: Tables, position: Position, bold: bool, table: Weights, first: int) -> Situation:
    here, threat = int64(position.player), 0
    for ghost in ghosts_seen(position, 0):
        away = distance(tables, ghost, here)
        if _ALARM_BITS[away]:
            for way in range(4):
                if distance(tables, ghost, neighbour(tables, here, way)) < away:
                    threat |= int64(_ALARM_BITS[away]) << 6 * way
    landmarks = first + _LANDMARKS * here
    return (
        int64(position.heading) + WHILE_BOLD * int64(bold),
        _pellet_bits(position, table, landmarks),
        _pellet_bits(position, table, landmarks + _BITS),
        _pellet_bits(position, table, landmarks + 2 * _BITS),
        threat,
        int64(position.recent_moves),
    )


@inlined
def _ones(bits: int) -> float:
    """The usual population count, which the compiler turns into one instruction."""
    word = uint64(bits)
    word -= word >> uint64(1) & uint64(0x5555555555555555)
    word = (word & uint64(0x3333333333333333)) + (word >> uint64(2) & uint64(0x3333333333333333))
    word = (word + (word >> uint64(4))) & uint64(0x0F0F0F0F0F0F0F0F)
    return float32(int64((int(word) * 0x0101010101010101) >> 56 & 127))


@inlined
def _vote(differences: tuple[float, ...], costs: Weights) -> float:
    cost = float32(0)
    for nth in range(len(differences)):
        cost += costs[nth] * differences[nth]
    return float32(_DECAY[min(int64(16 * cost), 255)])


@inlined
def _strength(votes: float, kernel: int) -> float:
    return float32(_LOG_OF_SQUARE[min(int64(np.sqrt(votes * (float32(256) / _DOUBTS[kernel]))), 1023)])


@inlined
def recalled(
    tables: Tables, cell: int, way: int, now: Situation, youngest: int, table: Weights, first: int
) -> tuple[float, ...]:
    """The features `layout.RECALLED` of one way, from the records whose age is at least `youngest`."""
    starts = first + _LANDMARKS * int64(tables.cells)
    rows, slot = starts + 4 * int64(tables.cells) + 1 - AGE, starts + 4 * cell + way
    heading, near, middle, far, threat, path = now
    same = alike = this_heading = any_heading = float32(0)
    for record in range(int64(table[slot]), int64(table[slot + 1])):
        row = uint64(rows + _ROW * record)
        age = table[row + uint64(AGE)] - float32(youngest)
        if age < 0:
            continue
        then = int64(table[row + uint64(HEADING)])
        any_heading += float32(1)
        this_heading += float32(then & ~NO_DETAILS == heading)
        if then == heading:
            old_threat = int64(table[row + uint64(THREAT)])
            parted = int64(table[row + uint64(PATH)]) ^ path
            differences = (
                _ones(int64(table[row + uint64(NEAR)]) ^ near),
                _ones(int64(table[row + uint64(MIDDLE)]) ^ middle),
                _ones(int64(table[row + uint64(FAR)]) ^ far),
                _ones(old_threat & ~threat),
                _ones(threat & ~old_threat),
                _ones((parted | -parted) & _OLDEST) * float32(1 / 3),
                age * float32(1 / 1000),
            )
            same += _vote(differences, _SAME_COSTS)
            alike += _vote(differences, _ALIKE_COSTS)
    if any_heading == 0:
        return same, alike, this_heading, any_heading
    return (
        _strength(same, 0),
        _strength(alike, 1),
        _strength(this_heading, 2),
        _strength(any_heading, 3),
    )
