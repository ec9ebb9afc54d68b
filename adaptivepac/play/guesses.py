"""Guesses each turn at a junction with the model as it stood before the move, and keeps the score."""

from collections import deque

import numpy as np

from adaptivepac.brains.conditions import Conditions
from adaptivepac.learning.memory import TeamMemory
from adaptivepac.players.model.guess import RECENT, Chances, Guess
from adaptivepac.players.model.model import Forecast, open_model
from adaptivepac.sim.log import Moves
from adaptivepac.sim.maze import STAY, Maze
from adaptivepac.sim.position import Position
from adaptivepac.sim.step import repeat_step
from adaptivepac.sim.tables import places_of, tables_of


class Guesser:
    """Lasts for a sitting. It must `adopt` a model before it can guess."""

    _forecast: Forecast
    _maze: Maze

    def __init__(self) -> None:
        self.of_game: list[Guess] = []
        self.latest: deque[Guess] = deque(maxlen=RECENT)
        self.right = self.total = 0

    @property
    def recent(self) -> tuple[int, int]:
        """How many of the latest guesses were right, and of how many."""
        return sum(guess.right for guess in self.latest), len(self.latest)

    def adopt(self, memory: TeamMemory, conditions: Conditions) -> None:
        self._maze = conditions.maze
        self._forecast = open_model(conditions.model).forecast(memory.player_model, self._maze)

    def new_game(self) -> None:
        self.of_game = []

    def expectation(self, position: Position) -> Chances | None:
        """The chances of the next move; None where there is nothing to guess."""
        return self._forecast(position)

    def watch(self, before: Position, moves: Moves) -> list[Guess]:
        """Scores the steps that were played from a position. Each guess sees only what came before it."""
        position, guesses = before, []
        if len(moves) > 1:
            position, by_step = before.copy(), np.pad(moves, ((before.step, 0), (0, 0)))
        for nth, move in enumerate(moves[:, 0].tolist()):
            if nth > 0:
                repeat_step(tables_of(self._maze), position, by_step)
            if move != STAY and (chances := self.expectation(position)):
                guesses.append(Guess(position.step, places_of(self._maze)[position.player], chances, move))
        self.of_game += guesses
        self.latest += guesses
        self.right += sum(guess.right for guess in guesses)
        self.total += len(guesses)
        return guesses
