"""Workers on a Dask cluster. The scheduler hands a dead worker's task to another."""

import logging
import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

import dask.config
import distributed

from adaptivepac.bench.fingerprint import fingerprint
from adaptivepac.bench.pool import Item, Result, Spread, on_interrupt
from adaptivepac.support.errors import AdaptivePacError, BadInputError

LOCAL = "local"
_LOOPBACK = "127.0.0.1"
_CONNECT_SECONDS, _WORKER_SECONDS = 10, 120
_LOCAL_SETTINGS = {
    "logging": {"distributed": "critical"},
    "distributed.worker.profile.enabled": False,
    # On a busy machine, a killed worker takes longer to come back than Dask would wait.
    "distributed.deploy.lost-worker-timeout": "10 minutes",
}
_dask: Any = distributed  # much of its interface has no annotations


@contextmanager
def local_cluster(jobs: int) -> Iterator[str]:
    """A scheduler and its worker processes, on loopback only. Yields the scheduler's address."""
    with dask.config.set(_LOCAL_SETTINGS):
        with on_interrupt(signal.SIG_IGN):
            cluster = _dask.LocalCluster(
                n_workers=jobs,
                threads_per_worker=1,
                host=_LOOPBACK,
                dashboard_address=None,
                scheduler_kwargs={"dashboard_address": f"{_LOOPBACK}:0"},
                silence_logs=logging.CRITICAL,
                memory_limit=0,
            )
        with cluster:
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


def _check_workers(client: Any) -> None:
    try:
        client.wait_for_workers(1, timeout=_WORKER_SECONDS)
    except TimeoutError:
        raise BadInputError(f"No worker joined the cluster within {_WORKER_SECONDS} seconds.") from None
    try:
        builds = set(client.run(fingerprint).values())
    except ImportError:
        builds = {""}
    if builds - {fingerprint()}:
        raise BadInputError("Every worker of the cluster needs the same version of adaptivepac as this one.")


def _hushed(work: Callable[[Item], Result], item: Item) -> Result:
    """What somebody's brain prints must not reach the standard output that local workers share."""
    sys.stdout = sys.stderr
    return work(item)


@contextmanager
def cluster_workers(address: str, jobs: int) -> Iterator[Spread]:
    def spread(work: Callable[[Item], Result], items: Iterable[Item], /) -> Iterator[Result]:
        # Wrapped, since Dask would search tuples and dataclasses for tasks of its own.
        waiting = _dask.as_completed(loop=client.loop)
        for turn, item in enumerate(items):
            key = f"adaptivepac-{os.urandom(8).hex()}"
            waiting.add(client.submit(partial(_hushed, work, item), key=key, priority=-turn))
        for future in waiting:
            yield future.result()

    with ExitStack() as stack:
        if address.lower() == LOCAL:
            client = stack.enter_context(_connect(stack.enter_context(local_cluster(jobs))))
        else:
            client = stack.enter_context(_connect(address))
            _check_workers(client)
        try:
            yield spread
        except _dask.KilledWorker:
            raise AdaptivePacError("One task killed worker after worker; it may need more memory.") from None
        except (CancelledError, _dask.comm.CommClosedError):
            raise AdaptivePacError("Lost the connection to the Dask scheduler.") from None
