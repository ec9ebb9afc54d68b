"""Fits a model of the player to recorded games, just as a sitting would."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from adaptivepac.brains.conditions import BEAT
from adaptivepac.learning.memory import kept
from adaptivepac.measures.trace import Trace
from adaptivepac.players.model.model import Model, open_model
from adaptivepac.players.model.player_model import PlayerModel
from adaptivepac.players.model.predictor import Games, State
from adaptivepac.players.model.refit import refitted
from adaptivepac.sim.maze import Maze

_GLIMPSED_STEPS = 1500


class OfflineFitter:
    """Is told of each game's progress, and holds the model's arrays as they stood then."""

    def __init__(self, model: Model) -> None:
        self.arrays: State = {}
        self._model, self._steps, self._fitted_at = model, 0, 0
        self._finished: tuple[Trace, ...] = ()

    def beats_in(self, trace: Trace) -> range:
        """The numbers of steps into the next game after which a round is due."""
        return range(BEAT - self._steps % BEAT, trace.steps + 1, BEAT)

    def refit(self, trace: Trace, steps: int) -> None:
        """Fits the finished games, and so many steps of the next."""
        traces, total = kept(self._finished, replace(trace.first(steps))), self._steps + steps
        self.arrays = self._model.fitted(self.arrays, Games(traces, total, total - self._fitted_at))
        self._fitted_at = total

    def finish(self, trace: Trace) -> None:
        # What is observed of a game is cached for as long as it lives, so only a copy is handed on.
        self._finished, self._steps = kept(self._finished, replace(trace)), self._steps + trace.steps


def model_of(traces: Iterable[Trace]) -> PlayerModel:
    """The built-in model after these games. One refit a game is enough, as nobody needs those in between."""
    fitter = OfflineFitter(open_model())
    for trace in traces:
        fitter.refit(trace, trace.steps)
        fitter.finish(trace)
    return PlayerModel.from_arrays(fitter.arrays)


def glimpse(traces: Sequence[Trace]) -> PlayerModel:
    """The built-in model from a single refit, on the latest games on the maze that has been played most."""
    steps = Counter[Maze]()
    for trace in traces:
        steps[trace.maze] += trace.steps
    ((maze, most),) = steps.most_common(1)
    games = [replace(trace) for trace in traces if trace.maze == maze]
    return refitted(PlayerModel.unknown(), games, min(most, _GLIMPSED_STEPS))
