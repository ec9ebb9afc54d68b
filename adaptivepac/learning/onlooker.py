"""Gets to know a player from recorded games, with a refit on every beat, just as in a sitting."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from adaptivepac.brains.conditions import BEAT
from adaptivepac.learning.memory import kept
from adaptivepac.measures.trace import Trace
from adaptivepac.players.model.player_model import PlayerModel
from adaptivepac.players.model.prior import Prior
from adaptivepac.players.model.refit import refitted
from adaptivepac.sim.maze import Maze

_GLIMPSED_STEPS = 1500


class Onlooker:
    """Is told of each game's progress, and holds the model as it stood then."""

    def __init__(self, prior: Prior | None = None) -> None:
        self.model, self._prior = PlayerModel.unknown(prior), prior
        self._finished: tuple[Trace, ...] = ()
        self._steps = 0

    def beats_in(self, trace: Trace) -> range:
        """The numbers of steps into the next game after which a round is due."""
        return range(BEAT - self._steps % BEAT, trace.steps + 1, BEAT)

    def refit(self, trace: Trace, steps: int) -> None:
        """On the finished games, and so many steps of the next."""
        games = kept(self._finished, replace(trace.first(steps)))
        self.model = refitted(self.model, games, self._steps + steps, self._prior)

    def finish(self, trace: Trace) -> None:
        # What is observed of a game is cached for as long as it lives, so only a copy is handed on.
        self._finished, self._steps = kept(self._finished, replace(trace)), self._steps + trace.steps


def model_of(traces: Iterable[Trace]) -> PlayerModel:
    """After all these games. One refit a game is enough where nobody needs the models in between."""
    onlooker = Onlooker()
    for trace in traces:
        onlooker.refit(trace, trace.steps)
        onlooker.finish(trace)
    return onlooker.model


def glimpse(traces: Sequence[Trace]) -> PlayerModel:
    """From a single refit, on the latest games on the maze that has been played most."""
    steps = Counter[Maze]()
    for trace in traces:
        steps[trace.maze] += trace.steps
    games = [replace(trace) for trace in traces if trace.maze == steps.most_common(1)[0][0]]
    return refitted(PlayerModel.unknown(), games, min(steps[games[0].maze], _GLIMPSED_STEPS))
