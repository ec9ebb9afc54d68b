"""A second Python process that cannot make this one wait, whenever it dies or freezes.

multiprocessing can: on Windows its parent holds the child's end of a pipe until the child has started, so a
write to a child that was killed while starting never ends. loky starts its workers in the same way.
"""

import os
import pickle
import pkgutil
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any

from adaptivepac.support import time_limit
from adaptivepac.support.errors import TimeLimitError

SILENCE_SECONDS = 10.0
_PULSE_SECONDS = 0.5
_PULSE, _GONE = "pulse", "gone"
_START = "from adaptivepac.support.child import _serve; _serve()"


class Child:
    """Runs `serve(line)`, a module's own function. Only `receive` waits, and only while the child lives."""

    def __init__(self, serve: "Callable[[Line], None]") -> None:
        # In a group of its own, so that Ctrl-C is the parent's to handle.
        apart: dict[str, Any] = {"process_group": 0}
        if sys.platform == "win32":
            apart = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW}
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START, f"{serve.__module__}:{serve.__name__}", str(os.getpid())],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            **apart,
        )
        self.pid = self._process.pid
        self._outgoing: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._incoming: queue.SimpleQueue[Any] = queue.SimpleQueue()
        threading.Thread(target=self._write, args=(self._process.stdin,), daemon=True).start()
        threading.Thread(target=self._read, args=(self._process.stdout,), daemon=True).start()

    def send(self, message: object) -> None:
        self._outgoing.put(pickle.dumps(message))

    def receive(self, patience: float = 0) -> Any:
        """Raises EOFError if the child has ended, and TimeLimitError if it did so over a late plug-in.

        Raises TimeoutError if it has been frozen for `SILENCE_SECONDS`, or for `patience` if that is longer.
        """
        # Waits are counted, since the clock runs on while both processes are suspended.
        silent_waits = 0
        while silent_waits * _PULSE_SECONDS < max(SILENCE_SECONDS, patience):
            try:
                news = self._incoming.get(timeout=_PULSE_SECONDS)
            except queue.Empty:
                silent_waits += 1
                continue
            if news == _GONE:
                raise EOFError
            if isinstance(news, TimeLimitError):
                raise news
            if news != _PULSE:
                return news[0]
            silent_waits = 0
        raise TimeoutError

    def kill(self) -> None:
        self._outgoing.put(b"")
        self._incoming.put(_GONE)
        self._process.kill()
        self._process.wait()

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while message := self._outgoing.get():
                pipe.write(message)
                pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        try:
            with suppress(OSError, EOFError, pickle.UnpicklingError), pipe:
                while True:
                    self._incoming.put(pickle.load(pipe))
        finally:
            self._incoming.put(_GONE)
        self._process.wait()  # or it would stay in the list of processes


class Line:
    """The child's end. It takes the standard streams for itself, where no plug-in can read or write them."""

    def __init__(self) -> None:
        self._reader, self._writer = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        self._lock = threading.Lock()
        nothing = os.open(os.devnull, os.O_RDWR)
        os.dup2(nothing, 0)
        os.dup2(2 if sys.stderr else nothing, 1)
        sys.stdout = sys.stderr
        threading.Thread(target=self._pulse, daemon=True).start()

    def send(self, message: object) -> None:
        self._put([message])

    def receive(self) -> Any:
        try:
            return pickle.load(self._reader)
        except (OSError, EOFError, pickle.UnpicklingError):
            os._exit(1)  # the parent has gone

    def give_up(self, error: TimeLimitError) -> None:
        self._put(error)
        os._exit(error.exit_status)

    def _put(self, news: object) -> None:
        pickled = pickle.dumps(news)
        try:
            with self._lock:
                self._writer.write(pickled)
                self._writer.flush()
        except OSError:
            os._exit(1)  # the parent has gone

    def _pulse(self) -> None:
        while True:
            self._put(_PULSE)
            time.sleep(_PULSE_SECONDS)


def _serve() -> None:
    line = Line()
    threading.Thread(target=_end_with, args=(int(sys.argv[2]),), daemon=True).start()
    with time_limit.enforced(line.give_up):
        pkgutil.resolve_name(sys.argv[1])(line)
    os._exit(0)


def _end_with(parent: int) -> None:
    """Ends this process with the one that started it, even if that is killed, and whatever this is doing."""
    if sys.platform == "win32":  # where getppid never changes
        import _winapi

        with suppress(OSError):
            handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, parent)
            _winapi.WaitForSingleObject(handle, _winapi.INFINITE)
    else:
        while os.getppid() == parent:
            time.sleep(_PULSE_SECONDS)
    os._exit(1)


def give_way(niceness: int) -> None:
    """Lets the window have the processor first."""
    if sys.platform != "win32":
        os.nice(niceness)
