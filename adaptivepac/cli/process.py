"""Keeps the program well behaved when a stream is closed, or Ctrl-C comes at an awkward moment."""

import _thread
import io
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

_REPEAT_SECONDS = 0.05


@contextmanager
def usable_streams() -> Iterator[None]:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A brain's name may hold letters that the terminal's encoding lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        yield
    finally:
        for stream in (sys.stdout, sys.stderr):
            try:
                stream.flush()
            except OSError:
                # Or Python would try again on its way out, and complain.
                with suppress(OSError):
                    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


@contextmanager
def insistent_interrupts() -> Iterator[None]:
    """Python drops a Ctrl-C that lands in a finaliser or a callback from C, and compiling is full of both."""
    usual, repeats = sys.unraisablehook, []

    def repeat(dropped: Any) -> None:
        if issubclass(dropped.exc_type, KeyboardInterrupt):
            repeats.append(threading.Timer(_REPEAT_SECONDS, _thread.interrupt_main))
            repeats[-1].start()
        else:
            usual(dropped)

    sys.unraisablehook = repeat
    try:
        yield
    except Exception:
        if repeats:  # the half-run callback has broken its caller
            raise KeyboardInterrupt from None
        raise
    finally:
        sys.unraisablehook = usual
        for timer in repeats:
            timer.cancel()
