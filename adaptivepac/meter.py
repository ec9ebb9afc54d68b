"""Interest as the HUD shows it: over the latest games, and an estimate until there are 50."""

from collections import deque

import numpy as np

from adaptivepac.interest import SAMPLE, Measures, Parameters, measure
from adaptivepac.sim.arena import Results

_KEPT_HISTORY = 500


class Meter:
    def __init__(self, parameters: Parameters) -> None:
        self._parameters = parameters
        self._recent: deque[Results] = deque(maxlen=SAMPLE)
        self.games = 0
        self.measures: Measures | None = None
        """Of the latest 50 finished games; None before the first."""
        self.history: deque[float] = deque(maxlen=_KEPT_HISTORY)
        """Interest after each of the latest games."""

    @property
    def is_estimate(self) -> bool:
        return self.games < SAMPLE

    def add(self, result: Results) -> None:
        self._recent.append(result)
        self.games += 1
        self.measures = self.including()
        self.history.append(self.measures.interest)

    def including(self, *more: Results) -> Measures:
        # Joined as bytes: numpy is slow to concatenate many records.
        rows = [*self._recent, *more][-SAMPLE:]
        return measure(
            np.frombuffer(b"".join(row.tobytes() for row in rows), rows[0].dtype), self._parameters
        )

    def of_game(self, result: Results) -> Measures:
        return measure(result, self._parameters)
