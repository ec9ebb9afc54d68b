"""The one interface behind which every brain stands."""

from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from adaptivepac.sim.maze import GHOSTS, Maze

if TYPE_CHECKING:
    from adaptivepac.brains.lesson import Lesson
    from adaptivepac.brains.senses import Senses
    from adaptivepac.sim.policy import Actor, Policy

State = dict[str, NDArray[Any]]
"""All that a brain knows, as arrays of numbers. `weights` has one row for each ghost."""


class Brain:
    """A way to move, and a way to learn. An instance keeps nothing: all memory is in the state.

    The first line of a subclass's docstring describes it in menus.
    """

    policy: ClassVar["Policy | None"] = None
    """A compiled stand-in for `move`."""
    name = ""
    """What it was loaded as; the registry sets it."""

    def start(self, rng: np.random.Generator) -> State:
        """The state before any game."""
        return {"weights": np.zeros((GHOSTS, 1), np.float32)}

    def move(self, senses: "Senses", weights: NDArray[np.float32]) -> str:
        """One of `senses.legal`, for the ghost with this row of weights. Asked only at a choice."""
        raise NotImplementedError("a brain needs a method move(senses, weights)")

    def learn(self, state: State, lesson: "Lesson") -> State:
        """The state after one more round; called every 50 steps, on a copy that it may change."""
        return state

    def check_state(self, state: State) -> None:
        """Raises ValueError for a stored state that this brain cannot use.

        By default it needs the arrays of `start`, in the same shapes.
        """
        for key, expected in self.start(np.random.default_rng(0)).items():
            if key not in state:
                raise ValueError(f"{key!r} is missing")
            if np.shape(state[key]) != np.shape(expected):
                raise ValueError(f"{key!r} has the shape {np.shape(state[key])}, not {np.shape(expected)}")

    @property
    def learns(self) -> bool:
        return type(self).learn is not Brain.learn

    @property
    def culprit(self) -> str:
        return f"The brain {self.name or type(self).__name__}"

    def team(self, weights: NDArray[Any], maze: Maze) -> "Actor":
        """Four ghosts with these weights, ready for an arena."""
        from adaptivepac.brains.senses import PythonPolicy
        from adaptivepac.sim.policy import Actor

        if np.ndim(weights) != 2 or len(weights) != GHOSTS:
            raise ValueError(
                f"weights need one row for each of {GHOSTS} ghosts, not the shape {np.shape(weights)}"
            )
        return Actor(self.policy or PythonPolicy(self.move, self.culprit, maze), weights)
