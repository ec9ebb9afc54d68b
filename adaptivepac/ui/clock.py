"""Time as the event loop sees it."""

import time

_GLANCE = 0.002


class Clock:
    def now(self) -> float:
        return time.perf_counter()

    def wait(self, seconds: float, watchful: bool) -> None:
        """A watchful wait is cut short, so that a key counts from when it was pressed, not from a frame."""
        time.sleep(min(seconds, _GLANCE) if watchful else seconds)


class SteppedClock(Clock):
    """Time that passes only by waiting, so that a recording is even however slowly it is drawn."""

    def __init__(self, paced: bool = False) -> None:
        """`paced` also waits for real, for somebody who is watching."""
        self._paced = paced
        self._now = 0.0

    def now(self) -> float:
        return self._now

    def wait(self, seconds: float, watchful: bool) -> None:
        self._now += seconds
        if self._paced:
            time.sleep(seconds)
