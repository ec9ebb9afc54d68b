"""The contract of a model of the player. The built-in one keeps it too."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from adaptivepac.measures.trace import UNKNOWN, Trace
from adaptivepac.players.view import LazyView, View, view_of
from adaptivepac.sim.atlas import Atlas
from adaptivepac.sim.maze import Maze, heading_name
from adaptivepac.sim.policy import Policy
from adaptivepac.sim.position import Position
from adaptivepac.sim.rules import FLEEING, HUNTING

State = dict[str, NDArray[Any]]


class Predictor:
    """A model of the player. Like a brain, it keeps all that it knows in a state of arrays.

    It needs `chances`, or a compiled `policy`, or both.
    """

    policy: ClassVar[Policy | None] = None
    """Draws the player's move in imagined play, in place of `chances`. Its weights are the `traits`."""

    def start(self) -> State:
        """Returns the state before any game."""
        return {}

    def fit(self, state: State, games: "Games") -> State:
        """Returns the state after more play. The games hold only steps that it has not yet been given."""
        return state

    def chances(self, view: View, state: State) -> Mapping[str, float]:
        """Returns a chance for each of `view.legal`, given that the player moves. They add up to 1."""
        raise NotImplementedError

    def traits(self, state: State, maze: Maze) -> ArrayLike:
        """Returns the row of numbers that `policy` gets on this maze."""
        return np.concatenate([*map(np.ravel, state.values()), [0]])


@dataclass(frozen=True)
class Game:
    """The steps of one life from `first` on. Each is a view and the move then made, or None for standing."""

    trace: Trace
    first: int

    @property
    def maze(self) -> Maze:
        return self.trace.maze

    def __iter__(self) -> Iterator[tuple[View, str | None]]:
        atlas, moves = Atlas(self.maze), self.trace.rows["move"].tolist()
        for step, position in enumerate(self.trace.poses()):
            if step >= self.first and moves[step] != UNKNOWN:
                yield models_view(atlas, position), heading_name(moves[step])


class Games(list[Game]):
    """The last `new_steps` steps of some games on one maze, oldest first. They end `steps` steps of play."""

    def __init__(self, traces: Sequence[Trace], steps: int, new_steps: int) -> None:
        self.traces, self.steps = traces, steps
        for trace in reversed(traces):
            if new_steps > 0 < trace.steps:
                self.insert(0, Game(trace, max(trace.steps - new_steps, 0)))
            new_steps -= trace.steps


def models_view(atlas: Atlas, position: Position, kind: type[LazyView] = LazyView) -> View:
    """A model sees only what a play table records, so that it meets the same views in play and in tables."""
    places, pellets = atlas.places, position.pellets
    in_play = [
        (places[cell], "fleeing" if mode == FLEEING else "hunting")
        for cell, mode in zip(position.ghosts.tolist(), position.modes.tolist(), strict=True)
        if cell < len(places) and mode in (HUNTING, FLEEING)
    ]
    ghosts, modes = zip(*in_play, strict=True) if in_play else ((), ())
    power = tuple([places[cell] for cell in position.power.tolist() if pellets[cell]])
    return view_of(atlas, position, kind, ghosts=ghosts, modes=modes, power_pellets=power, rng=None)
