"""Interest as the HUD shows it: over the latest games, and an estimate until there are 50."""

from collections import deque

import numpy as np

from adaptivepac.measures.interest import SAMPLE, Measures, Parameters, measure
from adaptivepac.sim.log import Results

_KEPT_HISTORY = 500


class Meter:
    def __init__(self, parameters: Parameters) -> None:
        self._parameters = parameters
        self._results: deque[Results] = deque(maxlen=_KEPT_HISTORY + SAMPLE)
        self._history: deque[float] = deque(maxlen=_KEPT_HISTORY)
        self._measures: Measures | None = None
        self._unmeasured = 0  # measuring waits for a reader, and a benchmark has none
        self.games = 0

    @property
    def measures(self) -> Measures | None:
        """Of the latest 50 finished games; None before the first."""
        self._catch_up()
        return self._measures

    @property
    def history(self) -> deque[float]:
        """Interest after each of the latest games."""
        self._catch_up()
        return self._history

    @property
    def is_estimate(self) -> bool:
        return self.games < SAMPLE

    def add(self, result: Results) -> None:
        self._results.append(result)
        self.games += 1
        self._unmeasured = min(self._unmeasured + 1, _KEPT_HISTORY)

    def including(self, *more: Results) -> Measures:
        return self._of_latest([*self._results, *more])

    def of_game(self, result: Results) -> Measures:
        return measure(result, self._parameters)

    def _catch_up(self) -> None:
        while self._unmeasured:
            self._unmeasured -= 1
            self._measures = self._of_latest(list(self._results)[: len(self._results) - self._unmeasured])
            self._history.append(self._measures.interest)

    def _of_latest(self, results: list[Results]) -> Measures:
        # Joined as bytes: numpy is slow to concatenate many records.
        rows = np.frombuffer(b"".join(row.tobytes() for row in results[-SAMPLE:]), results[0].dtype)
        return measure(rows, self._parameters)
