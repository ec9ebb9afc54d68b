"""The Gymnasium environment: the agent is the player."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from adaptivepac.bench.arguments import known_challenge
from adaptivepac.bench.entrant import BrainChoice, CodeChoice, open_entrant
from adaptivepac.bench.score import series_of
from adaptivepac.envs.observations import PLAYER, PLAYER_ACTIONS, Mask
from adaptivepac.envs.reward import before_step, reward_since
from adaptivepac.envs.terms import METADATA, Terms, chosen_seed
from adaptivepac.learning.learner import InlineLearner
from adaptivepac.learning.memory import team_of
from adaptivepac.play.session import Session
from adaptivepac.sim.position import Position
from adaptivepac.sim.rules import CAUGHT, CLEARED, PLAYING, TIMED_OUT
from adaptivepac.sim.steering import keyboard
from adaptivepac.support.errors import BadInputError

Observation = NDArray[Any]


class _FrozenGames:
    """The games of `bench score`."""

    def __init__(self, terms: Terms, ghosts: BrainChoice, code: CodeChoice, seed: int) -> None:
        entrant = open_entrant(ghosts, seed, code)
        self._team = team_of(entrant.brain, entrant.memory, terms.matchup.conditions())
        self._arena, self._series, self._number = terms.arena(), series_of(seed), 0
        self.position = self._arena.position
        self._arena.begin(self._series)

    def new_game(self) -> None:
        self._number += 1
        self._arena.begin(self._series, self._number)

    def step(self, move: int) -> None:
        self._arena.player = keyboard(move)
        self._arena.advance(self._team, 1)


class PlayerEnv(gymnasium.Env[Observation, Any]):
    """An episode is one game, or one life under the arcade rules.

    A seed starts the series of games afresh, and learning ghosts with it. Without one, both go on.
    """

    metadata = METADATA

    def __init__(
        self,
        ghosts: BrainChoice = "followers",
        *,
        learn: bool = False,
        challenge: str | None = None,
        code: CodeChoice = None,
        **terms: Any,
    ) -> None:
        self._terms = Terms(None, **terms)
        self._ghosts, self._code, self._learn, self._challenge = (
            ghosts,
            code,
            learn,
            known_challenge(challenge),
        )
        brain = open_entrant(ghosts, 0, code).brain
        if learn and not brain.learns:
            raise BadInputError(f"learn=True needs ghosts that learn, and {brain.name} does not.")
        if challenge and not learn:
            raise BadInputError("A challenge is an aim of learning, so it needs learn=True.")
        self.observation_space = self._terms.observer.space
        self.action_space = gymnasium.spaces.Discrete(PLAYER_ACTIONS)
        self.render_mode = self._terms.render_mode
        self._games: _FrozenGames | Session | None = None
        self._mask: Mask = np.ones(PLAYER_ACTIONS, np.int8)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        if seed is None and self._games:
            self._games.new_game()
        else:
            self._games = self._first_game(chosen_seed(seed))
        return self._observed()

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if self._games is None or self._position.outcome != PLAYING:
            raise gymnasium.error.ResetNeeded("No game is under way: call reset().")
        if not self.action_space.contains(action):
            raise BadInputError(
                f"An action is a whole number from 0 to {PLAYER_ACTIONS - 1}, not {action!r}."
            )
        before = before_step(self._position)
        self._games.step(int(action))
        position, (observation, info) = self._position, self._observed()
        over, cut_short = position.outcome in (CAUGHT, CLEARED), position.outcome == TIMED_OUT
        return observation, reward_since(before, position), over, cut_short, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Under the name that libraries with masked policies look for."""
        return self._mask.astype(np.bool_)

    def render(self) -> Any:
        return self._terms.picture(self._position)

    @property
    def _position(self) -> Position:
        if self._games is None:
            raise gymnasium.error.ResetNeeded("No game has begun: call reset().")
        return self._games.position

    def _first_game(self, seed: int) -> _FrozenGames | Session:
        if not self._learn:
            return _FrozenGames(self._terms, self._ghosts, self._code, seed)
        entrant, conditions = (
            open_entrant(self._ghosts, seed, self._code),
            self._terms.matchup.conditions(self._challenge),
        )
        session = Session(conditions, entrant.brain, entrant.memory, learner=InlineLearner(), seed=seed)
        session.new_game(conditions, self._terms.start)
        return session

    def _observed(self) -> tuple[Observation, dict[str, Any]]:
        position = self._position
        observation, self._mask = self._terms.observer(position, PLAYER)
        return observation, {
            "action_mask": self._mask,
            "eaten": position.eaten,
            "caught": position.outcome == CAUGHT,
        }
