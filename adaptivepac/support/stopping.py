"""Makes every way of being stopped keep the work.

Ctrl-C, SIGTERM, SIGHUP and a closing Windows console all raise KeyboardInterrupt on the main thread. That
thread may be deep in compiled code, or swallow the exception, so a second one sees that the program ends.
"""

import _thread
import ctypes
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, NoReturn

from adaptivepac.support.fingerprint import is_ours

_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
_SIGNALS = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]
_TRIES, _SECONDS_BETWEEN_TRIES = 4, 0.3
# A closing terminal sends two signals, and an impatient person more. None of them may cut the saving short.
_SECONDS_TO_SAVE = 5

_CONSOLE_ENDS = (2, 5, 6)  # Windows: the console is closed, the user logs off, the machine shuts down

_saves: list[Callable[[], None]] = []


@contextmanager
def save_on_interrupt(save: Callable[[], object]) -> Iterator[None]:
    """Calls `save` once if the block is cut short in any way; from another thread if this one is stuck."""
    lock, waiting = threading.Lock(), [save]

    def save_once() -> None:
        with lock:
            if waiting:
                waiting.pop()()

    _saves.append(save_once)
    try:
        yield
    except BaseException:
        save_once()
        raise
    finally:
        _saves.remove(save_once)


def abandon(status: int, cause: object = None) -> NoReturn:
    """Keeps the work and ends the process, without waiting for a thread that is stuck."""
    try:
        causes = [cause] if cause else []
        for save in _saves[::-1]:
            try:
                save()
            except Exception as error:
                causes.append(error)
        for each in causes:
            print(f"adaptivepac: {each}", file=sys.stderr, flush=True)
    finally:
        os._exit(status)


def status_after(number: int) -> int:
    """What a shell reports for a program that this signal ended."""
    return 128 + number


class _Stop:
    """The request to stop, once there has been one."""

    def __init__(self) -> None:
        self.number: int | None = None
        self.over = threading.Event()
        self._raised: KeyboardInterrupt | None = None
        self._raised_at = 0.0

    @property
    def _heard(self) -> bool:
        """Whether the exception has reached our own code, as opposed to a plug-in's or a finaliser."""
        trace = self._raised.__traceback__ if self._raised else None
        return trace is not None and is_ours(trace.tb_frame.f_code.co_filename)

    def handle(self, number: int, _: object) -> None:
        self.number = self.number or number
        saving = self._heard and time.monotonic() < self._raised_at + _SECONDS_TO_SAVE
        if not saving and not self.over.is_set():
            self._raised, self._raised_at = KeyboardInterrupt(), time.monotonic()
            raise self._raised

    def insist(self, signals: socket.socket) -> None:
        """Python notes each signal in this socket at once, whatever the main thread is doing."""
        while (noted := signals.recv(1)) and noted[0] not in _SIGNALS:
            pass
        if not noted:
            return
        self.number = self.number or noted[0]
        for _ in range(_TRIES):
            if self.over.wait(_SECONDS_BETWEEN_TRIES) or self._heard:
                return
            _thread.interrupt_main(signal.Signals(self.number))
        abandon(status_after(self.number))

    def console_event(self, event: int) -> bool:
        """Windows ends the process as soon as this returns, so it waits until the work is saved."""
        if event in _CONSOLE_ENDS:
            signal.raise_signal(signal.SIGTERM)
            self.over.wait(_SECONDS_TO_SAVE)
        return event in _CONSOLE_ENDS


_stop = _Stop()


def stop_signal() -> int | None:
    """The signal that asked the running command to stop, if one has."""
    return _stop.number


@contextmanager
def stoppable() -> Iterator[None]:
    """Goes around a whole command, on the main thread. An ignored signal, as under nohup, stays so."""
    global _stop
    stop = _stop = _Stop()
    report_dropped = sys.unraisablehook

    def report_unless_interrupt(dropped: Any) -> None:
        if not issubclass(dropped.exc_type, KeyboardInterrupt):
            report_dropped(dropped)

    reader, writer = socket.socketpair()
    writer.setblocking(False)
    watcher = threading.Thread(target=stop.insist, args=(reader,), daemon=True)
    watcher.start()
    with ExitStack() as undo:
        for step in (reader.close, watcher.join, writer.close):
            undo.callback(step)
        undo.callback(signal.set_wakeup_fd, signal.set_wakeup_fd(writer.fileno(), warn_on_full_buffer=False))
        undo.callback(setattr, sys, "unraisablehook", report_dropped)
        sys.unraisablehook = report_unless_interrupt
        for number in _SIGNALS:
            if signal.getsignal(number) != signal.SIG_IGN:
                undo.callback(signal.signal, number, signal.signal(number, stop.handle))
        if windows := getattr(ctypes, "windll", None):
            handler = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(stop.console_event)
            windows.kernel32.SetConsoleCtrlHandler(handler, True)
            undo.callback(windows.kernel32.SetConsoleCtrlHandler, handler, False)
        undo.callback(stop.over.set)
        yield
