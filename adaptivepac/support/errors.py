"""Failures that the user reads as one line, without a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches


class AdaptivePacError(Exception):
    """A failure whose message says all that the user needs."""

    exit_status = 1


class WorkerDiedError(AdaptivePacError):
    """A process that was given work ended or froze, perhaps through the work itself."""


class BadInputError(AdaptivePacError):
    """A name, number or file that cannot be used."""

    exit_status = 2


class PluginError(BadInputError):
    """Somebody's brain or player raised or broke the rules; the message names it."""


class TimeLimitError(PluginError):
    """Somebody's brain or player did not answer within the time limit."""


def unknown_name(kind: str, name: str, known: Iterable[str]) -> BadInputError:
    names = list(known)
    close = get_close_matches(name.lower(), names, n=1)
    hint = f"Did you mean {close[0]!r}?" if close else f"Choose from: {', '.join(names)}."
    return BadInputError(f"Unknown {kind} {name!r}. {hint}")
