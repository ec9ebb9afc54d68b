"""Plays a run's log again, with its score. It runs the compiled rules."""

from collections import deque
from collections.abc import Iterator
from itertools import accumulate

from adaptivepac.play.run.events import Moment, RunStatus
from adaptivepac.play.run.score import Scorekeeper
from adaptivepac.sim.levels import Start, next_life
from adaptivepac.sim.replay import frames, verify
from adaptivepac.sim.rules import Outcome
from adaptivepac.sim.run_log import RunLog
from adaptivepac.storage.formats.replays import Replay

_KEPT_MOMENTS = 1000  # to go back farther, it plays again from the start


def moments(log: RunLog, keeper: Scorekeeper | None = None, check: bool = False) -> Iterator[Moment]:
    """The start of each game and each of its steps.

    Raises ValueError at a game that is out of place, and with `check` at one whose moves break the rules.
    """
    keeper, due, may_follow = keeper or Scorekeeper(log.rules, log), Start(), True
    for index, game in enumerate(log.games):
        keeper.begin_game(game.maze, *log.old_bluffs[index : index + 1])
        start = game.start
        found = game.rules, start.level, start.wave, set(start.eaten)
        if not may_follow or found != (keeper.rules, keeper.level, due.wave, set(due.eaten)):
            raise ValueError(f"game {index + 1} does not follow from the games before it")
        if check:
            verify(game)
        steps = frames(game)
        before = next(steps)
        yield Moment(index, before, (), keeper.status)
        for after in steps:
            yield Moment(index, after, keeper.count_step(before, after), keeper.status)
            before = after
        due = Start() if game.outcome == Outcome.CLEARED else next_life(game.maze, game.rules, start, before)
        may_follow = game.outcome != Outcome.PLAYING and not keeper.over


def verify_run(log: RunLog) -> RunStatus:
    """How the run stands at the end of its log. Raises ValueError for a log that breaks the rules."""
    return deque(moments(log, check=True), maxlen=1)[0].status


class Playback:
    """A replay as a row of moments that can be gone through both ways."""

    def __init__(self, replay: Replay) -> None:
        self._log = replay.run_log
        *self.starts, self.length = accumulate((log.steps + 1 for log in replay.logs), initial=0)
        """Where each game begins, and how many moments there are."""
        self._rewind()

    def _rewind(self) -> None:
        self._coming, self._played = moments(self._log), 0
        self._kept: deque[Moment] = deque(maxlen=_KEPT_MOMENTS)

    def at(self, index: int) -> Moment:
        if index < self._played - len(self._kept):
            self._rewind()
        while self._played <= index:
            self._kept.append(next(self._coming))
            self._played += 1
        return self._kept[index - self._played]
