"""The environment's variables, which are how a setting reaches the processes that we start."""

import os
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def restoring_variables(*names: str) -> Iterator[None]:
    before = {name: os.environ[name] for name in names if name in os.environ}
    try:
        yield
    finally:
        for name in names:
            os.environ.pop(name, None)
        os.environ.update(before)
