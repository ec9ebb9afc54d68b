"""The promises that every brain keeps, checked by playing it."""

from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from adaptivepac.brains.contract import Brain, State
from adaptivepac.brains.registry import load_brain
from adaptivepac.learning.learner import InlineCoach
from adaptivepac.learning.memory import Mind, new_mind
from adaptivepac.play.session import Session
from adaptivepac.players.registry import load_player
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.policy import Actor, Choose, Weights
from adaptivepac.sim.position import GAME, Game, copy_game
from adaptivepac.sim.step import allowed_directions
from adaptivepac.sim.tables import Board
from adaptivepac.storage.brain_file import read_brain_file, save_brain
from adaptivepac.support.errors import PluginError
from adaptivepac.support.plugins import blaming

_MAZES = ("reference", "subway")
_GAMES, _ROUNDS, _EFFORT = 2, 2, 0.05

_SECRETS = {
    "step": "the step count",
    "step_limit": "the step limit",
    "eaten": "the score",
    "player_random": "the player's random state",
}
# A fixed team may time its retreats by its own moves. A learner could use that clock to time its captures.
_SECRETS_FROM_LEARNERS = _SECRETS | {"ghost_clock": "the ghosts' clock"}
_ITS_OWN = ("ghost_random", "scores", "queue", "stamp", "seen")


def check_brain(brain: Brain, state: State | None = None) -> list[str]:
    """Returns the promises kept, or raises an error that names the first one broken.

    It plays from `state` if given, and otherwise from the brain's own start.
    """
    with blaming(brain.culprit):
        twin = load_brain(brain.name) if brain.name else deepcopy(brain)
    mind = new_mind(brain)
    if not _same(mind.state, new_mind(twin).state):
        raise PluginError(f"{brain.culprit} starts differently from one seed; draw only from start's rng.")
    _check_savable(brain, mind)
    mind = Mind(brain.name, state or mind.state)
    _check_moves(brain, mind)
    kept = [
        "The same seed gives the same start.",
        "Its moves are legal, and the same in the same situation.",
        "Its moves do not depend on the step count, the score or the player's random state.",
        "Its state can be saved and loaded.",
    ]
    if not brain.learns:
        return kept

    halfway = _after_rounds(brain, mind)
    straight = _after_rounds(brain, halfway)
    resumed = _after_rounds(twin, _check_savable(brain, halfway))
    if not _same(straight.state, resumed.state):
        raise PluginError(
            f"{brain.culprit} learns differently after a save and a load; "
            "keep all memory in the state, and draw only from lesson.rng."
        )
    _check_moves(brain, straight)
    return [*kept, "It learns the same after a save and a load as without them."]


def _same(one: State, other: State) -> bool:
    return one.keys() == other.keys() and all(np.array_equal(one[key], other[key]) for key in one)


def _check_savable(brain: Brain, mind: Mind) -> Mind:
    with TemporaryDirectory() as folder:
        path = Path(folder, "brain.json")
        save_brain(path, replace(mind, brain=mind.brain or type(brain).__name__))
        loaded = read_brain_file(path).unchecked_mind()
    with blaming(f"{brain.culprit} could not load its own save: check_state"):
        brain.check_state(loaded.state)
    return loaded


def _after_rounds(brain: Brain, mind: Mind) -> Mind:
    maze = load_maze(_MAZES[0])
    session = Session(maze, brain, mind, player=load_player("rb", maze), coach=InlineCoach(effort=_EFFORT))
    while session.mind.rounds < mind.rounds + _ROUNDS:
        session.play_game()
    return session.mind


def _check_moves(brain: Brain, mind: Mind) -> None:
    for maze in map(load_maze, _MAZES):
        with blaming(brain.culprit):
            team = brain.team(mind.weights, maze)
            watched = Actor(_Examiner(team.choose, brain), team.weights)
            Arena(maze, load_player("casual", maze)).play(watched, _GAMES, seed=0)


class _Examiner:
    """Stands between the rules and a ghost, and asks for each move again in altered games."""

    def __init__(self, choose: Choose, brain: Brain) -> None:
        self._choose, self._culprit = choose, brain.culprit
        self._secrets = _SECRETS_FROM_LEARNERS if brain.learns else _SECRETS
        self._rng = np.random.default_rng(0)

    def __call__(self, board: Board, game: Game, weights: Weights, ghost: int) -> int:
        before = copy_game(game)
        move = self._choose(board, game, weights, ghost)
        if move not in range(4) or not allowed_directions(board, before, ghost) >> move & 1:
            raise PluginError(f"{self._culprit} returned the illegal move {move}.")
        for field in GAME.names or ():
            if field not in _ITS_OWN and not np.array_equal(game[field], before[field]):
                raise PluginError(f"{self._culprit} changed the game itself ({field}).")
        if self._choose(board, copy_game(before), weights, ghost) != move:
            raise PluginError(
                f"{self._culprit} moves differently in the same situation; "
                "keep nothing on the instance, and draw only from senses.rng."
            )
        for field, words in self._secrets.items():
            altered = copy_game(before)
            altered[field] = self._rng.integers(400)
            if self._choose(board, altered, weights, ghost) != move:
                raise PluginError(f"{self._culprit} makes moves that depend on {words}.")
        return move
