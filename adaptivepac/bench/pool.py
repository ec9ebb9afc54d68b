"""Spreads work over threads, processes (joblib) or machines (Dask), behind one function."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext
from importlib.util import find_spec
from typing import Any, Protocol, TypeVar

from adaptivepac.support.errors import AdaptivePacError, BadInputError

Item = TypeVar("Item")
Result = TypeVar("Result")


class Spread(Protocol):
    def __call__(self, work: Callable[[Item], Result], items: Iterable[Item], /) -> Iterator[Result]:
        """Like `map`, but in the order in which the results are ready."""


def require(extra: str, purpose: str, *modules: str) -> None:
    for module in modules:
        if find_spec(module) is None:
            raise BadInputError(f'{purpose} needs {module}: install it with pip install ".[{extra}]".')


def workers(
    jobs: int, *, compiled: bool = False, cluster: str | None = None
) -> AbstractContextManager[Spread]:
    """`compiled` work releases the interpreter, so threads are enough for it.

    `cluster` is a Dask scheduler's address, or `local` for one of our own with `jobs` workers.
    """
    if cluster is not None:
        require("cluster", "--cluster", "distributed")
        from adaptivepac.bench.cluster import cluster_workers

        return cluster_workers(cluster, jobs)
    if jobs == 1:
        return nullcontext(map)
    return _threads(jobs) if compiled else _processes(jobs)


@contextmanager
def on_interrupt(handler: Any) -> Iterator[None]:
    """Processes that start under SIG_IGN inherit it, and so leave Ctrl-C to this one."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    previous = signal.signal(signal.SIGINT, handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)


@contextmanager
def _threads(jobs: int) -> Iterator[Spread]:
    executor = ThreadPoolExecutor(jobs)
    try:
        yield executor.map
    finally:
        executor.shutdown(cancel_futures=True)


def _serve(parent: int) -> None:
    """A worker prints to standard error only, and does not outlive a parent that was killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _processes(jobs: int) -> Iterator[Spread]:
    require("bench", "--jobs", "joblib")
    import warnings

    from joblib import Parallel, delayed

    def spread(work: Callable[[Item], Result], items: Iterable[Item], /) -> Iterator[Result]:
        with on_interrupt(signal.SIG_IGN):
            results = parallel(delayed(work)(item) for item in items)
        yield from results

    options = {"batch_size": 1, "max_nbytes": None, "initializer": _serve, "initargs": (os.getpid(),)}
    # joblib warns of the tasks that it drops on Ctrl-C.
    warnings.filterwarnings("ignore", message=".*tasks (which were still|have been successfully)")
    try:
        with Parallel(jobs, backend="loky", return_as="generator_unordered", **options) as parallel:
            yield spread
    except BrokenExecutor:
        raise AdaptivePacError("A worker process died; it was killed, or ran out of memory.") from None
