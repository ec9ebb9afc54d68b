"""Gives a plain-Python policy an address, so that compiled code can ask it as it asks a compiled one."""

import ctypes
from collections.abc import Callable

POLICY = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_void_p] * 4, ctypes.c_int64)
"""Takes the addresses of the tables, the position, the context and the weights, and who is asked."""


class Callback:
    """An exception cannot pass through compiled code, so it waits here for `raise_failure`."""

    def __init__(self, answer: Callable[[int], int], fallback: int) -> None:
        """`answer` gets the position's address. Once it has failed, every answer is `fallback`."""
        failures: list[BaseException] = []

        def call(_tables: int, position: int, *_: int) -> int:
            try:
                return fallback if failures else answer(position)
            except BaseException as error:
                failures.append(error)
                return fallback

        self._failures, self._function = failures, POLICY(call)
        self.address = ctypes.cast(self._function, ctypes.c_void_p).value or 0

    def raise_failure(self) -> None:
        if self._failures:
            raise self._failures.pop()
