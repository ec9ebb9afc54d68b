"""A kept game or run as a row of moments that can be gone through both ways. It runs the compiled rules."""

from collections import deque
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from adaptivepac.play.run_events import Event, Standing
from adaptivepac.play.run_replay import moments
from adaptivepac.players.model.guess import RECENT, Guess
from adaptivepac.sim.log import Frame
from adaptivepac.sim.replay import frames
from adaptivepac.storage.formats.replays import Replay

_KEPT_MOMENTS = 1000  # to go back farther, it plays again from the start


class Shown(NamedTuple):
    """As a run's `Moment`, but a Classic game has no standing."""

    game: int
    frame: Frame
    events: tuple[Event, ...]
    standing: Standing | None


class Playback:
    """Each game gives a moment for its start, and one for each step."""

    def __init__(self, replay: Replay) -> None:
        self._replay = replay
        *self.starts, self.length = accumulate((log.steps + 1 for log in replay.logs), initial=0)
        """Where each game begins, and how many moments there are."""
        self._guesses = [replay.guesses_of(game) for game in range(len(replay.logs))]
        self._rewind()

    def _rewind(self) -> None:
        run = self._replay.run_log
        self._coming: Iterator[Shown] = (
            (Shown(*moment) for moment in moments(run))
            if run
            else (Shown(0, frame, (), None) for frame in frames(self._replay.log))
        )
        self._kept: deque[Shown] = deque(maxlen=_KEPT_MOMENTS)
        self._played = 0

    def at(self, index: int) -> Shown:
        if index < self._played - len(self._kept):
            self._rewind()
        while self._played <= index:
            self._kept.append(next(self._coming))
            self._played += 1
        return self._kept[index - self._played]

    def guesses(self, shown: Shown) -> list[Guess]:
        """Of its game, up to that moment."""
        return [guess for guess in self._guesses[shown.game] if guess.step < shown.frame.step]

    def latest_guesses(self, shown: Shown) -> list[Guess]:
        earlier = (guess for game in self._guesses[: shown.game] for guess in game[-RECENT:])
        return [*earlier, *self.guesses(shown)][-RECENT:]
