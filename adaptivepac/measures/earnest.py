"""Tells play from giving up, so that standing still or running into a ghost says nothing about skill."""

import numpy as np
from numpy.typing import NDArray

from adaptivepac.measures.trace import Trace, trace_of
from adaptivepac.sim.log import GameLog
from adaptivepac.sim.maze import STAY
from adaptivepac.sim.tables import OUT_OF_REACH, tables_of

_IDLE_STEPS = 16  # two seconds without a move
_FEWEST_MOVES = 12
# A weak player often runs a long way at a ghost, but does so to reach pellets. A charge has other steps.
_CHARGE_STEPS, _STEPS_FOR_NOTHING = 6, 4


def earnest_steps(game: GameLog | Trace) -> int:
    """How many of a game's steps, from the first, were played to win.

    That leaves out a last stretch of standing still, or of making for the ghosts until caught.
    It is 0 for a game that nobody really played.
    """
    trace = game if isinstance(game, Trace) else trace_of(game)
    still = trace.rows["move"] == STAY
    steps = _before_last_run(still)
    if steps and trace.steps - steps < _IDLE_STEPS:
        steps = _before_charge(trace)
        if steps == trace.steps:
            return steps
    return steps if np.count_nonzero(~still[:steps]) >= _FEWEST_MOVES else 0


def _before_last_run(flags: NDArray[np.bool_]) -> int:
    return int(np.flatnonzero(~flags).max(initial=-1)) + 1


def _before_charge(trace: Trace) -> int:
    """The steps before a last dash at the ghosts; all of them if there was none."""
    if not trace.caught:
        return trace.steps
    distance = tables_of(trace.maze).distance
    cells = trace.rows["cell"]
    arrivals = trace.arrivals
    ghosts = trace.threats
    first = _before_last_run(
        distance[arrivals[:, None], ghosts].min(1) < distance[cells[:, None], ghosts].min(1)
    )
    if trace.steps - first < _CHARGE_STEPS:
        return trace.steps
    pellets, for_nothing = trace.pellets_at(first), 0
    for cell, arrival in zip(cells[first:], arrivals[first:], strict=True):
        before, after = distance[[cell, arrival]][:, np.flatnonzero(pellets)].min(1, initial=OUT_OF_REACH)
        for_nothing, pellets[arrival] = for_nothing + int(after >= before), 0
    return first if first == 0 or for_nothing >= _STEPS_FOR_NOTHING else trace.steps
