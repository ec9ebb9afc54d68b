"""Spreads work over threads, processes (joblib) or machines (Dask), behind one function."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from importlib.util import find_spec
from typing import Any

from adaptivepac.bench.spread import Item, Parcel, Result, carry_out, pack
from adaptivepac.bench.spread import Spread as Spread
from adaptivepac.support import child, time_limit
from adaptivepac.support.errors import BadInputError, WorkerDiedError
from adaptivepac.support.stopping import refusing_exits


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
def _ignoring_ctrl_c() -> Iterator[None]:
    """Processes that start now inherit that, and so leave Ctrl-C to this one."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    previous = signal.signal(signal.SIGINT, signal.SIG_IGN)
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
        executor.shutdown(wait=False, cancel_futures=True)


def _prepare_worker(parent: int) -> None:
    """A worker prints to standard error only, and does not outlive a parent that was killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr
    time_limit.last_resort = time_limit.end_process
    child.end_with_parent(parent)


def _work_on(parcel: Parcel) -> Any:
    with refusing_exits():
        return carry_out(parcel)


def _kill_frozen_workers(finished: threading.Event) -> None:
    """The pool notices a dead worker, but would wait for ever for one that has been suspended."""
    seconds_frozen: Counter[int] = Counter()
    while sys.platform == "linux" and not finished.wait(1):
        for worker in multiprocessing.active_children():
            with suppress(ChildProcessError, ProcessLookupError):
                pid = worker.pid or 0
                frozen = os.waitid(os.P_PID, pid, os.WSTOPPED | os.WNOHANG | os.WNOWAIT)
                seconds_frozen[pid] = seconds_frozen[pid] + 1 if frozen else 0
                if seconds_frozen[pid] > child.SILENCE_SECONDS:
                    os.kill(pid, signal.SIGKILL)


@contextmanager
def _processes(jobs: int) -> Iterator[Spread]:
    require("bench", "--jobs", "joblib", "cloudpickle")
    import warnings

    from joblib import Parallel, delayed

    def spread(work: Callable[[Item], Result], items: Iterable[Item], /) -> Iterator[Result]:
        tasks = [delayed(_work_on)(pack(work, item)) for item in items]
        with _ignoring_ctrl_c():
            results = parallel(tasks)
        yield from results

    options = {"batch_size": 1, "initializer": _prepare_worker, "initargs": (os.getpid(),)}
    # joblib warns of the tasks that it drops on Ctrl-C.
    warnings.filterwarnings("ignore", message=".*tasks (which were still|have been successfully)")
    finished = threading.Event()
    threading.Thread(target=_kill_frozen_workers, args=(finished,), daemon=True).start()
    try:
        with Parallel(jobs, "loky", return_as="generator_unordered", max_nbytes=None, **options) as parallel:
            yield spread
    except BrokenExecutor:
        raise WorkerDiedError("A worker process died or froze; it may have run out of memory.") from None
    finally:
        finished.set()
