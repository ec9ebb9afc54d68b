"""Lets a policy that was trained in an environment play in the window and the benchmark."""

from functools import lru_cache
from threading import get_ident
from typing import Any

import numpy as np
from numpy.typing import NDArray

from adaptivepac.brains import senses as ghosts_senses
from adaptivepac.brains.contract import Brain
from adaptivepac.brains.senses import Senses
from adaptivepac.envs.observations import PLAYER, Mask, Observer
from adaptivepac.players import view as players_view
from adaptivepac.players.view import View
from adaptivepac.sim.maze import DIRECTIONS, Maze
from adaptivepac.sim.position import Position


@lru_cache(maxsize=16)
def _observer(kind: str, version: int, maze: Maze, of_player: bool, _thread: int) -> Observer:
    """Each thread gets its own, since an observer has scratch space."""
    return Observer(kind, version, maze, of_player)


class _Trained:
    observation = "features"
    version = 0
    """These two are those of the environment that the policy was trained in."""

    def act(self, observation: NDArray[Any], mask: Mask) -> int:
        """Returns the action, as the environment takes it."""
        raise NotImplementedError("a trained policy needs a method act(observation, mask)")

    def _direction(self, maze: Maze, position: Position, who: int) -> str | None:
        """Returns None where the action is to stand still, or leads nowhere."""
        observer = _observer(self.observation, self.version, maze, who == PLAYER, get_ident())
        observation, mask = observer(position, who)
        action = self.act(observation, mask)
        if action not in range(len(mask)):
            raise ValueError(f"act must return a whole number from 0 to {len(mask) - 1}, not {action!r}")
        return DIRECTIONS[int(action)] if action < len(DIRECTIONS) and mask[int(action)] else None


class TrainedPlayer(_Trained):
    """A subclass gives `act`, and is then a player: `--player file.py:Class`."""

    def move(self, view: View) -> str | None:
        return self._direction(*players_view.game_behind(view), PLAYER)


class TrainedGhosts(_Trained, Brain):
    """Ghosts that follow a trained policy.

    A subclass gives `act`, which all four share, and is then a brain: `--brain file.py:Class`.
    """

    def move(self, senses: Senses, weights: NDArray[np.float32]) -> str:
        return self._direction(*ghosts_senses.game_behind(senses), senses.ghost) or senses.legal[0]
