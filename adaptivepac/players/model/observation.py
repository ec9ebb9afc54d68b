"""Reads off a real player's game the quantities by which a modelled player moves."""

import numpy as np
from numpy.typing import NDArray

from adaptivepac.measures.trace import Trace, pose
from adaptivepac.players.model.features import (
    alarms,
    at_a_glance,
    drawn_way,
    is_bold,
    of_power,
    of_trap,
    rest_context,
    surveyed,
)
from adaptivepac.players.model.layout import LAGS, RECALLED, ROOM, SURVEY, USUAL_EXIT, WIDTH
from adaptivepac.players.model.recall import COLUMNS, HEADING, landmarks_of, recalled, situation_of
from adaptivepac.sim.chance import COUNT, NTH
from adaptivepac.sim.context import MAX_ROOM, Context
from adaptivepac.sim.features import ghost_distance, ghosts_in_sight, ghosts_seen, room
from adaptivepac.sim.native.jit import compiled
from adaptivepac.sim.policy import Weights
from adaptivepac.sim.position import Position
from adaptivepac.sim.scalars import int64
from adaptivepac.sim.tables import Tables, neighbour, tables_of

SEEN = np.dtype(
    [
        ("move", "u1"),
        ("exits", "u1"),
        ("heading", "u1"),
        ("rest_context", "u1"),
        ("cell", "u2"),
        ("situation", "i4", COLUMNS - HEADING),
        ("bold", "?"),
        ("drawn_way", "u1"),
        ("alarms", "u1", LAGS),
    ],
    align=True,
)
Seen = NDArray[np.void]
Features = NDArray[np.float32]
"""The axes are lag, step, direction and feature. Room is in cells, so that any horizon can be tried."""


def blank_notes(steps: int) -> tuple[Seen, Features]:
    return np.zeros(steps, SEEN), np.zeros((LAGS, steps, 4, WIDTH), np.float32)


@compiled
def note(
    tables: Tables,
    position: Position,
    context: Context,
    landmarks: Weights,
    lag: int,
    seen: Seen,
    features: Features,
    row: int,
) -> None:
    """Fills a row with what a player with this lag sees before its move, but for the votes of recall."""
    here, decision = int64(position.player), seen[row]
    exits, ghosts = int64(tables.exits[here]), ghosts_seen(position, lag)
    nearest, sightings = ghost_distance(tables, ghosts, here), ghosts_in_sight(tables, ghosts, here)
    decision["exits"], decision["heading"], decision["bold"] = exits, position.heading, is_bold(position)
    decision["cell"], decision["drawn_way"] = here, drawn_way(tables, position)
    for column, number in enumerate(situation_of(tables, position, is_bold(position), landmarks, 0)):
        decision["situation"][column] = number
    decision["rest_context"] = rest_context(tables, position)
    decision["alarms"][lag] = alarms(nearest, sightings)
    for nth in range(int64(COUNT[exits])):
        direction = int64(NTH[exits, nth])
        for feature, value in enumerate(
            at_a_glance(tables, position, ghosts, nearest, sightings, direction)
            + of_power(tables, position, nearest, direction)
            + of_trap(tables, position, direction)
        ):
            features[lag, row, direction, feature] = value
        cell = neighbour(tables, here, direction)
        features[lag, row, direction, ROOM] = room(tables, position, context, ghosts, cell, MAX_ROOM)
        if COUNT[exits] > 2:
            for feature, value in enumerate(surveyed(tables, position, lag, direction)):
                features[lag, row, direction, SURVEY + feature] = value


@compiled
def note_votes(tables: Tables, seen: Seen, features: Features, recall: Weights, recorded: bool) -> None:
    """If these steps are the latest that were `recorded`, each gets the votes of earlier ones only."""
    for step in range(len(seen)):
        cell, exits, held = int64(seen[step]["cell"]), seen[step]["exits"], seen[step]["situation"]
        now = int64(held[0]), int64(held[1]), int64(held[2]), int64(held[3]), int64(held[4]), int64(held[5])
        for nth in range(int64(COUNT[exits])):
            way = int64(NTH[exits, nth])
            votes = recalled(tables, cell, way, now, len(seen) - step if recorded else 0, recall, 0)
            for lag in range(LAGS):
                for kernel, feature in enumerate((RECALLED, RECALLED + 1, RECALLED + 2, USUAL_EXIT)):
                    features[lag, step, way, feature] = votes[kernel]


@compiled
def _observe(
    tables: Tables,
    position: Position,
    context: Context,
    landmarks: Weights,
    rows: NDArray[np.void],
    scenes: NDArray[np.void],
    refills: NDArray[np.uint8],
    seen: Seen,
    features: Features,
) -> None:
    for step in range(len(rows)):
        pose(tables, position, rows, scenes, refills, step)
        row = step + len(seen) - len(rows)
        if row >= 0:
            seen[row]["move"] = rows[step]["move"]
            for lag in range(LAGS):
                note(tables, position, context, landmarks, lag, seen, features, row)


def observe(trace: Trace, most: int) -> tuple[Seen, Features]:
    """The last `most` steps of a game."""
    tables, position = tables_of(trace.maze), trace.stage()
    seen, features = blank_notes(min(trace.steps, most))
    context, landmarks = Context(position), landmarks_of(trace.maze)
    _observe(tables, position, context, landmarks, trace.rows, trace.scenes, trace.refills, seen, features)
    return seen, features
