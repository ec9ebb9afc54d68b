"""Guesses each turn at a junction with the model as it stood before the move."""

import numpy as np

from adaptivepac.brains.conditions import Conditions
from adaptivepac.learning.memory import TeamMemory
from adaptivepac.players.model.guess import Guess
from adaptivepac.players.model.model import Forecast, open_model
from adaptivepac.sim.log import Moves
from adaptivepac.sim.maze import STAY, Maze
from adaptivepac.sim.position import Position
from adaptivepac.sim.step import repeat_step
from adaptivepac.sim.tables import places_of, tables_of


class Guesser:
    """Lasts for a sitting. It must `adopt` a model before it can guess."""

    forecast: Forecast
    _maze: Maze

    def __init__(self) -> None:
        self.of_game: list[Guess] = []

    def adopt(self, memory: TeamMemory, conditions: Conditions) -> None:
        self._maze = conditions.maze
        self.forecast = open_model(conditions.model).forecast(memory.player_model, self._maze)

    def new_game(self) -> None:
        self.of_game = []

    def watch(self, before: Position, moves: Moves) -> list[Guess]:
        """Scores the steps that were played from a position. Each guess sees only what came before it."""
        position, guesses = before, []
        if len(moves) > 1:
            position, by_step = before.copy(), np.pad(moves, ((before.step, 0), (0, 0)))
        for nth, move in enumerate(moves[:, 0].tolist()):
            if nth > 0:
                repeat_step(tables_of(self._maze), position, by_step)
            if move != STAY and (chances := self.forecast(position)):
                guesses.append(Guess(position.step, places_of(self._maze)[position.player], chances, move))
        self.of_game += guesses
        return guesses
