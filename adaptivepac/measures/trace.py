"""A game as an onlooker sees it, step by step. Our own logs and other games' tables both become one."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from adaptivepac.sim.log import LONGEST_ROUTE, GameLog, Moves
from adaptivepac.sim.maze import GHOSTS, STAY, Maze
from adaptivepac.sim.native.jit import compiled
from adaptivepac.sim.position import Position, blank_position
from adaptivepac.sim.replay import rewound
from adaptivepac.sim.rules import CAUGHT, FLEEING, HUNTING, PUBLISHED
from adaptivepac.sim.scalars import int64
from adaptivepac.sim.step import begin, place_ghost, repeat_step
from adaptivepac.sim.tables import Tables, tables_of
from adaptivepac.sim.trap import NO_TRAP, STANDING, follow_trap
from adaptivepac.sim.trap_log import restore_trap

UNKNOWN = STAY + 1  # the move of a row that was passed over

STEP = np.dtype(
    [("cell", "u2"), ("move", "u1"), ("edible", "u1", GHOSTS), ("ghosts", "u2", GHOSTS)], align=True
)
"""How things stood, and the move that the player then made. A ghost that is out of play is nowhere."""

SCENE = np.dtype(
    [
        ("trap_step", "u4"),
        ("trap_length", "u1"),  # 0 unless the player is on a drawn route
        ("trap_reached", "u1"),
        ("trap_ghosts", "u1"),
        ("trap_route", "u2", LONGEST_ROUTE),
        ("refill", "i4"),  # 1 + an index into `refills`; 0 if no pellet changed but the one that was eaten
    ],
    align=True,
)
"""What only our own rules add to a step."""


@dataclass(frozen=True, eq=False)
class Trace:
    maze: Maze
    pellets: NDArray[np.uint8]
    """The pellets at the start, by cell."""
    power: tuple[int, ...]
    """The cells of the power pellets, eaten ones included."""
    rows: NDArray[np.void]
    caught: bool
    scenes: NDArray[np.void] = field(default_factory=lambda: np.zeros(0, SCENE))
    """One for each step, or none for another game's table."""
    refills: NDArray[np.uint8] = field(default_factory=lambda: np.zeros((0, 0), np.uint8))
    """The pellets by cell, after each new wave and each pull of the magnet."""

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

    def pellets_at(self, step: int) -> NDArray[np.uint8]:
        """The pellets before a step's move, by cell."""
        since = int(np.flatnonzero(self.scenes["refill"][: step + 1]).max(initial=0))
        pellets = (self.refills[self.scenes["refill"][since] - 1] if since else self.pellets).copy()
        pellets[self.arrivals[since:step]] = 0
        return pellets

    def poses(self) -> Iterator[Position]:
        """One position, set up for each step in turn."""
        tables, position = tables_of(self.maze), self.stage()
        for step in range(self.steps):
            pose(tables, position, self.rows, self.scenes, self.refills, step)
            yield position

    def stage(self) -> Position:
        """A position that is ready for `pose`."""
        tables, position = tables_of(self.maze), blank_position(self.maze, PUBLISHED)
        begin(tables, position, 0, 0)
        position.pellets[: tables.cells], position.power[: len(self.power)] = self.pellets, self.power
        # A wave may have more pellets than the maze's file.
        position.waves, position.wave_end = 1, max(tables.pellet_count, int(self.pellets.sum()))
        position.eaten = position.wave_end - int(self.pellets.sum())
        return position

    def first(self, steps: int) -> "Trace":
        """The game as it stood after so many steps."""
        return self if steps >= self.steps else replace(self, rows=self.rows[:steps], caught=False)


@compiled
def pose(
    tables: Tables,
    position: Position,
    rows: NDArray[np.void],
    scenes: NDArray[np.void],
    refills: NDArray[np.uint8],
    step: int,
) -> None:
    """Brings a position from the step before to this one. No rules apply, as it may be of another game."""
    row = rows[step]
    position.step, position.player = step, row["cell"]
    position.eaten += position.pellets[row["cell"]]
    position.pellets[row["cell"]] = 0
    if step > 0 and rows[step - 1]["move"] <= STAY:
        position.move = rows[step - 1]["move"]
        if position.move != STAY:
            position.heading = position.move
            position.recent_moves = (int64(position.recent_moves) << 3 | int64(position.move) + 1) & 0xFFFFFF
    for ghost in range(GHOSTS):
        mode = FLEEING if row["edible"][ghost] else HUNTING
        place_ghost(tables, position, ghost, int64(row["ghosts"][ghost]), mode)
    if step >= len(scenes):
        return
    scene = scenes[step]
    position.trap, position.trap_step = STANDING if scene["trap_length"] else NO_TRAP, scene["trap_step"]
    position.trap_length, position.trap_reached = scene["trap_length"], scene["trap_reached"]
    position.trap_ghosts = scene["trap_ghosts"]
    for index in range(int64(scene["trap_length"])):
        position.trap_route[index] = scene["trap_route"][index]
    if scene["refill"]:
        left = 0
        for cell in range(int64(tables.cells)):
            position.pellets[cell] = refills[scene["refill"] - 1, cell]
            left += int64(position.pellets[cell])
        position.wave_end = max(int64(tables.pellet_count), left)
        position.eaten = int64(position.wave_end) - left


@compiled
def _watch(
    tables: Tables,
    position: Position,
    moves: Moves,
    rows: NDArray[np.void],
    scenes: NDArray[np.void],
    end: int,
) -> bool:
    """Notes the steps up to `end`. It stops early, and returns True, when pellets fly or a wave is laid."""
    for step in range(int64(position.step), end):
        row, scene, wave = rows[step], scenes[step], position.wave
        row["cell"], row["move"] = position.player, moves[step, 0]
        for ghost in range(GHOSTS):
            mode = position.modes[ghost]
            row["edible"][ghost] = mode == FLEEING
            row["ghosts"][ghost] = position.ghosts[ghost] if mode in (HUNTING, FLEEING) else tables.cells
        if position.trap == STANDING and not position.trap_left:
            scene["trap_step"], scene["trap_ghosts"] = position.trap_step, position.trap_ghosts
            scene["trap_length"], scene["trap_reached"] = position.trap_length, position.trap_reached
            for index in range(int64(position.trap_length)):
                scene["trap_route"][index] = position.trap_route[index]
        repeat_step(tables, position, moves)
        follow_trap(position)
        if position.flown_step == position.step or position.wave != wave:
            return True
    return False


_traces: WeakKeyDictionary[GameLog, Trace] = WeakKeyDictionary()


def trace_of(log: GameLog) -> Trace:
    if log not in _traces:
        tables, position, moves = rewound(log)
        pellets, refills = position.pellets[: tables.cells].copy(), []
        power = tuple(cell for cell in position.power.tolist() if cell < tables.cells)
        rows, scenes = np.zeros(log.steps, STEP), np.zeros(log.steps + 1, SCENE)
        for trap in (*log.traps, None):
            while _watch(tables, position, moves, rows, scenes, trap.step if trap else log.steps):
                refills.append(position.pellets[: tables.cells].copy())
                scenes["refill"][position.step] = len(refills)
            if trap:
                restore_trap(log.maze, position, trap)
        changes = np.array(refills, np.uint8).reshape(-1, tables.cells)
        _traces[log] = Trace(log.maze, pellets, power, rows, log.outcome == CAUGHT, scenes, changes)
    return _traces[log]
