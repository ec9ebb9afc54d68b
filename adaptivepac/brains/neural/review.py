"""What the published loop measures in a stretch of play: each ghost's fitness, and the team's Hn."""

import numpy as np
from numpy.typing import NDArray

from adaptivepac.brains.kit import (
    GHOSTS,
    HUNTING,
    STAY,
    GameLog,
    Moves,
    Position,
    Tables,
    compiled,
    inlined,
    offset,
    repeat_step,
    rewound,
)

Floats = NDArray[np.float64]
Cells = NDArray[np.int64]
"""A row of the ghosts' cells for each of their moves."""


@inlined
def note_ghost_moves(tables: Tables, position: Position, cells: Cells, gained: Floats) -> bool:
    """After a step, given the ghosts' `cells` before it. Returns whether they moved.

    It brings `cells` up to date, and adds the distance to the player that each ghost's own move gained.
    """
    moved = False
    for ghost in range(GHOSTS):
        if position.ghost_moves[ghost] != STAY:
            before = offset(tables, cells[ghost], position.player)
            after = offset(tables, position.ghosts[ghost], position.player)
            if position.modes[ghost] == HUNTING:
                gained[ghost] += abs(before[0]) + abs(before[1]) - abs(after[0]) - abs(after[1])
            cells[ghost], moved = position.ghosts[ghost], True
    return moved


@compiled
def review(tables: Tables, position: Position, moves: Moves, first: int, gained: Floats) -> Cells:
    """Replays a game from its start, and notes the ghosts' moves from step `first` on."""
    visited, count = np.empty((len(moves), GHOSTS), np.int64), 0
    for step in range(len(moves)):
        for ghost in range(GHOSTS):
            visited[count, ghost] = position.ghosts[ghost]
        repeat_step(tables, position, moves)
        if step >= first:
            count += note_ghost_moves(tables, position, visited[count], gained)
    return visited[:count]


@compiled
def coverage(visited: Cells, pooled: bool, exponent: float) -> float:
    """Hn of a stretch. `pooled` is the reading with one entropy over all ghosts' visits."""
    if len(visited) < 2:
        return 1.0
    trails = 1 if pooled else GHOSTS
    visits, crowding = np.zeros((trails, visited.max() + 1), np.int64), np.zeros(trails)
    for move in range(len(visited)):
        for ghost in range(GHOSTS):
            visits[ghost % trails, visited[move, ghost]] += 1
    for move in range(len(visited)):
        for ghost in range(GHOSTS):
            crowding[ghost % trails] += np.log(visits[ghost % trails, visited[move, ghost]])
    total, mean = visited.size // trails, 0.0
    for trail in range(trails):
        mean += max(1 - crowding[trail] / (total * np.log(total)), 0.0) ** exponent / trails
    return mean


def fitness_and_coverage(stretches: list[tuple[GameLog, int]], exponent: float) -> tuple[Floats, float]:
    """Each ghost's fitness and the team's Hn over stretches of play, each a game and a first step."""
    gained = np.zeros(GHOSTS)
    visited = [review(*rewound(log), first, gained) for log, first in stretches]
    return gained, coverage(np.concatenate(visited), False, float(exponent))
