"""Everything that a team of ghosts has learned: what a brain file stores. Free of numba."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from adaptivepac.brains.conditions import Conditions
from adaptivepac.brains.contract import Brain, Ranked, State
from adaptivepac.sim.log import GameLog
from adaptivepac.sim.maze import GHOSTS
from adaptivepac.support.errors import PluginError
from adaptivepac.support.plugins import blaming

if TYPE_CHECKING:
    from adaptivepac.measures.trace import Trace
    from adaptivepac.sim.policy import Actor

KEPT_STEPS, KEPT_GAMES = 3000, 40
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

    @property
    def weights(self) -> NDArray[np.float32]:
        return self.state["weights"]

    def after_game(self, log: GameLog) -> "TeamMemory":
        return replace(self, games=self.games + 1, steps=self.steps + log.steps, logs=kept(self.logs, log))


def kept(games: tuple[_Game, ...], latest: _Game) -> tuple[_Game, ...]:
    """The games that stay in memory once another has been played."""
    staying: list[_Game] = [*games, latest] if games and games[-1].maze == latest.maze else [latest]
    spare = sum([game.steps for game in staying]) - KEPT_STEPS
    while len(staying) > KEPT_GAMES or staying[0].steps <= spare:
        spare -= staying.pop(0).steps
    return tuple(staying)


def checked_state(brain: Brain, state: Any) -> State:
    """What a brain returned, as arrays that can be played and saved."""
    if not isinstance(state, dict) or "weights" not in state:
        raise PluginError(f"{brain.culprit} must return a dict of arrays that has the key 'weights'.")
    with blaming(brain.culprit):
        arrays = {str(key): np.asarray(value) for key, value in state.items()}
    for key, array in arrays.items():
        if array.dtype.kind not in "biuf" or not np.isfinite(array).all():
            raise PluginError(f"{brain.culprit} returned a state whose {key!r} is not all finite numbers.")
    weights = arrays["weights"]
    if weights.ndim != 2 or len(weights) != GHOSTS or abs(weights).max(initial=0) > _LARGEST_WEIGHT:
        raise PluginError(
            f"{brain.culprit} must keep a row of 32-bit weights for each of {GHOSTS} ghosts "
            f"(it returned the shape {weights.shape})."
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
        from adaptivepac.players.model.player_model import PlayerModel

        model = PlayerModel.from_arrays(memory.player_model).actor(conditions.maze)
    return brain.team(weights, conditions.maze, model)
