"""Everything that a team of ghosts has learned: what a brain file stores. Free of numba."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from adaptivepac.brains.challenges import RANKS
from adaptivepac.brains.conditions import Conditions
from adaptivepac.brains.contract import Brain, Ranked, State, team_with
from adaptivepac.learning.skill import after_life, skill_at_rank
from adaptivepac.sim.log import GameLog
from adaptivepac.sim.maze import GHOSTS
from adaptivepac.support.arrays import finite_arrays
from adaptivepac.support.blame import blaming, is_built_in
from adaptivepac.support.errors import PluginError

if TYPE_CHECKING:
    from adaptivepac.measures.trace import Trace
    from adaptivepac.sim.policy import Actor

KEPT_STEPS, KEPT_GAMES = 3000, 40
_PERSONAL_IN_OLD_STATES = ("match", "steered", "risk", "tally")  # of the built-in brains, up to 0.2.0
_LARGEST_WEIGHT = np.finfo(np.float32).max
_Game = TypeVar("_Game", bound="GameLog | Trace")


@dataclass(frozen=True, eq=False)
class TeamMemory:
    """Never changed in place, so holding on to one is as good as a copy."""

    brain: str
    state: State
    games: int = 0
    steps: int = 0
    """Steps of play in those games."""
    rounds: int = 0
    learned_at: int = 0
    """Steps of play when the last round began."""
    logs: tuple[GameLog, ...] = ()
    """The latest games, oldest first, all on one maze."""
    player_model: State = field(default_factory=dict)
    """The fitted model of the player; empty until a round has needed one."""
    skill: State = field(default_factory=dict)
    """What real play has shown of the player's skill. Like the model and the logs, it is the player's."""

    @property
    def weights(self) -> NDArray[np.float32]:
        return self.state["weights"]

    def after_game(self, log: GameLog, rank: int | None = None) -> "TeamMemory":
        """A game against ghosts at a `rank` counts towards the player's own."""
        skill = self.skill if rank is None else after_life(self.skill, log, rank)
        logs = kept(self.logs, log)
        return replace(self, games=self.games + 1, steps=self.steps + log.steps, logs=logs, skill=skill)

    def upgraded(self, brain: Brain) -> "TeamMemory":
        """Returns a stored memory as this version keeps it."""
        state, skill = self.state, self.skill
        if is_built_in(brain):
            match = state.get("match", np.empty(0))  # a strength, and the games and steps behind it
            if self.player_model and not skill and match.shape == (3,) and match[2] >= 400:
                skill = skill_at_rank(1 + (RANKS - 1) * float(match[0]))
            state = {key: array for key, array in state.items() if key not in _PERSONAL_IN_OLD_STATES}
        return replace(self, state=brain.upgraded(state), skill=skill)

    def without_player(self, brain: Brain) -> "TeamMemory":
        """Returns the team alone. Even the strength that it had found for its player is gone."""
        state = self.state
        if isinstance(brain, Ranked):
            state = state | {"weights": brain.at_rank(self.weights, RANKS // 2)}
        return replace(self, state=state, logs=(), player_model={}, skill={})


def kept(games: tuple[_Game, ...], latest: _Game) -> tuple[_Game, ...]:
    """The games that stay in memory once another has been played."""
    staying: list[_Game] = [*games, latest] if games and games[-1].maze == latest.maze else [latest]
    spare = sum([game.steps for game in staying]) - KEPT_STEPS
    while len(staying) > KEPT_GAMES or staying[0].steps <= spare:
        spare -= staying.pop(0).steps
    return tuple(staying)


def checked_state(brain: Brain, state: Any) -> State:
    """What a brain returned, as arrays that can be played and saved."""
    if not isinstance(state, dict):
        raise PluginError(f"{brain.culprit} must return its state as a dict of arrays.")
    with blaming(brain.culprit):
        arrays = finite_arrays(state, brain.culprit)
    weights = arrays.get("weights", np.zeros((GHOSTS, 1)))
    if weights.ndim < 2 or len(weights) != GHOSTS or abs(weights).max(initial=0) > _LARGEST_WEIGHT:
        raise PluginError(
            f"{brain.culprit} must keep a row of 32-bit weights for each of {GHOSTS} ghosts "
            f"(it returned the shape {weights.shape}). "
            "An array that they share needs another key, and is read as senses.state[key]."
        )
    return arrays | {"weights": weights.astype(np.float32)}


def new_memory(brain: Brain, seed: int = 0) -> TeamMemory:
    with blaming(brain.culprit):
        state = brain.start(np.random.default_rng(seed))
    return TeamMemory(brain.name, checked_state(brain, state))


def team_of(brain: Brain, memory: TeamMemory, conditions: Conditions) -> "Actor":
    """The ghosts as they stand, with what they know of the player."""
    weights, model = memory.weights, None
    if isinstance(brain, Ranked) and conditions.rank is not None:
        weights = brain.at_rank(weights, conditions.rank)
    elif isinstance(brain, Ranked) and conditions.challenge is not None:
        weights = brain.at_aim(weights, conditions.aim)
    if brain.uses_player_model:
        from adaptivepac.players.model.model import open_model

        model = open_model(conditions.model).actor(memory.player_model, conditions.maze)
    return team_with(brain, memory.state | {"weights": weights}, conditions.maze, model)
