"""Tells play from giving up, so that standing still or running into a ghost says nothing about skill."""

import numpy as np

from adaptivepac.sim.log import GameLog
from adaptivepac.sim.maze import STAY
from adaptivepac.sim.replay import track
from adaptivepac.sim.rules import CAUGHT
from adaptivepac.sim.tables import tables_of

_IDLE_STEPS = 16  # two seconds without a move
_CHARGE_STEPS = 8  # a second of making straight for a ghost, which no late reaction explains
_FEWEST_STEPS = 12


def earnest_steps(log: GameLog) -> int:
    """How many of a game's steps, from the first, were played to win.

    That leaves out a last stretch of standing still, or of closing in on the ghosts until caught.
    It is 0 for a game that nobody really played.
    """
    still = log.moves[:, 0] == STAY
    giving_up, enough = still, _IDLE_STEPS
    if log.outcome == CAUGHT and not still[-_IDLE_STEPS:].all():
        cells, distance = track(log), tables_of(log.maze).distance
        ghosts = cells[:-1, 1:]
        before, after = distance[cells[:-1, :1], ghosts].min(1), distance[cells[1:, :1], ghosts].min(1)
        giving_up, enough = after < before, _CHARGE_STEPS
    trying = np.flatnonzero(~giving_up)
    steps = int(trying[-1]) + 1 if len(trying) else 0
    if steps and log.steps - steps < enough:
        return log.steps
    return steps if np.count_nonzero(~still[:steps]) >= _FEWEST_STEPS else 0
