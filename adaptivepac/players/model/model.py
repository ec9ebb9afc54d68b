"""Opens a model of the player, and stands between it and the game.

A memory has one dict of arrays for all models. A plug-in's lie there under "ClassName/key", beside those of
the built-in model, so that no file names code and nothing is lost while the plug-in is not in use.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import cache, partial
from typing import Any

import numpy as np

from adaptivepac.measures.trace import Trace
from adaptivepac.players.model.built_in import BuiltIn
from adaptivepac.players.model.guess import Chances
from adaptivepac.players.model.memo import memoised
from adaptivepac.players.model.player_model import PlayerModel
from adaptivepac.players.model.predictor import Games, Predictor, State, models_view
from adaptivepac.players.view import LazyView
from adaptivepac.sim.atlas import Atlas
from adaptivepac.sim.chance import COUNT, NTH
from adaptivepac.sim.context import Context
from adaptivepac.sim.maze import DIRECTIONS, Maze
from adaptivepac.sim.policy import Actor, Policy
from adaptivepac.sim.position import Position
from adaptivepac.sim.rules import FLEEING
from adaptivepac.support.arguments import split_arguments, with_arguments
from adaptivepac.support.arrays import finite_arrays
from adaptivepac.support.blame import blaming, is_built_in
from adaptivepac.support.errors import BadInputError, PluginError
from adaptivepac.support.plugins import load_class, names_code

Forecast = Callable[[Position], Chances | None]
"""The guess at a turn. It is None away from a junction, and while any ghost is edible."""

_DRAWS = 200  # of a compiled policy, which stand in for its chances if it gives none
_TOLERANCE = 1e-3  # of the sum of the chances


class Model:
    """A predictor whose every answer is checked. Its methods take and return a memory's whole dict."""

    def __init__(self, predictor: Predictor, name: str = "") -> None:
        self.predictor, self.name = predictor, name or type(predictor).__name__
        self.culprit, self.is_built_in = f"The model {self.name}", is_built_in(predictor)
        self._prefix = "" if self.is_built_in else f"{self.name}/"
        self.has_chances = type(predictor).chances is not Predictor.chances
        if not (isinstance(predictor.policy, Policy) or (predictor.policy is None and self.has_chances)):
            raise PluginError(f"{self.culprit} needs a method chances(view, state), or a compiled policy.")

    def state_in(self, arrays: State) -> State:
        """The model's own part, which it cannot change in place."""
        if self.is_built_in:
            return arrays or self.predictor.start()
        with self._guard():
            start = self._checked(self.predictor.start(), "start")
        own = {key.removeprefix(self._prefix): arrays[key] for key in arrays if key.startswith(self._prefix)}
        return {key: np.broadcast_to(array, array.shape) for key, array in (start | own).items()}

    def fitted(self, arrays: State, games: Games) -> State:
        state = self.state_in(arrays)
        with self._guard():
            state = self._checked(self.predictor.fit({key: state[key].copy() for key in state}, games), "fit")
        others = {key: arrays[key] for key in arrays if not self._owns(key)}
        return others | {self._prefix + key: array for key, array in state.items()}

    def actor(self, arrays: State, maze: Maze) -> Actor:
        """The player as the ghosts imagine them."""
        state, policy = self.state_in(arrays), self.predictor.policy
        if policy is None:
            return memoised(partial(self._asked, Atlas(maze), state))
        with self._guard():
            actor = Actor(policy, np.ravel(self.predictor.traits(state, maze)))
            _ = actor.address  # compiles it here, where a mistake is blamed
        return actor

    def forecast(self, arrays: State, maze: Maze) -> Forecast:
        atlas = Atlas(maze)
        if self.has_chances:
            chances = partial(self._asked, atlas, self.state_in(arrays))
        else:
            chances = partial(self.drawn, atlas, self.actor(arrays, maze))

        def at_a_turn(position: Position) -> Chances | None:
            is_turn = (
                COUNT[atlas.tables.exits[position.player]] > 2 and FLEEING not in position.modes.tolist()
            )
            return chances(position) if is_turn else None

        return at_a_turn

    def drawn(self, atlas: Atlas, actor: Actor, position: Position) -> Chances:
        """The share of a compiled policy's moves that take each way, with half a move added to each."""
        imagined, context, exits = position.copy(), Context(position), atlas.tables.exits[position.player]
        imagined.player_random, counts = 0, dict.fromkeys(NTH[exits, : COUNT[exits]].tolist(), 0.5)
        with self._guard():
            moves = [
                actor.choose(atlas.tables, imagined, context, actor.weights[0], 0) for _ in range(_DRAWS)
            ]
        for move in moves:
            if move in counts:
                counts[move] += 1
            elif move != len(DIRECTIONS):
                raise PluginError(f"{self.culprit} drew the illegal move {move}.")
        up, down, left, right = (counts.get(way, 0) / sum(counts.values()) for way in range(4))
        return up, down, left, right

    def _asked(
        self, atlas: Atlas, state: State, position: Position, kind: type[LazyView] = LazyView
    ) -> Chances:
        view = models_view(atlas, position, kind)
        with self._guard(moves=1):
            answer = self.predictor.chances(view, state)
        try:
            up, down, left, right = chances = [float(answer.get(way, 0)) for way in DIRECTIONS]
            total = sum(float(answer.get(way, 0)) for way in view.legal)
            if min(chances) >= 0 and abs(total - 1) < _TOLERANCE and sum(answer.values()) < total + 1e-6:
                return up, down, left, right
        except (AttributeError, TypeError, ValueError):
            pass
        raise PluginError(
            f"{self.culprit} returned {answer!r:.120} at {view.player}. It must return a dict with a chance "
            f"for each of {', '.join(view.legal)}, and they must add up to 1."
        )

    def _owns(self, key: str) -> bool:
        return "/" not in key if self.is_built_in else key.startswith(self._prefix)

    def _guard(self, **moves: Any) -> AbstractContextManager[None]:
        return nullcontext() if self.is_built_in else blaming(self.culprit, **moves)

    def _checked(self, state: object, method: str) -> State:
        if not isinstance(state, Mapping):
            raise PluginError(f"{self.culprit} must return its state from {method}, as a dict of arrays.")
        return finite_arrays(state, self.culprit)


_BUILT_IN = Model(BuiltIn())


def open_model(choice: object = None) -> Model:
    """Opens `file.py:Class(arguments)`, a class or an instance. None and "built-in" are the built-in one."""
    if choice is None or (isinstance(choice, str) and choice.lower() == "built-in"):
        return _BUILT_IN
    if isinstance(choice, str):
        return _named(choice)
    return Model(choice) if isinstance(choice, Predictor) else _made(choice, {})


@cache
def _named(name: str) -> Model:
    if not names_code(name):
        raise BadInputError(f"Name a model as file.py:Class or built-in, and not as {name!r}.")
    return _made(load_class(name, "model"), split_arguments(name)[1])


def _made(kind: object, arguments: dict[str, Any]) -> Model:
    name = getattr(kind, "__name__", type(kind).__name__)
    if not (isinstance(kind, type) and issubclass(kind, Predictor)):
        raise PluginError(f"The model {name} must be a subclass of adaptivepac.Predictor.")
    with blaming(f"The model {name}"):
        return Model(kind(**arguments), with_arguments(name, arguments))


def after_play(model: Model, arrays: State, traces: Sequence[Trace], steps: int) -> State:
    """The arrays after `steps` steps of play in all, which end with these games.

    The built-in model is fitted beside a plug-in. It counts the steps, and notices a change of player.
    """
    is_known = any(key.startswith(f"{model.name}/") for key in arrays)
    games = Games(traces, steps, steps - PlayerModel.from_arrays(arrays).fitted_at if is_known else steps)
    return model.fitted(arrays if model.is_built_in else _BUILT_IN.fitted(arrays, games), games)
