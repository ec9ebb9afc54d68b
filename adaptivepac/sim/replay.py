"""Turns positions and logs into frames and tracks, and checks a log against the rules."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from adaptivepac.sim.arcade import charge
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.levels import check_start
from adaptivepac.sim.log import Doing, Frame, GameLog, Intent, IntentChange, Moves, Prize, check_traps
from adaptivepac.sim.maze import GHOSTS, STAY, Maze
from adaptivepac.sim.native.jit import compiled
from adaptivepac.sim.position import Position, blank_position, remove_eaten
from adaptivepac.sim.rules import NO_LIMIT, Mode, Outcome
from adaptivepac.sim.sight import decoy_cell
from adaptivepac.sim.steering import keyboard
from adaptivepac.sim.step import begin, repeat_step
from adaptivepac.sim.tables import Tables, cell_numbers, places_of, tables_of, to_grid
from adaptivepac.sim.trap import follow_trap
from adaptivepac.sim.trap_log import restore_trap, trap_status

_DOINGS, _MODES = tuple(Doing), tuple(Mode)


def frame_of(maze: Maze, position: Position) -> Frame:
    places, present = places_of(maze), position.ghost_count
    decoy = decoy_cell(tables_of(maze), position) if position.decoy_steps else len(places)
    flown = np.flatnonzero(position.flown).tolist() if 0 < position.flown_step == position.step else []
    power = {nth: cell for nth, cell in enumerate(position.power.tolist()) if position.pellets[cell]}
    return Frame(
        player=places[position.player],
        heading=position.heading,
        move=position.move,
        ghosts=(*(places[cell] for cell in position.ghosts[:present].tolist()), *maze.ghosts[present:]),
        ghost_headings=tuple(position.ghost_headings.tolist()),
        pellets=to_grid(maze, position.pellets.view(np.bool_)),
        step=position.step,
        eaten=position.eaten,
        outcome=Outcome(position.outcome),
        intents=tuple(
            Intent(_DOINGS[doing], places[cell])
            for doing, cell in zip(position.doing.tolist(), position.targets.tolist(), strict=True)
        ),
        modes=tuple(_MODES[mode] for mode in position.modes.tolist()),
        fright=position.fright,
        power_pellets=tuple(places[cell] for cell in power.values()),
        charges=tuple(charge(position, nth) for nth in power),
        prize=Prize(places[position.prize], position.prize_left) if position.prize_left else None,
        trap=trap_status(maze, position),
        decoy=places[decoy] if decoy < len(places) else None,
        level_pellets=position.level_pellets,
        wave=position.wave,
        waves=position.waves,
        flown=tuple(places[cell] for cell in flown),
    )


def rewound(log: GameLog) -> tuple[Tables, Position, Moves]:
    """What `repeat_step` needs, at the start of the logged game. A `begin` would refill the maze."""
    tables, position = tables_of(log.maze), blank_position(log.maze, log.rules, log.start)
    begin(tables, position, 0, 0)
    remove_eaten(log.maze, position, log.start)
    return tables, position, np.require(log.moves, np.uint8, ("C", "W"))


def restore_intent(maze: Maze, position: Position, change: IntentChange) -> None:
    _, ghost, doing, (x, y) = change
    position.doing[ghost], position.targets[ghost] = doing, cell_numbers(maze)[y, x]


def frames(log: GameLog) -> Iterator[Frame]:
    """The start, then one frame for each step."""
    tables, position, moves = rewound(log)
    changes, traps = list(reversed(log.intents)), {trap.step: trap for trap in log.traps}
    yield frame_of(log.maze, position)
    for taken in range(1, log.steps + 1):
        repeat_step(tables, position, moves)
        follow_trap(position)
        if taken in traps:
            restore_trap(log.maze, position, traps[taken])
        while changes and changes[-1].step <= taken:
            restore_intent(log.maze, position, changes.pop())
        if taken == log.steps:
            position.outcome = log.outcome
        yield frame_of(log.maze, position)


def verify(log: GameLog) -> None:
    """Raises ValueError unless the rules allow every move, and the moves lead to the stated ending."""
    check_start(log.maze, log.rules, log.start)
    check_traps(log)
    places = set(places_of(log.maze))
    if not all(change.ghost in range(GHOSTS) and change.target in places for change in log.intents):
        raise ValueError("a ghost makes for a place that is not in the maze")
    arena = Arena(log.maze, keyboard(STAY), replace(log.rules, step_limit=NO_LIMIT), log.start)
    arena.begin(0)
    made = arena.repeat(log.moves)
    ending = Outcome.PLAYING if log.outcome == Outcome.TIMED_OUT else log.outcome
    wrong = np.flatnonzero((made != log.moves[: len(made)]).any(axis=1))
    if len(wrong) or len(made) < log.steps or arena.position.outcome != ending:
        step = wrong[0] + 1 if len(wrong) else len(made)
        raise ValueError(f"its moves do not lead to its stated ending (step {step})")


@compiled
def _track(tables: Tables, position: Position, moves: Moves, cells: NDArray[np.int64]) -> None:
    for taken in range(len(cells)):
        if taken > 0:
            repeat_step(tables, position, moves)
        cells[taken, 0] = position.player
        for ghost in range(GHOSTS):
            cells[taken, 1 + ghost] = position.ghosts[ghost]


def track(log: GameLog) -> NDArray[np.int64]:
    """The player's and the ghosts' cells at the start and after each step. Absent ghosts stay at home."""
    cells = np.empty((log.steps + 1, 1 + GHOSTS), np.int64)
    _track(*rewound(log), cells)
    cells[:, 1 + log.rules.ghosts :] = tables_of(log.maze).ghost_starts[log.rules.ghosts :]
    return cells
