"""A plain-Python player, with the view that it gets."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from adaptivepac.sim.atlas import Atlas
from adaptivepac.sim.context import Context
from adaptivepac.sim.maze import DIRECTIONS, MOVES, STAY, Grid, Maze, Place, heading_name, named
from adaptivepac.sim.policy import Weights
from adaptivepac.sim.position import Position
from adaptivepac.sim.tables import Tables, to_grid
from adaptivepac.support.errors import PluginError
from adaptivepac.support.plugins import blaming


@dataclass(frozen=True)
class View:
    """What a player sees. Grids are indexed [y, x]; positions are (x, y)."""

    walls: Grid
    pellets: Grid
    player: Place
    ghosts: tuple[Place, ...]
    heading: str | None
    legal: tuple[str, ...]
    step: int
    rng: np.random.Generator
    _atlas: Atlas = field(init=False, repr=False, compare=False)

    def after(self, direction: str) -> Place:
        """Where a move leads, through tunnels too."""
        return self._atlas.maze.neighbour(self.player, DIRECTIONS.index(direction)) or self.player

    def distance(self, origin: Place, target: Place) -> int:
        """Steps through the maze between two open cells."""
        return self._atlas.distance(origin, target)


class _LazyView(View):
    """Lays the pellets out as a grid only for a player that looks at them."""

    _pellets: bytes

    @cached_property
    def pellets(self) -> Grid:
        grid = to_grid(self._atlas.maze, np.frombuffer(self._pellets, np.bool_))
        grid.flags.writeable = False
        return grid


class ExternalPlayer:
    """Asks a class with a `move(view)` method; one instance of it plays one game."""

    def __init__(self, player_class: type, name: str, maze: Maze) -> None:
        self._class, self._culprit, self._atlas = player_class, f"The player {name}", Atlas(maze)
        self._legal = [named(exits) for exits in self._atlas.tables.exits.tolist()]
        self._player: Any = None
        self._rng = np.random.default_rng(0)
        if not callable(getattr(player_class, "move", None)):
            raise PluginError(f"{self._culprit} has no method move(view).")

    def __call__(
        self, _tables: Tables, position: Position, _context: Context, _traits: Weights, _who: int
    ) -> int:
        step, cell, atlas = position.step, position.player, self._atlas
        if step == 0:
            self._rng = np.random.default_rng(position.player_random)
        view = object.__new__(_LazyView)
        vars(view).update(
            walls=atlas.maze.walls,
            player=atlas.places[cell],
            ghosts=atlas.places_at(position.ghosts),
            heading=heading_name(position.heading),
            legal=self._legal[cell],
            step=step,
            rng=self._rng,
            _atlas=atlas,
            _pellets=position.pellets.tobytes(),
        )
        try:
            if step == 0:
                self._player = self._class()
            move = self._player.move(view)
        except BaseException:
            with blaming(self._culprit):  # entered only now, as it costs more than a simple move
                raise
        if move is None:
            return STAY
        if isinstance(move, str) and move in view.legal:
            return MOVES[move]
        raise PluginError(
            f"{self._culprit} returned {move!r} at {view.player}, where the legal moves are "
            f"{', '.join(view.legal)}, or None to stand still."
        )
