"""The Gymnasium environment: the agent is the player."""

from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from adaptivepac.bench.entrant import BrainChoice
from adaptivepac.envs.games import FrozenGames, LearningGames, Opponents
from adaptivepac.envs.observations import PLAYER, PLAYER_ACTIONS, Mask
from adaptivepac.envs.reward import before_step, reward_since
from adaptivepac.envs.terms import METADATA, chosen_seed
from adaptivepac.sim.rules import CAUGHT, CLEARED, PLAYING, TIMED_OUT
from adaptivepac.storage.formats.brain_file import save_brain
from adaptivepac.support.errors import BadInputError

Observation = NDArray[Any]


class PlayerEnv(gymnasium.Env[Observation, Any]):
    """An episode is one game, or one life under the arcade rules.

    A seed starts the series of games afresh, and learning ghosts with it. Without one, both go on.
    """

    metadata = METADATA

    def __init__(self, ghosts: BrainChoice | None = None, **arguments: Any) -> None:
        self._opponents = Opponents(ghosts, **arguments)
        self._terms = self._opponents.terms
        self.observation_space = self._terms.players_observer.space
        self.action_space = gymnasium.spaces.Discrete(PLAYER_ACTIONS)
        self.render_mode = self._terms.render_mode
        self._games: FrozenGames | LearningGames | None = None
        self._mask: Mask = np.ones(PLAYER_ACTIONS, np.int8)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        if seed is None and self._games:
            self._games.new_game()
        else:
            self._games = self._opponents.games(chosen_seed(seed))
        return self._observed()

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        games = self._begun()
        if games.position.outcome != PLAYING:
            raise gymnasium.error.ResetNeeded("The game is over: call reset().")
        if not self.action_space.contains(action):
            raise BadInputError(
                f"An action is a whole number from 0 to {PLAYER_ACTIONS - 1}, not {action!r}."
            )
        before = before_step(games.position)
        games.step(int(action))
        position, (observation, info) = games.position, self._observed()
        over, cut_short = position.outcome in (CAUGHT, CLEARED), position.outcome == TIMED_OUT
        return observation, reward_since(before, position), over, cut_short, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Libraries with masked policies look for this name."""
        return self._mask.astype(np.bool_)

    def save_ghosts(self, path: str | Path) -> None:
        """Writes the ghosts, as they are after their last round of learning, as a brain file."""
        save_brain(Path(path).expanduser(), self._begun().memory, maze=self._terms.maze)

    def render(self) -> Any:
        return self._terms.picture(self._begun().position)

    def _begun(self) -> FrozenGames | LearningGames:
        if self._games is None:
            raise gymnasium.error.ResetNeeded("No game has begun: call reset().")
        return self._games

    def _observed(self) -> tuple[Observation, dict[str, Any]]:
        position = self._begun().position
        observation, self._mask = self._terms.players_observer(position, PLAYER)
        return observation, {
            "action_mask": self._mask,
            "eaten": position.eaten,
            "caught": position.outcome == CAUGHT,
        }
