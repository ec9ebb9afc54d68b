"""The one rulebook: the window, the benchmark, replays and imagined games all run `step`."""

from typing import Any

import numpy as np

from adaptivepac.sim.chance import COUNT, NTH, seed_streams
from adaptivepac.sim.jit import compiled, inlined, shared
from adaptivepac.sim.log import Moves
from adaptivepac.sim.maze import GHOSTS, STAY
from adaptivepac.sim.policy import Weights, ask
from adaptivepac.sim.position import MEMORY, Position
from adaptivepac.sim.rules import CAUGHT, CLEARED, PLAYING, TIMED_OUT
from adaptivepac.sim.scalars import int64
from adaptivepac.sim.tables import Tables, neighbour

_MOST_VISITS = 16383


@shared
def begin(tables: Tables, position: Position, seed: int, number: int) -> None:
    """Game `number` of the series `seed`, before its first step."""
    seed_streams(position, seed, number)
    position.step, position.eaten, position.outcome, position.stamp = 0, 0, PLAYING, 0
    position.ghost_clock = 0
    position.player, position.heading, position.move = tables.player_start, STAY, STAY
    for ghost in range(GHOSTS):
        position.ghosts[ghost] = position.past_ghosts[0, ghost] = tables.ghost_starts[ghost]
        position.ghost_headings[ghost] = position.ghost_moves[ghost] = STAY
        position.visit_entropy[ghost] = 0
    for cell in range(int64(tables.stride)):
        position.pellets[cell] = tables.pellets[cell]
    for cell in range(int64(tables.stride)):
        position.seen[cell] = 0
        for ghost in range(GHOSTS):
            position.trail[cell, ghost] = 0


@inlined
def allowed(tables: Tables, position: Position, ghost: int) -> int:
    """The set of directions that a ghost may take: any but back, except in a dead end."""
    return int64(position.allowed[tables.exits[position.ghosts[ghost]], position.ghost_headings[ghost]])


@inlined
def _is_caught(position: Position) -> bool:
    caught = False
    for ghost in range(GHOSTS):
        caught |= position.ghosts[ghost] == position.player
    return caught


@inlined
def _judge(tables: Tables, position: Position) -> None:
    if _is_caught(position):
        position.outcome = CAUGHT
    elif position.eaten == tables.pellet_count:
        position.outcome = CLEARED


@shared
def _move_player(tables: Tables, position: Position, move: int) -> bool:
    """Whether the ghosts move next. Walking into a wall is standing still."""
    cell = neighbour(tables, position.player, move)
    moved = cell != position.player
    position.move = move if moved else STAY
    position.heading = move if moved else position.heading
    position.player = cell
    position.eaten += position.pellets[cell]
    position.pellets[cell] = 0
    position.step += 1
    for ghost in range(GHOSTS):
        position.ghost_moves[ghost] = STAY
    _judge(tables, position)
    return bool(position.outcome == PLAYING and position.step & 1 == 0)


@shared
def _take_forced_moves(tables: Tables, position: Position) -> int:
    """Ghosts with one way to go take it. Returns the set of those with a choice."""
    choosers = 0
    for ghost in range(GHOSTS):
        directions = allowed(tables, position, ghost)
        position.ghost_moves[ghost] = NTH[directions, 0]
        choosers |= int64(COUNT[directions] > 1) << ghost
    return choosers


@shared
def _move_ghosts(tables: Tables, position: Position) -> None:
    measured = np.float32(position.step <= position.measured_steps)
    position.ghost_clock += 1
    for ghost in range(GHOSTS):
        move = position.ghost_moves[ghost]
        cell = neighbour(tables, position.ghosts[ghost], move)
        position.ghosts[ghost] = position.past_ghosts[(int64(position.step) >> 1) & (MEMORY - 1), ghost] = (
            cell
        )
        position.ghost_headings[ghost] = move
        visits = int64(position.trail[cell, ghost])
        position.visit_entropy[ghost] += measured * tables.entropy_gain[visits]
        position.trail[cell, ghost] = min(visits + 1, _MOST_VISITS)
    _judge(tables, position)


@shared
def step(tables: Tables, position: Position, move: int, ghosts: Any, weights: Weights) -> None:
    """The player moves; on every second step all ghosts then choose from one snapshot and move."""
    if _move_player(tables, position, move):
        choosers = _take_forced_moves(tables, position)
        while choosers:
            ghost = int64(NTH[choosers & 15, 0])
            position.ghost_moves[ghost] = ask(ghosts, tables, position, weights, ghost)
            choosers &= choosers - 1
        _move_ghosts(tables, position)
    if position.step >= position.step_limit and position.outcome == PLAYING:
        position.outcome = TIMED_OUT


@shared
def repeat_player(tables: Tables, position: Position, moves: Moves) -> bool:
    """The first half of a recorded step. If it returns True, `repeat_ghosts` finishes the step."""
    return _move_player(tables, position, int64(moves[position.step, 0]))


@shared
def repeat_ghosts(tables: Tables, position: Position, moves: Moves) -> None:
    for ghost in range(GHOSTS):
        position.ghost_moves[ghost] = moves[int64(position.step) - 1, 1 + ghost]
    _move_ghosts(tables, position)


@shared
def repeat_step(tables: Tables, position: Position, moves: Moves) -> None:
    if repeat_player(tables, position, moves):
        repeat_ghosts(tables, position, moves)


@compiled
def allowed_directions(tables: Tables, position: Position, ghost: int) -> int:
    """`allowed`, for callers in Python."""
    return allowed(tables, position, ghost)
