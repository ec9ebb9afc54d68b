"""Checks what a caller asks of an experiment. Free of numba, so that a mistake is refused at once."""

import operator
import os
import re
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypedDict

from adaptivepac.brains.challenges import RANKS, parse_challenge
from adaptivepac.support.errors import BadInputError, unknown_name

MOST_GAMES, MOST_RUNS, MOST_POINTS = 20_000_000, 10_000, 100_000
MOST_STEPS, MOST_JOBS, MAX_SEED = 1_000_000, 1024, 2**63 - 1
_LARGEST_PARAMETER = 1000
_MOST = {"seed": MAX_SEED, "jobs": MOST_JOBS, "runs": MOST_RUNS, "rank": RANKS, "step_limit": MOST_STEPS}

Notify = Callable[[str], object]
"""Hears of whatever makes a result doubtful."""
Progress = Callable[[int, int], object]
"""Hears how much is done, and how much there is in all."""


class ArgumentError(BadInputError):
    """Its message has each argument in backticks, so that the command line can spell it as an option."""

    def as_options(self) -> str:
        return re.sub(r"`(\w+)`", lambda name: "--" + name[1].replace("_", "-"), str(self))


class Readings(TypedDict, total=False):
    """The rules of an experiment and the parameters of its measures, where they are not the published."""

    rules: str
    rule: Mapping[str, Any] | Sequence[str] | None
    step_limit: int | None
    ghost_moves: str
    pooled_entropy: bool
    exponents: Sequence[float] | str | None
    weights: Sequence[float] | str | None


def as_warning(notice: str) -> None:
    warnings.warn(notice, stacklevel=2)


def unwatched(_done: int, _total: int) -> None:
    pass


def whole(name: str, value: Any, least: int = 1, most: int | None = None) -> int:
    least, most = 0 if name == "seed" else least, most or _MOST.get(name, MOST_GAMES)
    try:
        if least <= operator.index(value) <= most:
            return int(value)
    except TypeError:
        pass
    raise ArgumentError(f"`{name}` must be a whole number from {least:,} to {most:,}, not {value!r:.40}.")


def one_of(kind: str, name: str, known: Iterable[str]) -> str:
    if str(name).lower() not in known:
        raise unknown_name(kind, str(name), known)
    return name.lower()


def known_challenge(given: str | float | None) -> str | float | None:
    return None if given is None else parse_challenge(given)


def three_numbers(name: str, values: Sequence[Any], zero_allowed: bool) -> tuple[float, float, float]:
    try:
        numbers = [float(value) for value in (values.split(",") if isinstance(values, str) else values)]
        first, second, third = numbers
        in_range = all(0 <= number <= _LARGEST_PARAMETER for number in numbers)
        if in_range and (any if zero_allowed else all)(numbers):
            return first, second, third
    except (TypeError, ValueError):
        pass
    bounds = "from 0 to {}, not all 0" if zero_allowed else "above 0 and up to {}"
    raise ArgumentError(f"`{name}` takes three numbers {bounds.format(_LARGEST_PARAMETER)}, such as 1,2,3.")


def refuse_overwriting(outputs: Iterable[Path], **inputs: Iterable[object]) -> None:
    """`inputs` has what was given for each argument. Whatever is not a file among them is passed over."""
    for output in filter(os.path.exists, outputs):
        for name, choices in inputs.items():
            for choice in choices:
                if (
                    isinstance(choice, str | os.PathLike)
                    and os.path.exists(choice)
                    and output.samefile(choice)
                ):
                    raise ArgumentError(f"`out` would write over {output}, which was given as `{name}`.")
