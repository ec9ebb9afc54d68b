"""Gets the compiled game ready behind the menu.

A thread loads it from the cache. At the first thing that is missing or damaged, other processes compile.
"""

import gc
import os
import queue
import threading
from collections.abc import Iterable
from contextlib import suppress

from adaptivepac.play.warmup import Lineup, warm_up
from adaptivepac.storage.brain_choice import saved_file
from adaptivepac.storage.formats.brain_file import read_brain_file
from adaptivepac.storage.library import Library
from adaptivepac.storage.revival import is_installed
from adaptivepac.support.child import Child
from adaptivepac.support.errors import AdaptivePacError
from adaptivepac.support.stopping import stop_signal
from adaptivepac.ui.preload.compiler import compile_lineup, lend_a_hand
from adaptivepac.ui.teams import FIRST_TEAM

FIRST_LINEUP = Lineup((FIRST_TEAM,), ("casual",))
"""The first game's ghosts, and the player of the game behind the title."""

_COMPILING_SHARE = 0.95
_SECONDS_TO_STOP, _SECONDS_TO_STOP_WHEN_TOLD = 10, 0.5


class Preloader:
    def __init__(self) -> None:
        self.compiling = False
        self.progress = 0.0
        self._wanted = FIRST_LINEUP
        self._done: set[Lineup] = set()
        self._failures: dict[Lineup, Exception] = {}
        self._queue: queue.SimpleQueue[Lineup | None] = queue.SimpleQueue()
        self._queue.put(FIRST_LINEUP)
        self._stopped = False
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._compilers: list[Child] = []
        self._compilers_lock = threading.Lock()

    @property
    def ready(self) -> bool:
        """Whether the latest wish is met. A plug-in that failed its trial raises here, once."""
        latest = self._wanted
        if latest in self._failures:
            self._wanted = FIRST_LINEUP
            raise self._failures[latest] if latest == FIRST_LINEUP else self._failures.pop(latest)
        return latest in self._done

    def want(
        self,
        brains: Iterable[str | None] = (),
        players: Iterable[str | None] = (),
        library: Library | None = None,
    ) -> None:
        """Takes whatever may follow `--brain`, `--code` and `--player`; `library` has the saves."""
        kinds = tuple(filter(None, (_kind_of(choice, library) for choice in brains if choice)))
        scripted = tuple(filter(None, players))
        if not kinds and not scripted:  # every lineup includes the game itself
            return
        is_first = set(kinds) <= set(FIRST_LINEUP.brains) and not scripted
        lineup = FIRST_LINEUP if is_first else Lineup(kinds, scripted, learns_inline=bool(scripted))
        self._wanted = lineup
        if lineup not in self._done:
            self._queue.put(lineup)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopped = True
        self._queue.put(None)
        self._end_compilers()
        if self._thread.is_alive():
            self._thread.join(_SECONDS_TO_STOP_WHEN_TOLD if stop_signal() else _SECONDS_TO_STOP)

    def _work(self) -> None:
        while (lineup := self._queue.get()) is not None:
            if lineup in self._done or lineup in self._failures:
                continue
            try:
                self._prepare(lineup)
                gc.freeze()  # looking through all that was loaded would cost a game several frames
                self._done.add(lineup)
            except InterruptedError:
                return
            except Exception as error:
                self._failures[lineup] = error
            finally:
                self.compiling = False

    def _prepare(self, lineup: Lineup) -> None:
        self._note(0)
        from adaptivepac.sim.native.cache import NotCachedError, only_loading, unsaved

        with suppress(NotCachedError), only_loading():
            return warm_up(lineup, self._note)
        self.compiling = True
        # Should the other process fail, this thread compiles what is left.
        with suppress(EOFError, OSError):
            child = self._start_compilers(lineup)
            while isinstance(news := child.receive(), float):
                self._note(_COMPILING_SHARE * news)
            unsaved.update(news)
        self._note(_COMPILING_SHARE)
        return warm_up(lineup, lambda share: self._note(_COMPILING_SHARE + (1 - _COMPILING_SHARE) * share))

    def _note(self, progress: float) -> None:
        if self._stopped:
            raise InterruptedError
        self.progress = progress

    def _start_compilers(self, lineup: Lineup) -> Child:
        """Returns the one that reports."""
        self._end_compilers()
        with self._compilers_lock:
            self._note(0)
            for serve in (compile_lineup, lend_a_hand)[: os.cpu_count() or 1]:
                self._compilers.append(Child(serve))
                self._compilers[-1].send(lineup)
            return self._compilers[0]

    def _end_compilers(self) -> None:
        with self._compilers_lock:
            while self._compilers:
                self._compilers.pop().kill()


def _kind_of(choice: str, library: Library | None) -> str | None:
    """The brain whose code this needs. None for a save that names code, which only the user may do."""
    try:
        path = (library and library.find(choice)) or saved_file(choice)
        if path is None:
            return choice
        kind = read_brain_file(path).brain
    except AdaptivePacError:  # opening it will say why
        return None
    return kind if is_installed(kind) else None
