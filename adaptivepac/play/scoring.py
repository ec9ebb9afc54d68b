"""Points: for each pellet, for clearing the maze, and for clearing it quickly."""

from adaptivepac.sim.log import Frame
from adaptivepac.sim.rules import Outcome

_PELLET, _CLEARING, _STEP_SAVED = 10, 500, 2
_PAR_STEPS_FOR_A_PELLET = 4


def bonus(frame: Frame) -> int:
    if frame.outcome != Outcome.CLEARED:
        return 0
    return _CLEARING + _STEP_SAVED * max(_PAR_STEPS_FOR_A_PELLET * frame.eaten - frame.step, 0)


def score(frame: Frame) -> int:
    return _PELLET * frame.eaten + bonus(frame)
