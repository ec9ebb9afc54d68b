"""Gets the compiled game ready behind the menu.

Compiling holds the interpreter, so a cold cache is filled by another process; a thread then loads from it.
"""

import hashlib
import multiprocessing
import os
import signal
import sys
import tempfile
import threading
from contextlib import ExitStack, suppress
from importlib.util import find_spec
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any

from adaptivepac.brains.registry import BUILT_IN, DEFAULT_BRAIN, load_brain
from adaptivepac.learning.memory import new_memory
from adaptivepac.play.warmup import warm_up
from adaptivepac.sim.maze_file import DEFAULT_MAZE, load_maze
from adaptivepac.support.paths import cache_dir

_PACKAGE = Path(__file__).parents[2]
_COMPILING_SHARE = 0.95


class Preloader:
    def __init__(self) -> None:
        self.compiling = False
        self.progress = 0.0
        self._failure: Exception | None = None
        self._ready = self._stopped = False
        self._thread = threading.Thread(target=self._load, daemon=True)
        self._process: BaseProcess | None = None
        self._process_lock = threading.Lock()
        self._scratch = ExitStack()

    @property
    def ready(self) -> bool:
        if self._failure:
            raise self._failure
        return self._ready

    def start(self) -> None:
        if not _can_write(cache_dir()):
            with suppress(OSError):
                folder = tempfile.TemporaryDirectory(prefix="adaptivepac-", ignore_cleanup_errors=True)
                os.environ["ADAPTIVEPAC_CACHE"] = self._scratch.enter_context(folder)
        self._thread.start()

    def stop(self) -> None:
        with self._process_lock:
            self._stopped = True
            if self._process:
                self._process.kill()
                self._process.join()
        if self._thread.is_alive():
            self._thread.join()
        self._scratch.close()

    def _load(self) -> None:
        try:
            if not _warm_mark().exists() and _can_write(cache_dir()):
                self._compile()
            begun = self.progress
            self._note(begun)
            warm_up(lambda share: self._note(begun + (1 - begun) * share), brains=())
            _load_default_team()
            self._ready = True
        except InterruptedError:
            pass
        except Exception as error:
            self._failure = error

    def _note(self, progress: float) -> None:
        if self._stopped:
            raise InterruptedError
        self.progress = progress

    def _compile(self) -> None:
        self.compiling = True
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe(duplex=False)
        with self._process_lock:
            self._note(0)
            self._process = context.Process(target=_fill_cache, args=(theirs,), daemon=True)
            self._process.start()
        theirs.close()
        with ours, suppress(EOFError):
            while True:
                self._note(_COMPILING_SHARE * ours.recv())


def _load_default_team() -> None:
    """The title's game needs it, and the first that the player starts."""
    brain = load_brain(DEFAULT_BRAIN)
    _ = brain.team(new_memory(brain).weights, load_maze(DEFAULT_MAZE)).address


def _fill_cache(pipe: Any) -> None:
    """Reports until the game can start, then goes on to the other brains while it is played."""
    from adaptivepac.learning.worker import end_with_parent

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
    with suppress(Exception):  # the window meets the same failure when it loads, and reports it
        with pipe:
            warm_up(pipe.send)
        if hasattr(os, "nice"):
            os.nice(10)
        warm_up(brains=tuple(BUILT_IN))
        _warm_mark().touch()


def _can_write(folder: Path) -> bool:
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return os.access(folder, os.W_OK)


def _warm_mark() -> Path:
    """A file that exists once this very installation has been compiled."""
    numba = find_spec("numba")
    sources = [Path(str(numba and numba.origin))]
    for folder in ("sim", "players", "brains"):
        sources += sorted((_PACKAGE / folder).rglob("*.py"))
    stamps = [(str(source), source.stat().st_mtime_ns) for source in sources]
    return cache_dir() / f"warm-{hashlib.sha256(repr((sys.version, stamps)).encode()).hexdigest()[:16]}"
