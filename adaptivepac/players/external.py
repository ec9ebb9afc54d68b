"""Lets somebody's own class play, in plain Python or compiled."""

from functools import partial
from typing import Any

import numpy as np

from adaptivepac.players.arcade_facts import arcade_facts
from adaptivepac.players.view import view_of
from adaptivepac.sim.atlas import Atlas
from adaptivepac.sim.context import Context
from adaptivepac.sim.maze import MOVES, STAY, Maze
from adaptivepac.sim.policy import Actor, Policy, Weights
from adaptivepac.sim.position import Position
from adaptivepac.sim.tables import Tables
from adaptivepac.support.arguments import split_arguments
from adaptivepac.support.blame import blaming
from adaptivepac.support.errors import PluginError
from adaptivepac.support.plugins import copy_of, load_class

_NO_TRAITS = np.zeros(1, np.float32)


class ExternalPlayer:
    """Asks a `move(view)` method. Each game gets a new instance of a class, or a copy of an instance."""

    def __init__(self, source: Any, name: str, maze: Maze, arguments: dict[str, Any] | None = None) -> None:
        self.culprit, self._atlas = f"The player {name}", Atlas(maze)
        if not callable(getattr(source, "move", None)):
            raise PluginError(f"{self.culprit} has no method move(view).")
        self._make = (
            partial(source, **arguments or {}) if isinstance(source, type) else partial(copy_of, source)
        )
        self.player: Any = None
        self.rng = np.random.default_rng(0)
        self._guard = blaming(self.culprit, moves=1)

    def __call__(
        self, _tables: Tables, position: Position, _context: Context, _traits: Weights, _who: int
    ) -> int:
        step = position.step
        if step == 0:
            self.rng = np.random.default_rng(position.player_random)
        facts = arcade_facts(self._atlas, position)._asdict() if position.arcade else {}
        view = view_of(self._atlas, position, rng=self.rng, **facts)
        with self._guard:
            if step == 0:
                self.player = self._make()
            move = self.player.move(view)
        if move is None:
            return STAY
        if isinstance(move, str) and move in view.legal:
            return MOVES[move]
        raise PluginError(
            f"{self.culprit} returned {move!r} at {view.player}, where the legal moves are "
            f"{', '.join(view.legal)}, or None to stand still."
        )


def external_player(choice: object, maze: Maze) -> Actor:
    """Opens `file.py:Class(arguments)`, a class or an instance. A `policy` stands in for its `move`."""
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
