"""A plain-Python player, with the view that it gets."""

from copy import copy, deepcopy
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

import numpy as np

from adaptivepac.players.arcade_facts import arcade_facts
from adaptivepac.sim.atlas import Atlas
from adaptivepac.sim.context import Context
from adaptivepac.sim.log import Trap, TrapState
from adaptivepac.sim.maze import DIRECTIONS, GHOSTS, MOVES, STAY, Grid, Maze, Place, heading_name, named
from adaptivepac.sim.policy import Actor, Policy, Weights
from adaptivepac.sim.position import Position
from adaptivepac.sim.tables import Tables, to_grid
from adaptivepac.sim.trap_log import trap_of
from adaptivepac.support.arguments import split_arguments
from adaptivepac.support.blame import blaming
from adaptivepac.support.errors import PluginError
from adaptivepac.support.plugins import load_class

_NO_TRAITS = np.zeros(1, np.float32)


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

    def after(self, direction: str) -> Place:
        """Where a move leads, through tunnels too."""
        return self._atlas.maze.neighbour(self.player, DIRECTIONS.index(direction)) or self.player

    def distance(self, origin: Place, target: Place) -> int:
        """Steps through the maze between two open cells."""
        return self._atlas.distance(origin, target)


def game_behind(view: View) -> tuple[Maze, Position]:
    """For the environments, whose observations are computed from the position."""
    return view._atlas.maze, view._position


class _LazyView(View):
    """Lays the pellets out as a grid only for a player that looks at them."""

    _pellets: bytes

    @cached_property
    def pellets(self) -> Grid:
        grid = to_grid(self._atlas.maze, np.frombuffer(self._pellets, np.bool_))
        grid.flags.writeable = False
        return grid


class ExternalPlayer:
    """Asks a `move(view)` method. Each game gets a new instance of a class, or a copy of an instance."""

    def __init__(self, source: Any, name: str, maze: Maze, arguments: dict[str, Any] | None = None) -> None:
        self.culprit, self._atlas = f"The player {name}", Atlas(maze)
        if not callable(getattr(source, "move", None)):
            raise PluginError(f"{self.culprit} has no method move(view).")
        self._make = (
            partial(source, **arguments or {}) if isinstance(source, type) else partial(_copy_of, source)
        )
        self._legal = [named(exits) for exits in self._atlas.tables.exits.tolist()]
        self._player: Any = None
        self._rng = np.random.default_rng(0)
        self._guard = blaming(self.culprit, moves=1)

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
            _position=position,
            _pellets=position.pellets.tobytes(),
        )
        if position.arcade:
            vars(view).update(arcade_facts(atlas, position)._asdict())
        if position.trap == TrapState.STANDING:
            vars(view).update(traps=(trap_of(atlas.maze, position),))
        with self._guard:
            if step == 0:
                self._player = self._make()
            move = self._player.move(view)
        if move is None:
            return STAY
        if isinstance(move, str) and move in view.legal:
            return MOVES[move]
        raise PluginError(
            f"{self.culprit} returned {move!r} at {view.player}, where the legal moves are "
            f"{', '.join(view.legal)}, or None to stand still."
        )


def external_player(choice: object, maze: Maze) -> Actor:
    """From `file.py:Class(arguments)`, a class or an instance. A `policy` stands in for its `move`."""
    if isinstance(choice, str):
        source: Any = load_class(choice, "player")
        name, arguments = choice, split_arguments(choice)[1]
    else:
        source = choice
        name, arguments = (choice if isinstance(choice, type) else type(choice)).__name__, {}
    if not isinstance(getattr(source, "policy", None), Policy):
        return Actor(ExternalPlayer(source, name, maze, arguments), _NO_TRAITS)
    with blaming(f"The player {name}"):
        player = source(**arguments) if isinstance(source, type) else source
        actor = Actor(player.policy, getattr(player, "traits", _NO_TRAITS))
        _ = actor.address  # compiles it here, where a mistake is blamed
    return actor


def _copy_of(player: object) -> object:
    try:
        return deepcopy(player)
    except TypeError:  # it holds an open file, a lock or the like, which its games then share
        return copy(player)
