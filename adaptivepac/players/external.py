"""A plain-Python player, with the view that it gets."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from adaptivepac.sim.maze import DIRECTIONS, STAY, Grid, Maze, Place, named
from adaptivepac.sim.policy import Weights
from adaptivepac.sim.position import Position
from adaptivepac.sim.replay import positions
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


class ExternalPlayer:
    """Asks a class with a `move(view)` method; one instance of it plays one game."""

    def __init__(self, player_class: type, name: str, maze: Maze) -> None:
        self._class, self._culprit, self._maze = player_class, f"The player {name}", maze
        self._player: Any = None
        self._rng = np.random.default_rng(0)
        if not callable(getattr(player_class, "move", None)):
            raise PluginError(f"{self._culprit} has no method move(view).")

    def __call__(self, tables: Tables, game: Position, _traits: Weights, _who: int) -> int:
        step, cell, heading = int(game["step"]), game["player"], game["heading"]
        if step == 0:
            self._rng = np.random.default_rng(int(game["player_random"]))
        pellets = to_grid(self._maze, game["pellets"].view(np.bool_))
        pellets.flags.writeable = False
        view = View(
            walls=self._maze.walls,
            pellets=pellets,
            player=tuple(tables["xy"][cell].tolist()),
            ghosts=positions(tables, game["ghosts"]),
            heading=None if heading == STAY else DIRECTIONS[heading],
            legal=named(int(tables["exits"][cell])),
            step=step,
            rng=self._rng,
        )
        with blaming(self._culprit):
            if step == 0:
                self._player = self._class()
            move = self._player.move(view)
        if move is None:
            return STAY
        if isinstance(move, str) and move in view.legal:
            return DIRECTIONS.index(move)
        raise PluginError(
            f"{self._culprit} returned {move!r} at {view.player}, where the legal moves are "
            f"{', '.join(view.legal)}, or None to stand still."
        )
