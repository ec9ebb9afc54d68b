"""What every way of spreading work has in common."""

import pickle
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, Protocol, TypeVar

from adaptivepac.support.errors import BadInputError
from adaptivepac.support.plugins import files_named_in, load_file

Item = TypeVar("Item")
Result = TypeVar("Result")

Parcel = tuple[list[Path], bytes]
"""A piece of work for another process: the plug-ins to load, and then what to unpickle."""


class Spread(Protocol):
    def __call__(self, work: Callable[[Item], Result], items: Iterable[Item], /) -> Iterator[Result]:
        """Like `map`, but in the order in which the results are ready."""


def pack(work: Callable[[Item], Result], item: Item) -> Parcel:
    """A class from a script or a notebook travels whole."""
    import cloudpickle

    try:
        pickled = cloudpickle.dumps((work, item))
    except (TypeError, pickle.PicklingError) as error:
        raise BadInputError(f"This brain or player cannot be sent to another process: {error}.") from error
    return files_named_in(pickled), pickled


def carry_out(parcel: Parcel) -> Any:
    files, pickled = parcel
    for file in files:
        load_file(file)
    work, item = pickle.loads(pickled)
    return work(item)
