"""What a game counts for the measures. No rule and no move depends on it."""

import numpy as np

from adaptivepac.sim.log import CLOSE, OPENING_STEPS, PRESSING, Results
from adaptivepac.sim.maze import GHOSTS
from adaptivepac.sim.native.jit import inlined, shared
from adaptivepac.sim.position import Position, ghost_moves_by
from adaptivepac.sim.scalars import int64
from adaptivepac.sim.tables import Tables, distance, neighbour

MOST_VISITS = 16383  # of one ghost to one cell; later ones are not counted
_VISITS = np.arange(MOST_VISITS + 2)
_ENTROPY_GAIN = np.diff(_VISITS * np.log(np.maximum(_VISITS, 1))).astype(np.float32)  # of v log v, by v


@inlined
def clear_tallies(position: Position) -> None:
    position.pressed_steps = position.close_choices = position.retreats = 0
    for ghost in range(GHOSTS):
        position.visit_entropy[ghost] = 0


@inlined
def tally_visit(position: Position, ghost: int, earlier_visits: int, is_measured: bool) -> None:
    position.visit_entropy[ghost] += np.float32(is_measured) * _ENTROPY_GAIN[earlier_visits]


@inlined
def tally_choice(tables: Tables, position: Position, ghost: int, ways: int, move: int) -> None:
    cell, player = int64(position.ghosts[ghost]), int64(position.player)
    away = distance(tables, player, cell)
    if away > CLOSE:
        return
    nearer = 0
    for direction in range(4):
        nearer |= int64(distance(tables, player, neighbour(tables, cell, direction)) < away) << direction
    counts = nearer & ways != 0
    position.close_choices += counts
    position.retreats += counts & (distance(tables, player, neighbour(tables, cell, move)) > away)


@inlined
def tally_step(position: Position) -> None:
    position.pressed_steps += (position.nearest <= PRESSING) & (position.step > OPENING_STEPS)


@shared
def write_result(tables: Tables, position: Position, results: Results, row: int) -> None:
    """For V visits, of which v go to a cell, H / log V = 1 - Σ v log v / (V log V)."""
    result, present = results[row], int64(position.ghost_count)
    result["steps"], result["eaten"], result["outcome"] = position.step, position.eaten, position.outcome
    result["pressed_steps"], result["absent"] = position.pressed_steps, GHOSTS - present
    result["close_choices"], result["retreats"] = position.close_choices, position.retreats
    all_moves = int64(position.ghost_clock)
    moves = min(all_moves, ghost_moves_by(position, position.measured_steps))
    scale = 1 / (moves * np.log(moves)) if moves > 1 else 0.0
    for ghost in range(GHOSTS):
        result["entropy"][ghost] = max(1 - position.visit_entropy[ghost] * scale, 0.0) * (ghost < present)
    if position.pooled_entropy and present * all_moves > 1:
        total, pooled = present * all_moves, 0.0
        for cell in range(int64(tables.cells)):
            visits = 0
            for ghost in range(GHOSTS):
                visits += int64(position.trail[cell, ghost])
            pooled += visits * np.log(max(visits, 1))
        for ghost in range(present):
            result["entropy"][ghost] = max(1 - pooled / (total * np.log(total)), 0.0)
