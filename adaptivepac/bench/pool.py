"""Spreads work over threads, child processes or machines (Dask), behind one function."""

import pickle
import queue
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Protocol, TypeVar

import cloudpickle

from adaptivepac.support.child import Child, Line
from adaptivepac.support.errors import AdaptivePacError, BadInputError, TimeLimitError, WorkerDiedError
from adaptivepac.support.plugins import files_named_in, load_file
from adaptivepac.support.time_limit import LONG_CALL_MOVES, limited, move_seconds

Key = TypeVar("Key")
Item = TypeVar("Item")
Result = TypeVar("Result")
Parcel = tuple[list[Path], bytes]
"""Something for another process: the plug-ins to load, and then what to unpickle."""
Instead = Callable[[Any, AdaptivePacError], Any]
"""Gives the result for an item that ended its process. Without one, the error is raised."""

_DIED = "A worker process ended or froze: by a crash, by a call of exit, or for lack of memory."


class Spread(Protocol):
    def __call__(
        self, work: Callable[[Item], Result], items: Iterable[Item], /, instead: Instead | None = None
    ) -> Iterator[Result]:
        """Like `map`, but in the order in which the results are ready."""


def require(extra: str, purpose: str, *modules: str) -> None:
    for module in modules:
        if find_spec(module) is None:
            raise BadInputError(f'{purpose} needs {module}: install it with pip install ".[{extra}]".')


def workers(
    jobs: int, *, compiled: bool = False, apart: bool = False, cluster: str | None = None
) -> AbstractContextManager[Spread]:
    """`compiled` work releases the interpreter, so threads do. With `apart`, even one job gets a process.

    `cluster` is a Dask scheduler's address, or `local` for one of our own with `jobs` workers.
    """
    if cluster is not None:
        require("cluster", "--cluster", "distributed")
        from adaptivepac.bench.cluster import cluster_workers

        return cluster_workers(cluster, jobs)
    if jobs == 1 and not apart:
        return nullcontext(lambda work, items, /, instead=None: map(work, items))
    return _threads(jobs, lambda work, item, _: work(item)) if compiled else _processes(jobs)


def attempts(
    spread: Spread, work: Callable[[Item], Result], items: Mapping[Key, Item]
) -> Iterator[tuple[Key, Result | AdaptivePacError]]:
    """Each item's result or, if the item is bad or ends its process, the error."""
    return spread(partial(_attempt, work), items.items(), lambda item, error: (item[0], error))


def _attempt(work: Callable[[Any], Any], item: tuple[Any, Any]) -> tuple[Any, Any]:
    try:
        with limited():
            return item[0], work(item[1])
    except BadInputError as error:
        return item[0], error


def pack(thing: object) -> Parcel:
    """A class from a script or a notebook travels whole."""
    try:
        pickled = cloudpickle.dumps(thing)
    except (TypeError, pickle.PicklingError) as error:
        raise BadInputError(f"This plug-in cannot be sent to another process: {error}.") from error
    return files_named_in(pickled), pickled


def unpack(parcel: Parcel) -> Any:
    for file in parcel[0]:
        load_file(file)
    return pickle.loads(parcel[1])


def carry_out(parcel: Parcel) -> Parcel:
    work, item = unpack(parcel)
    return pack(work(item))


def given_up(item: object, error: AdaptivePacError, instead: Instead | None) -> Any:
    if instead is None:
        raise error from None
    return instead(item, error)


@contextmanager
def _threads(jobs: int, do: Callable[[Any, Any, Instead | None], Any]) -> Iterator[Spread]:
    def spread(work: Any, items: Iterable[Any], /, instead: Instead | None = None) -> Iterator[Any]:
        return (
            done.result() for done in as_completed([executor.submit(do, work, one, instead) for one in items])
        )

    executor = ThreadPoolExecutor(jobs)
    try:
        yield spread
    finally:
        executor.shutdown(wait=False, cancel_futures=True)


def _serve(line: Line) -> None:
    while True:
        try:
            line.send(carry_out(line.receive()))
        except AdaptivePacError as error:
            error.add_note(traceback.format_exc())  # its cause does not travel
            line.send(error)


@contextmanager
def _processes(jobs: int) -> Iterator[Spread]:
    """Each thread waits on one child at a time, so a death is laid at the door of the right item."""
    idle: queue.SimpleQueue[Child] = queue.SimpleQueue()
    children: list[Child] = []
    over = False

    def ask(work: Any, item: Any, instead: Instead | None) -> Any:
        parcel = pack((work, item))
        try:
            child = idle.get_nowait()
        except queue.Empty:
            children.append(child := Child(_serve))
        if over:
            child.kill()
        child.send(parcel)
        try:
            # Native code that holds the interpreter silences the child, and gets the longest limit.
            answer = child.receive(LONG_CALL_MOVES * move_seconds())
        except (EOFError, TimeoutError, TimeLimitError) as error:
            child.kill()
            return given_up(
                item, error if isinstance(error, TimeLimitError) else WorkerDiedError(_DIED), instead
            )
        idle.put(child)
        if isinstance(answer, AdaptivePacError):
            raise answer
        return unpack(answer)

    try:
        with _threads(jobs, ask) as spread:
            yield spread
    finally:
        over = True
        for child in children:
            child.kill()
