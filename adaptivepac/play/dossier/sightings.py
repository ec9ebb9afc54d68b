"""All the steps of some games as one table, in which habits can be counted."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from adaptivepac.measures.trace import Trace
from adaptivepac.players.model.features import REACTION_STEPS
from adaptivepac.players.model.forecaster import Forecaster
from adaptivepac.players.model.player_model import PlayerModel
from adaptivepac.players.model.recall import Recall
from adaptivepac.sim.chance import COUNT
from adaptivepac.sim.maze import STAY, Maze
from adaptivepac.sim.tables import tables_of

# A player lingers who spends so many of the last steps so close to a pellet.
_LINGERING_STEPS = 8
_LINGERING_WINDOW = 12  # steps
_LINGERING_REACH = 2  # cells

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
        ("dodges", "?"),  # the move leaves a route that has been drawn for long enough to be read
        ("eats", "?"),
        ("eats_power", "?"),
        ("lingered", "?"),  # close to where this move leads
        ("chances", "f8", 4),  # of each way, for the same player without habits; 1 in a corridor
    ]
)
Sightings = NDArray[np.void]


def sightings_of(traces: Sequence[Trace], model: PlayerModel) -> Sightings:
    without_habits = replace(model, recall=Recall())
    forecasters = {maze: Forecaster(without_habits, maze) for maze in {trace.maze for trace in traces}}
    games = [_of_game(number, trace, forecasters[trace.maze]) for number, trace in enumerate(traces)]
    return np.concatenate([np.zeros(0, SIGHTING), *games])


def by_maze(seen: Sightings, mazes: Sequence[Maze]) -> Iterator[tuple[Maze, Sightings]]:
    for maze in dict.fromkeys(mazes):
        yield maze, seen[np.array([one == maze for one in mazes])[seen["game"]]]


def surroundings(maze: Maze, cells: NDArray[np.integer], threats: NDArray[np.integer]) -> Sightings:
    """Rows that say only how things stand, with the player and the dangerous ghosts on these cells."""
    tables, seen = tables_of(maze), np.zeros(len(cells), SIGHTING)
    seen["cell"], seen["exits"] = cells, tables.exits[cells]
    seen["junction"] = COUNT[seen["exits"]] > 2
    seen["nearest"] = tables.distance[cells[:, np.newaxis], threats].min(1)
    for way in range(4):
        after = tables.distance[tables.neighbour[cells, way][:, np.newaxis], threats].min(1)
        seen["away"] |= (after > seen["nearest"]).astype(np.uint8) << way
    seen["away"] &= seen["exits"]
    return seen


def _of_game(number: int, trace: Trace, forecaster: Forecaster) -> Sightings:
    cells, moves, arrivals = trace.rows["cell"], trace.rows["move"], trace.arrivals
    steps, seen = np.arange(trace.steps), surroundings(trace.maze, cells, trace.threats)
    seen["game"], seen["move"] = number, moves

    last_move = np.maximum.accumulate(np.append(-1, np.where(moves < STAY, steps, -1)))[:-1]
    seen["heading"], seen["paused"] = np.where(last_move < 0, STAY, moves[last_move]), steps - last_move - 1

    for step in np.flatnonzero(trace.scenes["trap_length"][: trace.steps]).tolist():
        scene = trace.scenes[step]
        leaves = arrivals[step] not in scene["trap_route"][scene["trap_reached"] :][:2]
        seen["dodges"][step] = leaves and step - scene["trap_step"] >= REACTION_STEPS

    before = steps[:, np.newaxis] - np.arange(_LINGERING_WINDOW)
    away = tables_of(trace.maze).distance[arrivals[:, np.newaxis], cells[before.clip(min=0)]]
    seen["lingered"] = ((away <= _LINGERING_REACH) & (before >= 0)).sum(1) >= _LINGERING_STEPS

    chances, eats = np.ones((trace.steps, 4)), []
    is_choice = ((seen["junction"] | (last_move < 0)) & (moves < STAY)).tolist()
    for step, (position, arrival) in enumerate(zip(trace.poses(), arrivals.tolist(), strict=True)):
        eats.append(position.pellets[arrival])
        if is_choice[step]:
            chances[step] = forecaster.chances(position)
    seen["chances"], seen["eats"] = chances, eats
    seen["eats_power"] = seen["eats"] & np.isin(arrivals, trace.power)
    return seen
