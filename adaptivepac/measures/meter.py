"""Interest as the HUD shows it: a range that narrows as games are played."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from adaptivepac.measures.earnest import earnest_steps
from adaptivepac.measures.interest import SAMPLE, Measures, Parameters, measure
from adaptivepac.measures.interest_range import Reading, Sample, reading_of
from adaptivepac.sim.log import GameLog, Results
from adaptivepac.sim.maze import Maze

_KEPT_HISTORY = 200


@dataclass(frozen=True)
class MeterRecord:
    """What a meter takes from one day to the next."""

    samples: tuple[Sample, ...] = ()
    history: tuple[Reading, ...] = ()

    def __post_init__(self) -> None:
        shares = [share for sample in self.samples for share in sample]
        shares += [share for reading in self.history for share in reading._replace(games=0)]
        if not all(0 <= share <= 1.001 for share in shares):
            raise ValueError("a figure of the meter is not between 0 and 1")
        if not all(0 <= reading.games <= SAMPLE for reading in self.history):
            raise ValueError(f"a reading of the meter is not of 0 to {SAMPLE} games")


class Meter:
    def __init__(self, parameters: Parameters, past: MeterRecord | None = None) -> None:
        self._parameters, past = parameters, past or MeterRecord()
        self._maze: Maze | None = None
        self._results: deque[Results] = deque(maxlen=SAMPLE)
        self._samples = deque(past.samples, maxlen=SAMPLE)
        self._history = deque(past.history, maxlen=_KEPT_HISTORY)
        # Reading waits for a reader, and a benchmark has none.
        self._unread: deque[tuple[Results, GameLog, Parameters]] = deque(maxlen=_KEPT_HISTORY + SAMPLE)
        self._reading: Reading | None = None
        self.games = 0
        """Finished in this sitting, whether anybody played them or not."""

    def add(self, result: Results, log: GameLog) -> None:
        if self._maze not in (None, log.maze):
            self._results.clear()
            self._parameters = Parameters.of(log.maze, log.rules)
        self._maze = log.maze
        self._results.append(result)
        self._unread.append((result, log, self._parameters))
        self.games += 1

    @property
    def reading(self) -> Reading:
        """The reading of the latest 50 games that somebody played, also on earlier days."""
        self._catch_up()
        self._reading = self._reading or reading_of(self._samples, self._parameters)
        return self._reading

    @property
    def history(self) -> list[Reading]:
        """The reading after each of the latest games that counted."""
        self._catch_up()
        return list(self._history)

    @property
    def record(self) -> MeterRecord:
        self._catch_up()
        return MeterRecord(tuple(self._samples), tuple(self._history))

    @property
    def measures(self) -> Measures | None:
        """The plain measures of this sitting's latest 50 games on the present maze; None before the first."""
        return self.including() if self._results else None

    def including(self, *more: Results) -> Measures:
        results = [*self._results, *more][-SAMPLE:]
        # Joined as bytes: numpy is slow to concatenate many records.
        return self.of_game(np.frombuffer(b"".join(row.tobytes() for row in results), results[0].dtype))

    def of_game(self, result: Results) -> Measures:
        return measure(result, self._parameters)

    def _catch_up(self) -> None:
        while self._unread:
            result, log, parameters = self._unread.popleft()
            if earnest_steps(log):
                self._samples.append(Sample.of(result, parameters))
                self._reading = reading_of(self._samples, parameters)
                self._history.append(self._reading)
