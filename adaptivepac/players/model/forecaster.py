"""The chance that the built-in model gives each way, before the player has moved."""

import numpy as np

from adaptivepac.players.model.guess import Chances
from adaptivepac.players.model.layout import LAG
from adaptivepac.players.model.likelihood import Sums, log_likelihood
from adaptivepac.players.model.observation import blank_notes, note, note_votes
from adaptivepac.players.model.player_model import PlayerModel
from adaptivepac.sim.chance import NTH
from adaptivepac.sim.context import Context
from adaptivepac.sim.maze import Maze
from adaptivepac.sim.position import Position, blank_position
from adaptivepac.sim.rules import PUBLISHED
from adaptivepac.sim.tables import tables_of


class Forecaster:
    def __init__(self, model: PlayerModel, maze: Maze) -> None:
        self._traits, self._recall, self._tables = model.traits, model.recall.table(maze), tables_of(maze)
        self._context, self._no_sums = Context(blank_position(maze, PUBLISHED)), Sums.zeros(0)
        self._seen, self._features = blank_notes(1)

    def chances(self, position: Position) -> Chances:
        """The chance of each way, given that the player moves."""
        exits, lag = self._tables.exits[position.player], int(self._traits[LAG])
        note(self._tables, position, self._context, self._recall, lag, self._seen, self._features, 0)
        note_votes(self._tables, self._seen, self._features, self._recall, False)
        chances = np.zeros(4)
        self._seen["move"] = way = NTH[exits, 0]  # any open way will do, since only the chances are used
        chances[way % 4] = 1  # which stands if there is no other
        log_likelihood(self._seen, self._features, np.ones(1), self._traits, chances, *self._no_sums)
        up, down, left, right = chances.tolist()
        return up, down, left, right
