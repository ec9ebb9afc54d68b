"""The promises that every brain keeps, checked by playing it."""

import time
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from adaptivepac.brains.conditions import Conditions
from adaptivepac.brains.contract import Brain, State
from adaptivepac.learning.learner import InlineLearner
from adaptivepac.learning.memory import TeamMemory, new_memory, team_of
from adaptivepac.play.session import Session
from adaptivepac.players.model.check import check_model as check_model
from adaptivepac.players.registry import load_player
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.context import Context
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.policy import Actor, Choose, Weights
from adaptivepac.sim.position import MEMORY, Position
from adaptivepac.sim.step import allowed
from adaptivepac.sim.tables import Tables
from adaptivepac.storage.formats.brain_file import read_brain_file, save_brain
from adaptivepac.support.arrays import same_arrays
from adaptivepac.support.blame import blaming
from adaptivepac.support.errors import PluginError
from adaptivepac.support.time_limit import limited

_MAZES = ("reference", "subway")
_GAMES, _ROUNDS, _EFFORT = 2, 2, 0.05
_SECONDS = 5  # of examining in each maze; a slow brain has fewer of its moves examined
_REPEATS = 20  # of a move, before a secret is blamed for what may be chance

_SECRETS = {
    "step": "the step count",
    "step_limit": "the step limit",
    "player_random": "the player's random state",
}
# A fixed team may time its retreats by its own moves. A learner could use that clock to time its captures.
_SECRETS_FROM_LEARNERS = _SECRETS | {"ghost_clock": "the ghosts' clock"}
# These move together, since a ghost may know how long a trap has stood.
_STEPS = ("step", "trap_step", "trap_since", "next_planning")
_ITS_OWN = ("ghost_random", "ghost_notes", "doing", "targets", "plans", "next_planning")


@limited()
def check_brain(brain: Brain, state: State | None = None) -> list[str]:
    """Returns the promises kept, or raises an error that names the first one broken.

    It plays from `state` if given, and otherwise from the brain's own start.
    """
    twin = _twin_of(brain)
    memory = new_memory(brain)
    if not same_arrays(memory.state, new_memory(twin).state):
        raise PluginError(f"{brain.culprit} starts differently from one seed; draw only from start's rng.")
    _check_savable(brain, memory)
    memory = TeamMemory(brain.name, state or memory.state)
    _check_moves(brain, memory)
    kept = [
        "The same seed gives the same start.",
        "Its moves are legal, and the same in the same situation.",
        "It does not read the step count or the player's random state (but may tell the time in other ways).",
        "Its state can be saved and loaded.",
    ]
    if not brain.learns:
        return kept

    halfway = _after_rounds(brain, memory)
    straight = _after_rounds(brain, halfway)
    resumed = _after_rounds(twin, _check_savable(brain, halfway))
    if not same_arrays(straight.state, resumed.state):
        raise PluginError(
            f"{brain.culprit} learns differently after a save and a load; "
            "keep all memory in the state, and draw only from lesson.rng."
        )
    _check_moves(brain, straight)
    return [*kept, "It learns the same after a save and a load as without them."]


def _twin_of(brain: Brain) -> Brain:
    """A second instance, which has seen nothing of what the first will."""
    with blaming(brain.culprit):
        try:
            return deepcopy(brain)
        except TypeError:  # it holds a module, an open file or the like
            arguments, named = brain._given
            return type(brain)(*arguments, **named)


def _check_savable(brain: Brain, memory: TeamMemory) -> TeamMemory:
    with TemporaryDirectory() as folder:
        path = Path(folder, "brain.json")
        save_brain(path, replace(memory, brain="checked"))
        loaded = read_brain_file(path).unchecked_memory()
    with blaming(f"{brain.culprit} could not load its own save: check_state"):
        brain.check_state(loaded.state)
    return loaded


def _after_rounds(brain: Brain, memory: TeamMemory) -> TeamMemory:
    maze = load_maze(_MAZES[0])
    session = Session(
        Conditions(maze), brain, memory, player=load_player("rb", maze), learner=InlineLearner(effort=_EFFORT)
    )
    while session.memory.rounds < memory.rounds + _ROUNDS:
        session.play_game()
    return session.memory


def _check_moves(brain: Brain, memory: TeamMemory) -> None:
    for maze in map(load_maze, _MAZES):
        with blaming(brain.culprit):
            team = team_of(brain, memory, Conditions(maze))
        watched = Actor(_Examiner(team.choose, brain), team.weights, team.model)
        with suppress(_EnoughError):
            Arena(maze, load_player("casual", maze)).play(watched, _GAMES, seed=0)


class _EnoughError(Exception):
    """Ends the examiner's games."""


class _Examiner:
    """Stands between the rules and a ghost, and asks for each move again in altered games."""

    def __init__(self, choose: Choose, brain: Brain) -> None:
        self._policy, self.culprit, self._sets_traps = choose, brain.culprit, brain.sets_traps
        self._secrets = _SECRETS_FROM_LEARNERS if brain.learns else _SECRETS
        self._rng = np.random.default_rng(0)
        self._guard = blaming(self.culprit, moves=1)
        self._until = 0.0

    def _choose(self, *situation: Any) -> int:
        with self._guard:
            return self._policy(*situation)

    def __call__(
        self, tables: Tables, position: Position, context: Context, weights: Weights, ghost: int
    ) -> int:
        before = position.copy()
        move = self._choose(tables, position, context, weights, ghost)
        if move not in range(4) or not allowed(tables, before, ghost) >> move & 1:
            raise PluginError(f"{self.culprit} returned the illegal move {move}.")
        for field in Position.fields:
            is_own = field in _ITS_OWN or (self._sets_traps and field.startswith("trap"))
            if not is_own and not np.array_equal(getattr(position, field), getattr(before, field)):
                raise PluginError(f"{self.culprit} changed the game itself ({field}).")
        self._until = self._until or time.monotonic() + _SECONDS  # from now, as the first move may compile

        def moves_in(situation: Position, times: int = 1) -> set[int]:
            return {self._choose(tables, situation.copy(), context, weights, ghost) for _ in range(times)}

        steady = moves_in(before) == {move}
        for field, words in self._secrets.items():
            altered = self._altered(before, field)
            if steady and (other := moves_in(altered)) != {move}:
                steady = moves_in(before, _REPEATS) == {move} and moves_in(altered, _REPEATS) == other
                if steady:
                    raise PluginError(f"{self.culprit} makes moves that depend on {words}.")
        if not steady:
            raise PluginError(
                f"{self.culprit} moves differently in the same situation; "
                "keep nothing on the instance, and draw only from senses.rng."
            )
        if time.monotonic() > self._until:
            raise _EnoughError
        return move

    def _altered(self, position: Position, field: str) -> Position:
        """The step also says who moves next, and where the ghosts' last cells are kept. That part stays."""
        altered, value, cycle = position.copy(), int(self._rng.integers(400)), 2 * MEMORY
        if field != "step":
            setattr(altered, field, value)
        elif position.step >= cycle:
            for name in _STEPS:
                setattr(altered, name, getattr(position, name) + (1 + value // cycle) * cycle)
        return altered
