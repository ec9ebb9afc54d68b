"""The PettingZoo environment: the agents are the four ghosts."""

from copy import deepcopy
from typing import Any

import numpy as np
from gymnasium import error, spaces
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from adaptivepac.bench.matchup import PlayerChoice
from adaptivepac.bench.score import series_of
from adaptivepac.envs.observations import GHOST_ACTIONS
from adaptivepac.envs.reward import before_step, reward_since
from adaptivepac.envs.terms import METADATA, Terms, chosen_seed
from adaptivepac.sim.chance import NTH
from adaptivepac.sim.maze import GHOSTS
from adaptivepac.sim.native.jit import compiled
from adaptivepac.sim.position import Position
from adaptivepac.sim.rules import CAUGHT, CLEARED, PLAYING, TIMED_OUT
from adaptivepac.sim.scalars import int64
from adaptivepac.sim.step import allowed, close_step, decide, next_to_decide, open_step
from adaptivepac.sim.tables import Tables
from adaptivepac.support.errors import BadInputError

ByAgent = dict[str, Any]


@compiled
def _move_player(tables: Tables, position: Position, move: int) -> bool:
    """Returns whether the ghosts are to move. If they are not, the step is over."""
    open_step(tables, position, move)
    if position.outcome == PLAYING and position.step & 1 == 0:
        return True
    close_step(tables, position)
    return False


@compiled
def _move_ghosts(tables: Tables, position: Position, actions: NDArray[np.int64]) -> None:
    while position.undecided:
        ghost = next_to_decide(position)
        ways, action = allowed(tables, position, ghost), actions[ghost]
        decide(tables, position, ghost, action if ways >> action & 1 else int64(NTH[ways, 0]))
    close_step(tables, position)


class GhostsEnv(ParallelEnv):  # type: ignore[misc]
    """A step is one move of the four ghosts and the player's next two, since the player is twice as quick."""

    metadata = METADATA | {"name": "adaptivepac_v0", "render_fps": METADATA["render_fps"] // 2}

    def __init__(self, player: PlayerChoice = "rb", **terms: Any) -> None:
        self._terms = Terms(player, **terms)
        self._arena, self.render_mode = self._terms.arena(), self._terms.render_mode
        self.possible_agents = [f"ghost_{ghost}" for ghost in range(GHOSTS)]
        self.agents: list[str] = []
        self.observation_spaces = {
            agent: deepcopy(self._terms.observer.space) for agent in self.possible_agents
        }
        self.action_spaces: ByAgent = {
            agent: spaces.Discrete(GHOST_ACTIONS) for agent in self.possible_agents
        }
        self._series: int | None = None
        self._number = 0
        self._before = before_step(self._arena.position)
        self._players_reward = 0.0

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: ByAgent | None = None) -> tuple[ByAgent, ByAgent]:
        if seed is None and self._series is not None:
            self._number += 1
        else:
            self._series, self._number = series_of(chosen_seed(seed)), 0
        self._arena.begin(self._series, self._number)
        self.agents, self._players_reward = self.possible_agents.copy(), 0.0
        self._let_player_move()
        return self._observed()

    def step(self, actions: ByAgent) -> tuple[ByAgent, ByAgent, ByAgent, ByAgent, ByAgent]:
        if not self.agents:
            raise error.ResetNeeded("No game is under way: call reset().")
        for agent in self.agents:
            if not self.action_spaces[agent].contains(actions.get(agent)):
                raise BadInputError(
                    f"{agent} needs an action from 0 to {GHOST_ACTIONS - 1}, not {actions.get(agent)!r}."
                )
        position = self._arena.position
        if position.outcome == PLAYING:  # on a tiny maze, the game may be over before the ghosts' first move
            _move_ghosts(
                self._arena.tables, position, np.array([actions[agent] for agent in self.agents], np.int64)
            )
            self._players_reward += reward_since(self._before, position)
            self._let_player_move()
        reward, self._players_reward = -self._players_reward, 0.0
        rewards, over, cut_short = (
            dict.fromkeys(self.agents, value)
            for value in (reward, position.outcome in (CAUGHT, CLEARED), position.outcome == TIMED_OUT)
        )
        observations, infos = self._observed()
        if position.outcome != PLAYING:
            self.agents = []
        return observations, rewards, over, cut_short, infos

    def render(self) -> NDArray[np.uint8] | None:
        return self._terms.picture(self._arena.position)

    def _let_player_move(self) -> None:
        """Until the ghosts are to move, or the game is over."""
        tables, position, player = self._arena.tables, self._arena.position, self._arena.player
        while position.outcome == PLAYING:
            self._before = before_step(position)
            if _move_player(
                tables, position, player.choose(tables, position, self._arena.context, player.weights[0], 0)
            ):
                return
            self._players_reward += reward_since(self._before, position)

    def _observed(self) -> tuple[ByAgent, ByAgent]:
        position, observations, infos = self._arena.position, {}, {}
        for ghost, agent in enumerate(self.agents):
            observations[agent], mask = self._terms.observer(position, ghost)
            infos[agent] = {
                "action_mask": mask,
                "eaten": position.eaten,
                "caught": position.outcome == CAUGHT,
            }
        return observations, infos
