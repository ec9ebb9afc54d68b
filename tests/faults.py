"""Kills a change, or fills the disk under it, at each of its writes in turn: Python's and SQLite's own."""

import _sqlite3
import ctypes
import errno
import os
import shutil
import signal
import sys
from contextlib import suppress
from itertools import count

from adaptivepac.support.errors import AdaptivePacError

_INT, _SIZE, _POINTER = ctypes.c_int, ctypes.c_ssize_t, ctypes.c_void_p
_SYSTEM_CALLS = {
    "write": (_SIZE, _INT, _POINTER, _SIZE),
    "pwrite": (_SIZE, _INT, _POINTER, _SIZE, ctypes.c_int64),
    "pwrite64": (_SIZE, _INT, _POINTER, _SIZE, ctypes.c_int64),
    "ftruncate": (_INT, _INT, ctypes.c_int64),
    "unlink": (_INT, _POINTER),
}
_SET_SYSTEM_CALL = 18  # the place of xSetSystemCall in sqlite3_vfs, in pointers
_UNTOUCHED, _TOLD, _SILENT = 10, 11, 12  # exit statuses
_callbacks = []


def _library():
    return ctypes.CDLL(getattr(_sqlite3, "__file__", None))


def can_inject():
    return sys.platform == "linux" and hasattr(_library(), "sqlite3_vfs_find")


def _before_each_write(fails):
    """Uses SQLite's own interface for tests, which replaces the system calls that it makes."""
    find, libc = _library().sqlite3_vfs_find, ctypes.CDLL(None)
    find.restype = ctypes.POINTER(_POINTER)
    vfs = find(None)
    set_call = ctypes.CFUNCTYPE(_INT, _POINTER, ctypes.c_char_p, _POINTER)(vfs[_SET_SYSTEM_CALL])
    for name, types in _SYSTEM_CALLS.items():
        prototype = ctypes.CFUNCTYPE(*types, use_errno=True)

        def call(*arguments, real=prototype((name, libc))):  # noqa: B008
            if not fails():
                return real(*arguments)
            ctypes.set_errno(errno.ENOSPC)
            return -1

        _callbacks.append(prototype(call))
        set_call(vfs, name.encode(), _callbacks[-1])

    def check():
        if fails():
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    def audit(event, arguments):
        if event in ("os.rename", "os.remove") or (event == "open" and arguments[2] & os.O_CREAT):
            check()

    sys.addaudithook(audit)
    os.fsync = lambda descriptor: check()


def _attempt(change, fault, point):
    writes = 0

    def fails():
        nonlocal writes
        writes += 1
        if writes > point and fault == "kill":
            os.kill(os.getpid(), signal.SIGKILL)
        return writes > point

    _before_each_write(fails)
    done = False
    with suppress(AdaptivePacError):
        done = change()
    return _UNTOUCHED if writes <= point else _SILENT if done else _TOLD


def at_each_write(change, fault, home, stride=1):
    """Yields after each spoiled attempt whether `change` claimed success. The last attempt is unspoiled."""
    saved = shutil.copytree(home, f"{home}-before")
    for point in count(0, stride):
        shutil.rmtree(home)
        shutil.copytree(saved, home)
        if not (child := os.fork()):
            status = 1
            try:
                status = _attempt(change, fault, point)
            finally:
                os._exit(status)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert status in ((_UNTOUCHED, -signal.SIGKILL) if fault == "kill" else (_UNTOUCHED, _TOLD, _SILENT))
        yield status in (_UNTOUCHED, _SILENT)
        if status == _UNTOUCHED:
            return
