"""The one interface behind which every brain stands."""

import inspect
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from adaptivepac.sim.maze import GHOSTS, Maze
from adaptivepac.support.errors import BadInputError

if TYPE_CHECKING:
    from adaptivepac.brains.lesson import Lesson
    from adaptivepac.brains.senses import Senses
    from adaptivepac.sim.log import GameLog
    from adaptivepac.sim.policy import Actor, Policy

State = dict[str, NDArray[Any]]
"""All that a brain knows, as arrays of numbers. `weights`, if there, has one entry for each ghost."""


class Brain:
    """A way to move, and a way to learn. An instance keeps nothing: all memory is in the state.

    The first line of a subclass's docstring describes it in menus.
    """

    policy: ClassVar["Policy | None"] = None
    """A compiled stand-in for `move`."""
    name = ""
    """What it was loaded as, with its arguments; the registry sets it."""
    uses_player_model: ClassVar[bool] = False
    """Whether `policy` imagines the player's moves. The model is then refitted in every round."""
    sets_traps: ClassVar[bool] = False
    """Whether `policy` lays traps, so that the screen may say that these ghosts guess the player's way."""
    heeds_challenge = True
    """False for a learner with an aim of its own, so that whoever sets a challenge is told."""
    ghost_roles: ClassVar[tuple[str, ...]] = ()
    """A word for each ghost, for the screen."""

    _given: tuple[tuple[Any, ...], dict[str, Any]] = (), {}

    def __new__(cls, *arguments: Any, **named: Any) -> Self:
        """Notes the arguments, so that a worker or a save can make the same brain again."""
        brain = super().__new__(cls)
        vars(brain)["_given"] = arguments, named
        return brain

    def start(self, rng: np.random.Generator) -> State:
        """The state before any game."""
        return {"weights": np.zeros((GHOSTS, 1), np.float32)}

    def start_from(
        self, recording: "Iterable[GameLog]", rng: np.random.Generator, ghosts: Sequence[int] = range(GHOSTS)
    ) -> State:
        """In place of `start`: the state that takes after these ghosts in a role model's games."""
        raise BadInputError(f"{self.culprit} cannot start from a role model.")

    def move(self, senses: "Senses", weights: NDArray[np.float32]) -> str:
        """One of `senses.legal`, for the ghost with this row of weights. Asked only at a choice."""
        raise NotImplementedError("a brain needs a method move(senses, weights)")

    def learn(self, state: State, lesson: "Lesson") -> State:
        """The state after one more round; called every 50 steps, on a copy that it may change."""
        return state

    def check_state(self, state: State) -> None:
        """Raises ValueError for a stored state that this brain cannot use.

        By default it needs the arrays of `start`, in the same shapes. An axis that starts empty may grow.
        """
        for key, first in self.start(np.random.default_rng(0)).items():
            if key not in state:
                raise ValueError(f"{key!r} is missing")
            shape, expected = np.shape(state[key]), np.shape(first)
            sizes = zip(shape, expected, strict=False)
            if len(shape) != len(expected) or any(wanted not in (size, 0) for size, wanted in sizes):
                raise ValueError(f"{key!r} has the shape {shape}, not {expected}")

    def upgraded(self, state: State) -> State:
        """Returns a stored state as this version of the brain keeps it. It comes before `check_state`."""
        return state

    @property
    def learns(self) -> bool:
        return type(self).learn is not Brain.learn

    @property
    def culprit(self) -> str:
        return f"The brain {self.name or type(self).__name__}"

    def team(self, weights: NDArray[Any], maze: Maze, model: "Actor | None" = None) -> "Actor":
        """Four ghosts with these weights and this model of the player, ready for an arena."""
        from adaptivepac.brains.senses import PythonPolicy
        from adaptivepac.sim.policy import Actor

        if np.ndim(weights) < 2 or len(weights) != GHOSTS:
            raise ValueError(
                f"weights need one row for each of {GHOSTS} ghosts, not the shape {np.shape(weights)}"
            )
        if self.uses_player_model and model is None:
            from adaptivepac.players.model.player_model import PlayerModel

            model = PlayerModel.unknown().actor(maze)
        choose = self.policy or PythonPolicy(self.move, self.culprit, maze, np.shape(weights)[1:])
        return Actor(choose, np.reshape(weights, (GHOSTS, -1)), model)


class Ranked(Brain):
    """A brain that can play at any rung of one ladder of strength, from 1 to `RANKS`."""

    def at_rank(self, weights: NDArray[np.float32], rank: int) -> NDArray[np.float32]:
        """The same team at that rung."""
        raise NotImplementedError

    def at_aim(self, weights: NDArray[np.float32], aim: float) -> NDArray[np.float32]:
        """The same team at the strength that should catch this player in that share of games."""
        return weights


def team_with(brain: Brain, state: State, maze: Maze, model: "Actor | None") -> "Actor":
    """Returns `brain.team`, whose plain-Python ghosts can also read the rest of the state."""
    from adaptivepac.brains.senses import PythonPolicy

    team = brain.team(state.get("weights", np.zeros((GHOSTS, 1))), maze, model)
    if isinstance(team.choose, PythonPolicy):
        team.choose.state = {key: np.broadcast_to(array, np.shape(array)) for key, array in state.items()}
    return team


def arguments_of(brain: Brain) -> dict[str, Any]:
    """What the instance was made with, all by name."""
    arguments, named = brain._given
    names = list(inspect.signature(type(brain).__init__).parameters)[1:]
    return dict(zip(names, arguments, strict=False)) | named
