"""What a plain-Python brain senses. It holds neither the step count, the score nor the player's chance."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from adaptivepac.sim.features import published_senses
from adaptivepac.sim.maze import DIRECTIONS, STAY, Grid, Maze, Place, named
from adaptivepac.sim.policy import Weights
from adaptivepac.sim.position import Position
from adaptivepac.sim.replay import positions
from adaptivepac.sim.step import allowed_directions
from adaptivepac.sim.tables import MAX_CELLS, Tables, cell_numbers, steps_between, to_grid
from adaptivepac.support.errors import PluginError
from adaptivepac.support.plugins import blaming


def _heading(direction: int) -> str | None:
    return None if direction == STAY else DIRECTIONS[direction]


class Senses:
    """One ghost's view at a junction. Positions are (x, y); grids are indexed [y, x]."""

    def __init__(self, maze: Maze, tables: Tables, game: Position, ghost: int) -> None:
        self._maze, self._tables, self._game = maze, tables, game
        self.ghost = ghost
        self.ghosts = positions(tables, game["ghosts"])
        self.position = self.ghosts[ghost]
        self.heading = _heading(game["ghost_headings"][ghost])
        self.player: Place = tuple(tables["xy"][game["player"]].tolist())
        self.player_heading = _heading(game["heading"])
        self.legal = named(allowed_directions(tables, game, ghost))
        self.walls = maze.walls

    @cached_property
    def offsets(self) -> tuple[int, int, int, int]:
        """ΔxP, ΔyP, ΔxC, ΔyC: this position minus the player's, and minus the closest other ghost's."""
        return published_senses(self._tables, self._game, self.ghost)

    @cached_property
    def pellets(self) -> Grid:
        return to_grid(self._maze, self._game["pellets"].view(np.bool_))

    @cached_property
    def trail(self) -> NDArray[np.uint16]:
        """This ghost's visits to each cell in this game."""
        return to_grid(self._maze, self._game["trail"][:, self.ghost])

    @cached_property
    def rng(self) -> np.random.Generator:
        rng = np.random.default_rng(int(self._game["ghost_random"]))
        self._game["ghost_random"] = rng.integers(2**63)
        return rng

    def after(self, direction: str) -> Place:
        """Where a move leads, through tunnels too."""
        return self._maze.neighbour(self.position, DIRECTIONS.index(direction)) or self.position

    def distance(self, origin: Place, target: Place) -> int:
        """Steps through the maze between two open cells."""
        numbers = cell_numbers(self._maze)
        first, second = (int(numbers[y, x]) for x, y in (origin, target))
        if min(first, second) < 0:
            raise ValueError(f"{origin if first < 0 else target} is not an open cell")
        return steps_between(self._tables, first, second, MAX_CELLS)


class PythonPolicy:
    """Lets the rules ask a plain `move(senses, weights)`, and holds it to legal moves."""

    def __init__(self, move: Callable[[Senses, Weights], str], culprit: str, maze: Maze) -> None:
        self._move, self._culprit, self._maze = move, culprit, maze

    def __call__(self, tables: Tables, game: Position, weights: Weights, ghost: int) -> int:
        senses = Senses(self._maze, tables, game, ghost)
        legal, weights = senses.legal, weights.view()
        weights.flags.writeable = False
        with blaming(self._culprit):
            move = self._move(senses, weights)
        if isinstance(move, str) and move in legal:
            return DIRECTIONS.index(move)
        raise PluginError(
            f"{self._culprit} returned the illegal move {move!r} at {senses.position}; "
            f"legal there: {', '.join(legal)}."
        )
