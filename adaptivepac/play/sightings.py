"""All the steps of some games as one table, in which habits can be counted."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from adaptivepac.measures.trace import Trace
from adaptivepac.players.model.forecaster import Forecaster
from adaptivepac.players.model.player_model import PlayerModel
from adaptivepac.players.model.recall import Recall
from adaptivepac.sim.chance import COUNT
from adaptivepac.sim.maze import STAY
from adaptivepac.sim.tables import tables_of

_LINGERING_WINDOW, _LINGERING_REACH, _LINGERING_STEPS = 12, 2, 8

SIGHTING = np.dtype(
    [
        ("game", "i4"),
        ("cell", "i4"),
        ("move", "u1"),
        ("heading", "u1"),  # the last real move before this step; STAY before the first
        ("exits", "u1"),
        ("junction", "?"),
        ("paused", "i4"),  # steps without a move, just before this one
        ("nearest", "u1"),  # steps to the nearest dangerous ghost
        ("away", "u1"),  # the set of ways that lead farther from it
        ("eats", "?"),
        ("eats_power", "?"),
        ("lingered", "?"),  # close to where this move leads, for most of the last steps
        ("chances", "f8", 4),  # of each way out of a junction, for the same player without habits
    ]
)
Sightings = NDArray[np.void]


def sightings_of(traces: Sequence[Trace], model: PlayerModel) -> Sightings:
    without_habits = replace(model, recall=Recall())
    forecasters = {maze: Forecaster(without_habits, maze) for maze in {trace.maze for trace in traces}}
    games = [_of_game(number, trace, forecasters[trace.maze]) for number, trace in enumerate(traces)]
    return np.concatenate([np.zeros(0, SIGHTING), *games])


def _of_game(number: int, trace: Trace, forecaster: Forecaster) -> Sightings:
    tables, steps, seen = tables_of(trace.maze), np.arange(trace.steps), np.zeros(trace.steps, SIGHTING)
    cells, moves, arrivals, ghosts = trace.rows["cell"], trace.rows["move"], trace.arrivals, trace.threats
    seen["game"], seen["cell"], seen["move"], seen["exits"] = number, cells, moves, tables.exits[cells]
    seen["junction"] = COUNT[seen["exits"]] > 2

    last_move = np.maximum.accumulate(np.append(-1, np.where(moves < STAY, steps, -1)))[:-1]
    seen["heading"], seen["paused"] = np.where(last_move < 0, STAY, moves[last_move]), steps - last_move - 1

    seen["nearest"] = tables.distance[cells[:, np.newaxis], ghosts].min(1)
    for direction in range(4):
        after = tables.distance[tables.neighbour[cells, direction][:, np.newaxis], ghosts].min(1)
        seen["away"] |= (after > seen["nearest"]).astype(np.uint8) << direction

    reached, first_time = np.unique(arrivals, return_index=True)
    seen["eats"][first_time] = trace.pellets[reached]
    seen["eats_power"] = seen["eats"] & np.isin(arrivals, trace.power)
    before = steps[:, np.newaxis] - np.arange(_LINGERING_WINDOW)
    close = tables.distance[arrivals[:, np.newaxis], cells[before.clip(min=0)]] <= _LINGERING_REACH
    seen["lingered"] = (close & (before >= 0)).sum(1) >= _LINGERING_STEPS

    # While ghosts are edible nothing is forecast, and any way counts as an even bet.
    seen["chances"] = 0.5
    for position, is_turn in zip(trace.poses(), (seen["junction"] & (moves < STAY)).tolist(), strict=True):
        if is_turn and (chances := forecaster.chances(position)):
            seen["chances"][position.step] = chances
    return seen
