"""Workers on a Dask cluster. The scheduler hands a dead worker's task to another."""

import logging
import os
import queue
import signal
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing import resource_tracker
from typing import Any

import dask.config
import distributed

from adaptivepac.bench.pool import Instead, Item, Parcel, Result, Spread, given_up, pack, unpack
from adaptivepac.support import time_limit
from adaptivepac.support.errors import AdaptivePacError, BadInputError, WorkerDiedError
from adaptivepac.support.fingerprint import fingerprint
from adaptivepac.support.variables import restoring_variables

LOCAL = "local"
_LOOPBACK = "127.0.0.1"
_CONNECT_SECONDS, _SCHEDULER_SECONDS, _WORKER_SECONDS = 10, 30, 120
_LOOK_SECONDS, _CLOSE_SECONDS = 1.0, 0.5
_LOCAL_SETTINGS = {
    "logging": {"distributed": "critical"},
    "distributed.worker.profile.enabled": False,
    "distributed.scheduler.worker-ttl": "60 seconds",
    # On a busy machine, a killed worker takes longer to come back than Dask would wait.
    "distributed.deploy.lost-worker-timeout": "10 minutes",
}
_OTHER_BUILD = "Every worker of the cluster needs the same version of adaptivepac as this one."
_KILLER = "One task ended worker after worker: by a crash, for lack of memory, or by taking too long."
_dask: Any = distributed  # much of its interface has no annotations
_LOST = (CancelledError, OSError, _dask.comm.CommClosedError, _dask.client.ClosedClientError)
_notices = logging.getLogger("adaptivepac")  # unless a program says otherwise, these go to standard error


@contextmanager
def _children_deaf_to_the_terminal() -> Iterator[None]:
    """Threads and processes that start now inherit the block. This process's other threads still hear it."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGHUP])
    try:
        # Python's helper that tidies up after us. Its start would lift the block on Ctrl-C, so it goes first.
        with restoring_variables("PYTHONWARNINGS"):
            os.environ["PYTHONWARNINGS"] = "ignore"  # it would complain of having work to do
            resource_tracker.ensure_running()
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def _closing_briefly(part: Any) -> Iterator[Any]:
    """After a failure or a request to stop, there is no time to wait for a polite goodbye."""
    try:
        yield part
    except BaseException:
        with suppress(Exception):
            part.close(timeout=_CLOSE_SECONDS)
        raise
    part.close()


@contextmanager
def _dask_silent() -> Iterator[None]:
    """It logs a traceback for each connection that it loses, where we say one line."""
    with ExitStack() as undo:
        for logger in map(logging.getLogger, ("distributed", "distributed.client", "tornado", "asyncio")):
            undo.callback(logger.setLevel, logger.level)
            logger.setLevel(logging.CRITICAL + 1)
        yield


@contextmanager
def local_cluster(jobs: int) -> Iterator[str]:
    """A scheduler and its worker processes, on loopback only. Yields the scheduler's address."""
    with dask.config.set(_LOCAL_SETTINGS):
        with _children_deaf_to_the_terminal():
            cluster = _dask.LocalCluster(
                n_workers=jobs,
                threads_per_worker=1,
                host=_LOOPBACK,
                dashboard_address=None,
                scheduler_kwargs={"dashboard_address": f"{_LOOPBACK}:0"},
                silence_logs=logging.CRITICAL,
                memory_limit=0,
            )
        with _closing_briefly(cluster):
            yield cluster.scheduler_address


def _connect(address: str) -> Any:
    if not address.strip():
        raise BadInputError(f"--cluster takes a scheduler's address, as tcp://HOST:8786, or {LOCAL}.")
    try:
        return _dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError, _dask.comm.CommClosedError):
        raise BadInputError(
            f"No Dask scheduler answers at {address!r}. Give tcp://HOST:PORT, or {LOCAL} to start one here."
        ) from None


def _task(parcel: Parcel) -> Callable[[], list[Parcel]]:
    """Gives its result in a list, which is empty on a worker of another build; one may join at any time.

    An inner function travels whole, so it runs even where adaptivepac is not installed.
    """
    build, limit = fingerprint(), {time_limit.VARIABLE: str(time_limit.move_seconds())}

    def run() -> list[Parcel]:
        try:
            from adaptivepac.bench.pool import carry_out
            from adaptivepac.support import time_limit
            from adaptivepac.support.fingerprint import fingerprint
            from adaptivepac.support.stopping import abandon
        except ImportError:
            return []
        sys.stdout = sys.stderr  # what somebody's brain prints must spoil no result
        os.environ.update(limit)
        with time_limit.enforced(lambda late: abandon(late.exit_status, late)):
            return [carry_out(parcel)] if fingerprint() == build else []

    return run


def _next_done(client: Any, done: "queue.SimpleQueue[Any]") -> Any:
    """Waits for as long as the scheduler answers and has a worker."""
    deserted_at = None
    while True:
        with suppress(queue.Empty):
            return done.get(timeout=_LOOK_SECONDS)
        if client.scheduler is None:
            raise CancelledError
        if client.sync(client.scheduler.ncores, callback_timeout=_SCHEDULER_SECONDS):
            deserted_at = None
        elif deserted_at is None:
            deserted_at = time.monotonic()
            _notices.warning(f"Notice: the cluster has no worker. Waiting up to {_WORKER_SECONDS} s for one.")
        elif time.monotonic() - deserted_at > _WORKER_SECONDS:
            raise BadInputError(f"No worker joined the cluster within {_WORKER_SECONDS} seconds.")


@contextmanager
def cluster_workers(address: str, jobs: int) -> Iterator[Spread]:
    def spread(
        work: Callable[[Item], Result], items: Iterable[Item], /, instead: Instead | None = None
    ) -> Iterator[Result]:
        done: queue.SimpleQueue[Any] = queue.SimpleQueue()
        given = {}
        try:
            for turn, item in enumerate(items):
                key = f"adaptivepac-{os.urandom(8).hex()}"
                given[key] = item
                client.submit(_task(pack((work, item))), key=key, priority=-turn).add_done_callback(done.put)
            for _ in given:
                future = _next_done(client, done)
                try:
                    results = future.result(timeout=_WORKER_SECONDS)
                except _dask.KilledWorker:
                    yield given_up(given[future.key], WorkerDiedError(_KILLER), instead)
                    continue
                if not results:
                    raise BadInputError(_OTHER_BUILD)
                yield unpack(results[0])
        except _LOST:
            raise AdaptivePacError("Lost the connection to the Dask scheduler.") from None

    with ExitStack() as stack:
        stack.enter_context(_dask_silent())
        if address.lower() == LOCAL:
            address = stack.enter_context(local_cluster(jobs))
        client = stack.enter_context(_closing_briefly(_connect(address)))
        yield spread
