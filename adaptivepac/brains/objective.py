"""What a learner maximises, at the catch rate that the challenge asks for. Free of numba."""

from collections.abc import Callable
from operator import attrgetter
from pathlib import Path

from adaptivepac.measures.interest import INTERESTING, MEASURES, Measures
from adaptivepac.support.errors import BadInputError, unknown_name
from adaptivepac.support.plugins import load_file, names_code

Objective = Callable[[Measures], float]

_ENOUGH_INTEREST = INTERESTING + 0.04  # The margin is for the errors of the model.
_FAIR_EARLY_SHARE = 0.45


def paced_interest(measures: Measures) -> float:
    """The default objective: interest, with pacing.

    Interest counts only to just past its floor, since more of it means ghosts that strike and then stroll.
    """
    interest = min(measures.interest, _ENOUGH_INTEREST) - max(INTERESTING - measures.interest, 0)
    haste = max(measures.early_share - _FAIR_EARLY_SHARE, 0)
    stalemates = 1 - measures.catch_rate - measures.clear_rate
    return interest + 0.2 * (measures.pressure - measures.retreats - stalemates) - 0.1 * haste


OBJECTIVES: dict[str, Objective] = {"paced-interest": paced_interest}
OBJECTIVES |= {name.replace("_", "-"): attrgetter(name) for name in MEASURES}


def load_objective(choice: object) -> Objective:
    """Takes a function of `Measures`, one of `OBJECTIVES` by its name, or `file.py:function`."""
    if isinstance(choice, str) and names_code(choice):
        file, _, name = choice.rpartition(":")
        path = Path(file).expanduser().resolve()
        found = getattr(load_file(path), name, None) if file and path.is_file() else None
        if not callable(found):
            raise BadInputError(f"{choice}: no such objective. Name one as FILE.py:function.")
        choice = found
    elif isinstance(choice, str):
        if (name := choice.strip().lower().replace("_", "-")) not in OBJECTIVES:
            raise unknown_name("objective", choice, OBJECTIVES)
        choice = OBJECTIVES[name]
    if not callable(choice):
        raise BadInputError(f"An objective is a function of the measures or a name, not {choice!r:.60}.")
    return choice
