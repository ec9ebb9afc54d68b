"""Keeps the program well behaved when a stream is closed, or somebody else's code writes to one."""

import errno
import io
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

TRACEBACK_VARIABLE = "ADAPTIVEPAC_TRACEBACK"
_SECONDS_TO_EXIT = 0.7


@contextmanager
def usable_streams() -> Iterator[None]:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            # In this order each gets its usual number, which a file that we save would otherwise take.
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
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


def reserve_standard_output() -> None:
    """From now on only `sys.stdout` reaches it. Native code and child processes write to standard error."""
    with suppress(OSError):
        usual = sys.stdout
        sys.stdout = os.fdopen(os.dup(usual.fileno()), "w", 1, usual.encoding, usual.errors)
        os.dup2(sys.stderr.fileno(), usual.fileno())


def is_closed_pipe(error: BaseException) -> bool:
    """Windows calls writing to one an invalid argument."""
    if sys.platform == "win32" and isinstance(error, OSError):
        return error.errno in (errno.EPIPE, errno.EINVAL) and error.filename is None
    return isinstance(error, BrokenPipeError)


def hurry_exit(status: int) -> None:
    """Python waits for every thread before it exits, and one may be in the middle of a long compiled call."""
    timer = threading.Timer(_SECONDS_TO_EXIT, os._exit, [status])
    timer.daemon = True
    timer.start()
