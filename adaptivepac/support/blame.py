"""Turns whatever goes wrong in somebody's brain, player or model into one line that names it."""

import sysconfig
import traceback
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any

from adaptivepac.support.errors import AdaptivePacError, PluginError
from adaptivepac.support.fingerprint import is_ours
from adaptivepac.support.time_limit import Timed, package_of

_LIBRARIES = ("stdlib", "purelib", "platlib")
_GO_BETWEENS = ("contextlib", "importlib", "_frozen_importlib", "_frozen_importlib_external")


class blaming(Timed):  # noqa: N801 (it reads as a function, like contextlib's classes)
    """Goes around a call to a plug-in. For a single move, keep one with `moves=1` and use it each time."""

    def __exit__(self, kind: Any = None, error: Any = None, *_: Any) -> None:
        Timed.__exit__(self)
        if kind and isinstance(error, Exception | SystemExit) and not isinstance(error, AdaptivePacError):
            cause = " ".join(str(error).split())
            raise PluginError(
                f"{self.culprit} raised {kind.__name__}: {cause}{_failing_line(error)}"
            ) from error


def watching(brain: Any) -> AbstractContextManager[None]:
    """Goes around a short stretch of play, which somebody's compiled move could make endless."""
    return nullcontext() if is_built_in(brain) else Timed(brain.culprit, compiled=True)


def is_built_in(brain: object) -> bool:
    return type(brain).__module__.partition(".")[0] == "adaptivepac"


def _failing_line(error: BaseException) -> str:
    """The innermost line that the plug-in's author wrote, as opposed to us or a library that they call."""
    lines = [
        (Path(frame.f_code.co_filename), line, package_of(frame))
        for frame, line in traceback.walk_tb(error.__traceback__)
        if not is_ours(frame.f_code.co_filename) and package_of(frame) not in _GO_BETWEENS
    ]
    folders = [sysconfig.get_path(name) for name in _LIBRARIES]
    theirs = [
        f" ({file.name}, line {line})"
        for file, line, package in lines
        if package == lines[0][2] or not any(map(file.is_relative_to, folders))
    ]
    return theirs[-1] if theirs else ""
