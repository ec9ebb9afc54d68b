"""What a plain-Python player, or a model of a player, sees of a game."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from adaptivepac.sim.atlas import Atlas
from adaptivepac.sim.log import Trap, TrapState
from adaptivepac.sim.maze import DIRECTIONS, GHOSTS, Grid, Maze, Place, heading_name, named
from adaptivepac.sim.position import Position
from adaptivepac.sim.tables import to_grid
from adaptivepac.sim.trap_log import trap_of

_LEGAL = [named(exits) for exits in range(16)]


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
    modes: tuple[str, ...] = ("hunting",) * GHOSTS
    fright: int = 0
    power_pellets: tuple[Place, ...] = ()
    prize: Place | None = None
    traps: tuple[Trap, ...] = ()
    """The traps whose routes are drawn: leaving one is a bluff."""
    _atlas: Atlas = field(init=False, repr=False, compare=False)
    _position: Position = field(init=False, repr=False, compare=False)
    _recent_moves: int = field(init=False, repr=False, compare=False)

    @property
    def moves(self) -> tuple[str, ...]:
        """The last moves of this life, up to eight, oldest first. Standing still is no move."""
        return _named_moves(self._recent_moves)

    def after(self, direction: str) -> Place:
        """Where a move leads, through tunnels too."""
        return self._atlas.maze.neighbour(self.player, DIRECTIONS.index(direction)) or self.player

    def distance(self, origin: Place, target: Place) -> int:
        """Steps through the maze between two open cells."""
        return self._atlas.distance(origin, target)


def game_behind(view: View) -> tuple[Maze, Position]:
    """The maze and the position, for our own code. They hold only during the call that got the view."""
    return view._atlas.maze, view._position


class LazyView(View):
    """Lays the pellets out as a grid only for a player that looks at them."""

    _pellets: bytes

    @cached_property
    def pellets(self) -> Grid:
        grid = to_grid(self._atlas.maze, np.frombuffer(self._pellets, np.bool_))
        grid.flags.writeable = False
        return grid


def view_of(atlas: Atlas, position: Position, kind: type[LazyView] = LazyView, **more: Any) -> View:
    """`more` holds the `rng`, and any other fields. This skips `__init__`, which costs more than a step."""
    view, cell = object.__new__(kind), position.player
    is_drawn = position.trap == TrapState.STANDING
    fields = {
        "walls": atlas.maze.walls,
        "player": atlas.places[cell],
        "ghosts": atlas.places_at(position.ghosts),
        "heading": heading_name(position.heading),
        "legal": _LEGAL[atlas.tables.exits.item(cell)],
        "step": position.step,
        "traps": (trap_of(atlas.maze, position),) if is_drawn else (),
        "_atlas": atlas,
        "_position": position,
        "_recent_moves": position.recent_moves,
        "_pellets": position.pellets.tobytes(),
    }
    vars(view).update(fields, **more)
    return view


@lru_cache(maxsize=4096)
def _named_moves(packed: int) -> tuple[str, ...]:
    return (*_named_moves(packed >> 3), DIRECTIONS[(packed & 7) - 1]) if packed else ()
