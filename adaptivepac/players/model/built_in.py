"""The built-in model of the player, as a `Predictor`."""

from numpy.typing import ArrayLike

from adaptivepac.players.model.behaviour import modelled
from adaptivepac.players.model.forecaster import Forecaster
from adaptivepac.players.model.player_model import PlayerModel
from adaptivepac.players.model.predictor import Games, Predictor, State
from adaptivepac.players.model.prior import Prior
from adaptivepac.players.model.refit import refitted
from adaptivepac.players.view import View, game_behind
from adaptivepac.sim.maze import MOVES, Maze


class BuiltIn(Predictor):
    policy = modelled

    def __init__(self, prior: Prior | None = None) -> None:
        self._prior = prior
        self._latest: tuple[State, Maze, Forecaster] | None = None  # making a forecaster takes a millisecond

    def start(self) -> State:
        return PlayerModel.unknown(self._prior).to_arrays()

    def fit(self, state: State, games: Games) -> State:
        return refitted(PlayerModel.from_arrays(state), games.traces, games.steps, self._prior).to_arrays()

    def chances(self, view: View, state: State) -> dict[str, float]:
        (maze, position), latest = game_behind(view), self._latest
        if latest is None or latest[0] is not state or latest[1] is not maze:
            latest = self._latest = state, maze, Forecaster(PlayerModel.from_arrays(state), maze)
        chances = latest[2].chances(position)
        return {way: chances[MOVES[way]] for way in view.legal}

    def traits(self, state: State, maze: Maze) -> ArrayLike:
        return PlayerModel.from_arrays(state).actor(maze).weights.ravel()
