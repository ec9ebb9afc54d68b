"""What a plain-Python brain senses. It holds neither the step count nor the player's chance."""

from collections.abc import Callable, Mapping
from functools import cached_property
from types import MappingProxyType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from adaptivepac.players.arcade_facts import ArcadeFacts, arcade_facts
from adaptivepac.sim.atlas import Atlas
from adaptivepac.sim.context import Context
from adaptivepac.sim.features import published_senses
from adaptivepac.sim.maze import DIRECTIONS, MOVES, Grid, Maze, Place, heading_name, named
from adaptivepac.sim.policy import Weights
from adaptivepac.sim.position import Position
from adaptivepac.sim.step import allowed
from adaptivepac.sim.tables import Tables, to_grid
from adaptivepac.support.blame import blaming
from adaptivepac.support.errors import PluginError


class Senses:
    """One ghost's view at a junction. Positions are (x, y); grids are indexed [y, x].

    Each sense is worked out only if the brain asks for it.
    """

    state: Mapping[str, NDArray[Any]] = MappingProxyType({})
    """In `move`, the brain's whole state, to read."""

    def __init__(self, atlas: Atlas, position: Position, ghost: int) -> None:
        self._atlas, self._game, self.ghost = atlas, position, ghost
        self.legal = named(allowed(atlas.tables, position, ghost))

    @property
    def ghosts(self) -> tuple[Place, ...]:
        return self._atlas.places_at(self._game.ghosts)

    @property
    def position(self) -> Place:
        place: Place = self._atlas.places[self._game.ghosts[self.ghost]]
        return place

    @property
    def heading(self) -> str | None:
        return heading_name(self._game.ghost_headings[self.ghost])

    @property
    def sees_player(self) -> bool:
        return not self._game.blind

    @property
    def notes(self) -> NDArray[np.float32]:
        """Numbers that this ghost may write, and that last until the game ends. They begin as 0."""
        notes: NDArray[np.float32] = self._game.ghost_notes[self.ghost]
        return notes

    @property
    def player(self) -> Place:
        """Unless it sees the player, this is where the ghost last saw them, or a place that it searches."""
        place: Place = self._atlas.places[self._game.player]
        return place

    @property
    def player_heading(self) -> str | None:
        return heading_name(self._game.heading)

    @property
    def walls(self) -> Grid:
        return self._atlas.maze.walls

    @property
    def modes(self) -> tuple[str, ...]:
        return self._arcade.modes

    @property
    def fright(self) -> int:
        return self._arcade.fright

    @property
    def power_pellets(self) -> tuple[Place, ...]:
        return self._arcade.power_pellets

    @property
    def prize(self) -> Place | None:
        return self._arcade.prize

    @cached_property
    def _arcade(self) -> ArcadeFacts:
        return arcade_facts(self._atlas, self._game)

    @cached_property
    def offsets(self) -> tuple[int, int, int, int]:
        """ΔxP, ΔyP, ΔxC, ΔyC: this position minus the player's, and minus the closest other ghost's."""
        return published_senses(self._atlas.tables, self._game, self.ghost)

    @cached_property
    def pellets(self) -> Grid:
        return to_grid(self._atlas.maze, self._game.pellets.view(np.bool_))

    @cached_property
    def trail(self) -> NDArray[np.uint16]:
        """This ghost's visits to each cell in this game."""
        return to_grid(self._atlas.maze, self._game.trail[:, self.ghost])

    @cached_property
    def rng(self) -> np.random.Generator:
        rng = np.random.default_rng(int(self._game.ghost_random))
        self._game.ghost_random = int(rng.integers(2**63))
        return rng

    def after(self, direction: str) -> Place:
        """Where a move leads, through tunnels too."""
        here = self.position
        return self._atlas.maze.neighbour(here, DIRECTIONS.index(direction)) or here

    def distance(self, origin: Place, target: Place) -> int:
        """Steps through the maze between two open cells."""
        return self._atlas.distance(origin, target)


def game_behind(senses: Senses) -> tuple[Maze, Position]:
    """The maze and the position, from which the environments compute their observations."""
    return senses._atlas.maze, senses._game


class PythonPolicy:
    """Lets the rules ask a plain `move(senses, weights)`, and holds it to legal moves."""

    def __init__(
        self, move: Callable[[Senses, Weights], str], culprit: str, maze: Maze, shape: tuple[int, ...]
    ) -> None:
        self._move, self.culprit, self._atlas, self._shape = move, culprit, Atlas(maze), shape
        self._guard, self.state = blaming(self.culprit, moves=1), Senses.state

    def __call__(
        self, _tables: Tables, position: Position, _context: Context, weights: Weights, ghost: int
    ) -> int:
        senses = Senses(self._atlas, position, ghost)
        legal, senses.state = senses.legal, self.state
        with self._guard:
            move = self._move(senses, weights.reshape(self._shape))
        if isinstance(move, str) and move in legal:
            return MOVES[move]
        raise PluginError(
            f"{self.culprit} returned the illegal move {move!r} at {senses.position}; "
            f"legal there: {', '.join(legal)}."
        )
