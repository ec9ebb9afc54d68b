"""Turns whatever goes wrong in somebody's brain or player into one line that names it."""

import sysconfig
import traceback
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any

from adaptivepac.support.errors import AdaptivePacError, PluginError
from adaptivepac.support.fingerprint import is_ours
from adaptivepac.support.time_limit import LONG_CALL_MOVES, Overdue, timed_call, too_late

_LIBRARIES = ("stdlib", "purelib", "platlib")
_GO_BETWEENS = ("contextlib", "importlib", "_frozen_importlib", "_frozen_importlib_external")


@contextmanager
def blaming(culprit: str) -> Iterator[None]:
    """For a call that loads, starts or teaches a plug-in."""
    try:
        with timed_call(culprit, may_be_ours=True):
            yield
    except BaseException as error:
        if blame := blame_for(error, culprit, LONG_CALL_MOVES):
            raise blame from error
        raise


def watching(brain: Any) -> AbstractContextManager[None]:
    """For a short compiled call, which somebody's compiled move could make endless."""
    return nullcontext() if is_built_in(brain) else _only_timing(brain.culprit)


@contextmanager
def _only_timing(culprit: str) -> Iterator[None]:
    try:
        with timed_call(culprit, may_be_ours=False):
            yield
    except Overdue as error:
        raise too_late(culprit, LONG_CALL_MOVES) from error


def is_built_in(brain: object) -> bool:
    return type(brain).__module__.partition(".")[0] == "adaptivepac"


def blame_for(error: BaseException, culprit: str, moves: int = 1) -> PluginError | None:
    """None for what is no fault of theirs, or has been put into words already."""
    if isinstance(error, AdaptivePacError) or not isinstance(error, Exception | SystemExit | Overdue):
        return None
    if isinstance(error, Overdue):
        return too_late(culprit, moves, _failing_line(error))
    cause = " ".join(str(error).split())
    return PluginError(f"{culprit} raised {type(error).__name__}: {cause}{_failing_line(error)}")


def _failing_line(error: BaseException) -> str:
    """The innermost line that the plug-in's author wrote, as opposed to us or a library that they call."""
    lines = [
        (Path(frame.f_code.co_filename), line, str(frame.f_globals.get("__name__")).partition(".")[0])
        for frame, line in traceback.walk_tb(error.__traceback__)
        if not is_ours(frame.f_code.co_filename)
    ]
    lines = [(file, line, package) for file, line, package in lines if package not in _GO_BETWEENS]
    folders = [sysconfig.get_path(name) for name in _LIBRARIES]
    theirs = [
        f" ({file.name}, line {line})"
        for file, line, package in lines
        if package == lines[0][2] or not any(map(file.is_relative_to, folders))
    ]
    return theirs[-1] if theirs else ""
