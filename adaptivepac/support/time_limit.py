"""Limits the time of each call to a plug-in.

A child process reports a late call to its parent and ends, and a command saves its work first. Somebody
else's program is not ours to end, so there the call gets an exception, which only plain Python hears.
"""

import ctypes
import os
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from itertools import takewhile
from math import inf
from pathlib import Path
from types import FrameType
from typing import Any

from adaptivepac.support.errors import BadInputError, TimeLimitError

VARIABLE = "ADAPTIVEPAC_TIME_LIMIT"
MOVE_SECONDS = 10.0
LONG_CALL_MOVES = 6
"""Loading, starting and a round of learning may take as long as so many moves."""

_TICK_SECONDS = 0.1
_NOT_THEIRS = {"adaptivepac", "numpy", *sys.stdlib_module_names}
_NOT_THEIR_TIME = {"numba", "llvmlite", "bdb"}  # compiling, and standing in a debugger
_calls: dict["Timed", list[Any]] = {}
"""The thread, the calling frame and the ticks so far of each call. The clock would count a suspension too."""
_watches: set[threading.Event] = set()


class _Late(BaseException):
    """Interrupts a late call, and passes a plug-in's `except Exception`."""


def move_seconds() -> float:
    """The limit is kept in the environment, which every worker process inherits."""
    text = os.environ.get(VARIABLE) or str(MOVE_SECONDS)
    with suppress(ValueError):
        if float(text) >= 0:
            return float(text) or inf
    raise BadInputError(f"The time limit must be a number of seconds, or 0 for none; not {text!r}.")


class Timed:
    """Goes around a call that may take as long as so many moves. It can be used again and again."""

    def __init__(self, culprit: str, moves: int = LONG_CALL_MOVES, *, compiled: bool = False) -> None:
        self.culprit, self.moves, self.compiled = culprit, moves, compiled

    def __enter__(self) -> None:
        _calls[self] = [threading.get_ident(), sys._getframe(1), 0]

    def __exit__(self, *_: Any) -> None:
        _calls.pop(self, None)


@contextmanager
def enforced(end: Callable[[TimeLimitError], object]) -> Iterator[None]:
    """During the block, a late call has another thread call `end`."""
    over = threading.Event()

    def watch() -> None:
        while not over.is_set():
            time.sleep(_TICK_SECONDS)
            for timed, call in _calls.copy().items():
                call[2] += 1
                if call[2] * _TICK_SECONDS > timed.moves * move_seconds():
                    if (error := _overdue(timed, *call[:2])) and _calls.get(timed) is call:
                        end(error)
                    call[2] = 0

    threading.Thread(target=watch, daemon=True).start()
    _watches.add(over)
    try:
        yield
    finally:
        over.set()
        _watches.remove(over)


@contextmanager
def limited() -> Iterator[None]:
    """Goes around a public function. It does nothing in a process of ours, which has its own watch."""
    late, thread = [], ctypes.c_ulong(threading.get_ident())

    def interrupt(error: TimeLimitError) -> None:
        late.append(error)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(_Late))

    try:
        with nullcontext() if _watches else enforced(interrupt):
            yield
    except _Late:
        raise late[0] from None


def package_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__")).partition(".")[0]


def _overdue(timed: Timed, thread: int, caller: FrameType) -> TimeLimitError | None:
    """None if the time has gone on compiling, on a debugger, or on a built-in brain, which always ends."""
    stack = traceback.walk_stack(sys._current_frames().get(thread, caller))
    called = list(takewhile(lambda entry: entry[0] is not caller, stack))
    theirs = [(frame, line) for frame, line in called if package_of(frame) not in _NOT_THEIRS]
    if any(package_of(frame) in _NOT_THEIR_TIME for frame, _ in called) or not (theirs or timed.compiled):
        return None
    where = "".join(f" ({Path(frame.f_code.co_filename).name}, line {line})" for frame, line in theirs[:1])
    seconds = timed.moves * move_seconds()
    return TimeLimitError(
        f"{timed.culprit} gave no answer in {seconds:g} s{where}; --time-limit allows more."
    )
