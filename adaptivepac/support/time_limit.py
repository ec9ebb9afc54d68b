"""Ends a call into somebody's code that takes too long.

A thread looks at the other threads' stacks a few times a second, so a move costs nothing to time. It counts
its own looks and not the clock, which runs on while the program is suspended.
"""

import ctypes
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from inspect import CO_GENERATOR
from itertools import takewhile
from math import inf
from types import CodeType, FrameType
from typing import Any, TypeVar

from adaptivepac.support.errors import BadInputError, TimeLimitError
from adaptivepac.support.stopping import abandon

Method = TypeVar("Method", bound=Callable[..., Any])

VARIABLE = "ADAPTIVEPAC_TIME_LIMIT"
MOVE_SECONDS = 10.0
LONG_CALL_MOVES = 6
"""Loading, starting and a round of learning may take as long as so many moves."""

_LOOK_SECONDS = 0.25
_LOOKS_BETWEEN_TRIES, _LOOKS_BEFORE_GIVING_UP = 4, 8
_NOT_THEIRS = {"adaptivepac", "llvmlite", "numba", "numpy", *sys.stdlib_module_names}
_NOT_THEIR_TIME = ("numba.core.compiler", "bdb")  # compiling, and standing in a debugger


class Overdue(BaseException):
    """Raised inside the late call. It is no `Exception`, so that the call is unlikely to swallow it."""


@dataclass(eq=False)
class _Call:
    culprit: str
    moves: int
    origin: FrameType | None = None
    """If given, time counts only while this frame waits for code that is not ours."""
    looks: int = 0

    @property
    def limit(self) -> float:
        return self.moves * move_seconds()


_move_methods: set[CodeType] = set()
_long_calls: dict[int, list[_Call]] = {}
_watchdog: threading.Thread | None = None


def move_seconds() -> float:
    """It is kept in the environment, which every worker process inherits."""
    text = os.environ.get(VARIABLE) or str(MOVE_SECONDS)
    with suppress(ValueError):
        if float(text) >= 0:
            return float(text) or inf
    raise BadInputError(f"The time limit must be a number of seconds, or 0 for none; not {text!r}.")


def too_late(culprit: str, moves: int, where: str = "") -> TimeLimitError:
    seconds = moves * move_seconds()
    return TimeLimitError(f"{culprit} gave no answer in {seconds:g} s{where}; --time-limit allows more.")


def timed_move(method: Method) -> Method:
    """Marks a method that asks for one move. Its object has a `culprit`, and calls `start_watchdog`."""
    _move_methods.add(method.__code__)
    return method


@contextmanager
def timed_call(culprit: str, may_be_ours: bool) -> Iterator[None]:
    """A built-in brain has no limit, since it is known to finish, however slow the machine."""
    start_watchdog()
    calls = _long_calls.setdefault(threading.get_ident(), [])
    calls.append(_Call(culprit, LONG_CALL_MOVES, _caller() if may_be_ours else None))
    try:
        yield
    finally:
        calls.pop()


def _caller() -> FrameType:
    """The frame that has the `with` statement."""
    frames = (frame for frame, _ in traceback.walk_stack(sys._getframe(1)))
    return next(
        one for one in frames if _package(one) != "contextlib" and not one.f_code.co_flags & CO_GENERATOR
    )


def _package(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__")).partition(".")[0]


def end_process(error: TimeLimitError) -> None:
    with suppress(OSError):
        print(f"adaptivepac: {error}", file=sys.stderr)
    abandon(error.exit_status)


last_resort: Callable[[TimeLimitError], None] | None = None
"""For a call that no exception ends, such as a compiled loop. We set it in our own processes alone."""


def start_watchdog() -> None:
    global _watchdog
    move_seconds()
    if _watchdog is None or not _watchdog.is_alive():
        _watchdog = threading.Thread(target=_watch, daemon=True)
        _watchdog.start()
    on_main_thread = threading.current_thread() is threading.main_thread()
    if sys.platform != "win32" and on_main_thread and signal.getsignal(signal.SIGURG) == signal.SIG_DFL:
        signal.signal(signal.SIGURG, lambda *_: None)


def _watch() -> None:
    moves: dict[FrameType, _Call] = {}
    while True:
        time.sleep(_LOOK_SECONDS)
        with suppress(BadInputError):  # a bad limit is reported by the next call
            moves = _look(moves)


def _look(earlier: dict[FrameType, _Call]) -> dict[FrameType, _Call]:
    """Returns the moves under way."""
    moves: dict[FrameType, _Call] = {}
    for thread, innermost in sys._current_frames().items():
        stack = [frame for frame, _ in traceback.walk_stack(innermost)]
        asking = [frame for frame in stack if frame.f_code in _move_methods][:1]
        own = {frame: earlier.get(frame) or _Call(frame.f_locals["self"].culprit, 1) for frame in asking}
        moves |= own
        if not any(frame.f_globals.get("__name__") in _NOT_THEIR_TIME for frame in stack):
            for call in (*own.values(), *_long_calls.get(thread, ())):
                if call.origin is None or _runs_their_code(stack, call.origin):
                    _count(call, thread)
    return moves


def _runs_their_code(stack: list[FrameType], origin: FrameType) -> bool:
    called = takewhile(lambda frame: frame is not origin, stack)
    return any(_package(frame) not in _NOT_THEIRS for frame in called)


def _count(call: _Call, thread: int) -> None:
    looks_late = call.looks - call.limit / _LOOK_SECONDS
    call.looks += 1
    if last_resort and looks_late >= _LOOKS_BEFORE_GIVING_UP:
        last_resort(too_late(call.culprit, call.moves))
    if looks_late >= 0 and looks_late % _LOOKS_BETWEEN_TRIES < 1:
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(Overdue))
        if sys.platform != "win32" and thread == threading.main_thread().ident:
            signal.pthread_kill(thread, signal.SIGURG)  # wakes it, should it be asleep
