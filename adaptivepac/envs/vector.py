"""Many games of the player's environment at once. It behaves as Gymnasium's `SyncVectorEnv` does."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import Any

import numpy as np
from gymnasium import Env, error, spaces
from gymnasium.vector import AutoresetMode, SyncVectorEnv, VectorEnv
from gymnasium.vector.utils import batch_space
from gymnasium.wrappers import TimeLimit
from numpy.typing import NDArray

from adaptivepac.bench.arguments import whole
from adaptivepac.bench.score import series_of
from adaptivepac.envs.batch import BEGIN, LOOK, NEXT_GAME, ORDER, SERIES, step_all
from adaptivepac.envs.games import Opponents
from adaptivepac.envs.observations import PLAYER_ACTIONS
from adaptivepac.envs.player import PlayerEnv
from adaptivepac.envs.terms import METADATA, chosen_seed
from adaptivepac.sim.policy import Actor
from adaptivepac.sim.rules import NO_LIMIT
from adaptivepac.support.errors import BadInputError, unknown_name

Info = dict[str, Any]
Chosen = NDArray[np.bool_]
Stepped = tuple[NDArray[Any], NDArray[np.float64], Chosen, Chosen, Info]

MOST_GAMES_AT_ONCE = 65_536
_NOT_BEGUN = "No game has begun: call reset() for all of them."


class PlayerVectorEnv(VectorEnv[Any, Any, Any]):
    """The games of frozen, compiled ghosts, all stepped in one call."""

    def __init__(self, num_envs: int, opponents: Opponents, mode: AutoresetMode, most_steps: int) -> None:
        self._opponents, self._terms, self._most_steps = opponents, opponents.terms, most_steps
        self.num_envs, self.render_mode, self.autoreset_mode = num_envs, self._terms.render_mode, mode
        self.metadata = METADATA | {"autoreset_mode": mode}
        self.single_observation_space = self._terms.players_observer.space
        self.single_action_space = spaces.Discrete(PLAYER_ACTIONS)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._positions = np.tile(self._terms.arena().position.bytes, (num_envs, 1))
        self._books = np.zeros((3, num_envs), np.int64)
        self._has_begun = False
        self._is_seeded = opponents.is_seeded()  # if so, each game needs a team of its own
        self._weights = np.tile(self._team.weights, (num_envs if self._is_seeded else 1, 1, 1))

    def __getstate__(self) -> dict[str, Any]:
        """A copy must not keep the addresses of this one's memory and machine code."""
        return {name: value for name, value in vars(self).items() if name not in ("_team", "_step_all")}

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Any, Info]:
        chosen, seeds = self._chosen(options), self._seeds(seed)
        if seeds[0] is not None:
            super().reset(seed=seeds[0])
        for game in np.flatnonzero(chosen).tolist():
            if seeds[game] is not None or not self._has_begun:
                self._seed(game, chosen_seed(seeds[game]))
        self._has_begun = True
        observations, *_, info = self._begin(chosen)
        return observations, _only(chosen, info)

    def step(self, actions: Any) -> Stepped:
        if not self._has_begun:
            raise error.ResetNeeded(_NOT_BEGUN)
        if self.autoreset_mode is AutoresetMode.DISABLED and (over := self._books[ORDER] == BEGIN).any():
            raise error.ResetNeeded(
                f"Game {over.argmax()} is over: reset it with options={{'reset_mask': ...}}."
            )
        observations, rewards, terminated, truncated, info = stepped = self._played(np.asarray(actions))
        if self.autoreset_mode is not AutoresetMode.SAME_STEP or not (over := terminated | truncated).any():
            return stepped
        last = np.full(self.num_envs, None)
        for game in np.flatnonzero(over):
            last[game] = observations[game].copy()
        final = {"final_obs": last, "_final_obs": over, "final_info": _only(over, info), "_final_info": over}
        observations, *_, info = self._begin(over)
        return observations, rewards, terminated, truncated, info | final

    def render(self) -> Any:
        if not self._has_begun:
            raise error.ResetNeeded(_NOT_BEGUN)
        position, pictures = self._terms.arena().position, []
        for position.bytes[:] in self._positions:
            pictures.append(self._terms.picture(position))
        return tuple(pictures)

    @cached_property
    def _team(self) -> Actor:
        return self._opponents.team(self._opponents.first_memory(0))

    @cached_property
    def _step_all(self) -> Callable[..., bool]:
        tables, position, context, _, _, ghosts, _ = self._terms.arena().cast(self._team)
        fixed = tables, context, ghosts, *self._terms.players_observer.helps(position)
        return partial(step_all, *fixed, self._positions, self._weights, self._books, self._most_steps)

    def _chosen(self, options: Info | None) -> Chosen:
        chosen = np.asarray((options or {}).get("reset_mask", np.ones(self.num_envs, np.bool_)))
        if chosen.shape != (self.num_envs,) or chosen.dtype != np.bool_:
            raise BadInputError(f"reset_mask must be an array of {self.num_envs} booleans.")
        if not (self._has_begun or chosen.all()):
            raise error.ResetNeeded(_NOT_BEGUN)
        return chosen

    def _seeds(self, seed: Any) -> list[int | None]:
        if np.ndim(seed) == 0:
            first = None if seed is None else chosen_seed(seed)
            seed = [None if first is None else first + game for game in range(self.num_envs)]
        if len(seed) != self.num_envs:
            raise BadInputError(f"Give one seed, or a list of {self.num_envs}, and not of {len(seed)}.")
        return [None if one is None else chosen_seed(one) for one in seed]

    def _seed(self, game: int, seed: int) -> None:
        self._books[SERIES, game], self._books[NEXT_GAME, game] = series_of(seed), 0
        if self._is_seeded:
            self._weights[game] = self._opponents.team(self._opponents.first_memory(seed)).weights

    def _begin(self, chosen: Chosen) -> Stepped:
        self._books[ORDER] = np.where(chosen, BEGIN, LOOK)
        return self._played(np.zeros(self.num_envs, np.int64))

    def _played(self, actions: NDArray[Any]) -> Stepped:
        count, observer = self.num_envs, self._terms.players_observer
        flags, eaten, rewards = np.empty((6, count), np.bool_), np.empty(count, np.int64), np.zeros(count)
        features, planes, masks = observer.blanks(count)
        flags.fill(True)  # the last three rows are Gymnasium's note of which games have each key
        if not (
            actions.shape == (count,)
            and actions.dtype.kind in "iu"
            and self._step_all(actions.astype(np.int64), flags, eaten, rewards, features, planes, masks)
        ):
            raise BadInputError(f"The actions must be {count} whole numbers from 0 to {PLAYER_ACTIONS - 1}.")
        info = {"action_mask": masks, "eaten": eaten, "caught": flags[2]}
        info |= {"_action_mask": flags[3], "_eaten": flags[4], "_caught": flags[5]}
        return observer.shaped(features, planes), rewards, flags[0], flags[1], info


def _only(chosen: Chosen, info: Info) -> Info:
    """Blanks the entries of the other games."""
    for array in info.values():
        array[~chosen] = 0
    return info


def vector_env(
    num_envs: int,
    *,
    autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    max_episode_steps: int | None = None,
    **arguments: Any,
) -> VectorEnv[Any, Any, Any]:
    """Ghosts that learn, or that ask plain Python, need an environment for each game."""
    num_envs, opponents = whole("num_envs", num_envs, 1, MOST_GAMES_AT_ONCE), Opponents(**arguments)
    if autoreset_mode not in (modes := [*AutoresetMode, *(mode.value for mode in AutoresetMode)]):
        raise unknown_name("autoreset mode", str(autoreset_mode), modes[len(AutoresetMode) :])
    most_steps = NO_LIMIT
    if max_episode_steps not in (None, -1):  # -1 is Gymnasium's word for none
        most_steps = whole("max_episode_steps", max_episode_steps, 1, NO_LIMIT)
    team = opponents.team(opponents.first_memory(0))
    model_is_plain = team.model and (team.model.plain or not team.model.address)
    if opponents.learn or not team.address or model_is_plain:
        return SyncVectorEnv(
            [partial(_single, most_steps, arguments)] * num_envs, autoreset_mode=autoreset_mode
        )
    return PlayerVectorEnv(num_envs, opponents, AutoresetMode(autoreset_mode), most_steps)


def _single(most_steps: int, arguments: dict[str, Any]) -> Env[Any, Any]:
    env = PlayerEnv(**arguments)
    return env if most_steps == NO_LIMIT else TimeLimit(env, most_steps)
