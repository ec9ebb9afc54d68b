"""Many games of the player's environment, all stepped in one compiled call."""

from functools import partial
from typing import Any

import numpy as np
from gymnasium import error, spaces
from gymnasium.vector import AutoresetMode, SyncVectorEnv, VectorEnv
from gymnasium.vector.utils import batch_space
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from adaptivepac.bench.arguments import whole
from adaptivepac.bench.entrant import BrainChoice, CodeChoice, open_entrant
from adaptivepac.bench.score import series_of
from adaptivepac.envs.observations import PLAYER, PLAYER_ACTIONS, Features, Mask, Planes, observe
from adaptivepac.envs.player import PlayerEnv
from adaptivepac.envs.reward import before_step, reward_since
from adaptivepac.envs.terms import METADATA, Terms, chosen_seed
from adaptivepac.learning.memory import team_of
from adaptivepac.sim.context import Context
from adaptivepac.sim.native.jit import compiled
from adaptivepac.sim.policy import Weights
from adaptivepac.sim.position import Position
from adaptivepac.sim.rules import CAUGHT, CLEARED, PLAYING, TIMED_OUT
from adaptivepac.sim.step import begin, step
from adaptivepac.sim.tables import Tables
from adaptivepac.support.errors import BadInputError

Numbers = NDArray[np.int64]
Info = dict[str, Any]

MOST_GAMES_AT_ONCE = 65_536


@intrinsic
def _position_at(_: Any, address: Any) -> Any:
    """Compiled code cannot hold a list of positions, so it gets their addresses."""

    def generate(target: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.inttoptr(arguments[0], target.get_value_type(signature.return_type))

    return Position._numba_type_(types.int64), generate


@compiled
def _step_all(
    tables: Tables,
    context: Context,
    ghosts: int,
    weights: Weights,
    addresses: Numbers,
    series: int,
    numbers: Numbers,
    actions: Numbers,
    outcomes: Numbers,
    eaten: Numbers,
    rewards: NDArray[np.float64],
    features: Features,
    planes: Planes,
    masks: Mask,
) -> None:
    """A game whose last outcome is not PLAYING makes way for the next of its own numbers."""
    for game in range(len(addresses)):
        position: Position = _position_at(addresses[game])  # type: ignore[call-arg]
        if outcomes[game] == PLAYING:
            before = before_step(position)
            step(tables, position, context, actions[game], ghosts, weights)
            rewards[game] = reward_since(before, position)
        else:
            begin(tables, position, series, numbers[game])
            numbers[game] += len(addresses)
        outcomes[game], eaten[game] = position.outcome, position.eaten
        observe(tables, position, context, PLAYER, features[game], planes[game], masks[game])


class PlayerVectorEnv(VectorEnv[Any, Any, Any]):
    """Of the series that a seed gives, environment i of n plays the games i, i + n, i + 2n and so on."""

    metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(self, num_envs: int, ghosts: BrainChoice, code: CodeChoice, terms: Terms) -> None:
        self.num_envs, self.render_mode = num_envs, terms.render_mode
        self.single_observation_space = terms.observer.space
        self.single_action_space = spaces.Discrete(PLAYER_ACTIONS)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._terms, self._ghosts, self._code, self._arena = terms, ghosts, code, terms.arena()
        self._positions = [self._arena.position.copy() for _ in range(num_envs)]
        self._addresses = np.array([position.address for position in self._positions], np.int64)
        self._outcomes = np.empty(num_envs, np.int64)
        self._step_all: Any = None

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Any, Info]:
        if seed is not None or self._step_all is None:
            seed = chosen_seed(seed)
            super().reset(seed=seed)
            entrant = open_entrant(self._ghosts, seed, self._code)
            self._team = team_of(entrant.brain, entrant.memory, self._terms.matchup.conditions())
            tables, _, context, _, _, ghosts, weights = self._arena.cast(self._team)
            games = self._addresses, series_of(seed), np.arange(self.num_envs, dtype=np.int64)
            self._step_all = partial(_step_all, tables, context, ghosts, weights, *games)
        self._outcomes[:] = TIMED_OUT
        observations, *_, info = self.step(np.zeros(self.num_envs, np.int64))
        return observations, info

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, Info]:
        if self._step_all is None:
            raise error.ResetNeeded("No game has begun: call reset().")
        actions, count = np.asarray(actions), self.num_envs
        is_well_formed = actions.shape == (count,) and actions.dtype.kind in "iu"
        if not (is_well_formed and 0 <= actions.min() <= actions.max() < PLAYER_ACTIONS):
            raise BadInputError(f"The actions must be {count} whole numbers from 0 to {PLAYER_ACTIONS - 1}.")
        observer, outcomes = self._terms.observer, self._outcomes
        eaten, rewards, (features, planes, masks) = (
            np.empty(count, np.int64),
            np.zeros(count),
            observer.blanks(count),
        )
        self._step_all(actions.astype(np.int64), outcomes, eaten, rewards, features, planes, masks)
        caught = outcomes == CAUGHT
        info: Info = {"action_mask": masks, "eaten": eaten, "caught": caught}
        info |= {f"_{key}": np.ones(count, np.bool_) for key in info}  # Gymnasium's note of who has each key
        return (
            observer.shaped(features, planes),
            rewards,
            caught | (outcomes == CLEARED),
            outcomes == TIMED_OUT,
            info,
        )

    def render(self) -> Any:
        return tuple(self._terms.picture(position) for position in self._positions)


def vector_env(
    num_envs: int,
    ghosts: BrainChoice = "followers",
    *,
    learn: bool = False,
    challenge: str | None = None,
    code: CodeChoice = None,
    **terms: Any,
) -> VectorEnv[Any, Any, Any]:
    """Ghosts that learn, or that move in plain Python, need an environment for each game."""
    num_envs = whole("num_envs", num_envs, 1, MOST_GAMES_AT_ONCE)
    shared_terms, entrant = Terms(None, **terms), open_entrant(ghosts, 0, code)
    if (
        learn
        or challenge
        or not team_of(entrant.brain, entrant.memory, shared_terms.matchup.conditions()).address
    ):
        return SyncVectorEnv(
            [partial(PlayerEnv, ghosts, learn=learn, challenge=challenge, code=code, **terms)] * num_envs
        )
    return PlayerVectorEnv(num_envs, ghosts, code, shared_terms)
