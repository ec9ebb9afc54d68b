"""The PettingZoo environment: the agents are the ghosts."""

from copy import deepcopy
from typing import Any

import numpy as np
from gymnasium import error, spaces
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from adaptivepac.bench.matchup import PlayerChoice
from adaptivepac.envs.games import ScoredGames
from adaptivepac.envs.observations import GHOST_ACTIONS, PLAYER
from adaptivepac.envs.reward import before_step, reward_since
from adaptivepac.envs.terms import METADATA, Terms, chosen_seed
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.chance import NTH
from adaptivepac.sim.context import Context
from adaptivepac.sim.native.block import copy_into
from adaptivepac.sim.native.jit import compiled
from adaptivepac.sim.position import Position
from adaptivepac.sim.rules import CAUGHT, CLEARED, PLAYING, STEPS_PER_SECOND, TIMED_OUT
from adaptivepac.sim.scalars import int64
from adaptivepac.sim.sight import hide_player, show_player
from adaptivepac.sim.step import allowed, close_step, decide, ghosts_are_due, next_to_decide, open_step
from adaptivepac.sim.tables import Tables
from adaptivepac.support.errors import BadInputError

ByAgent = dict[str, Any]


@compiled
def _move_player(tables: Tables, position: Position, move: int) -> bool:
    """Returns whether the ghosts are to move. If they are not, the step is over."""
    open_step(tables, position, move)
    if ghosts_are_due(position):
        return True
    close_step(tables, position)
    return False


@compiled
def _move_ghosts(tables: Tables, position: Position, context: Context, actions: NDArray[np.int64]) -> None:
    while position.undecided:
        ghost = next_to_decide(position)
        hide_player(tables, position, context, ghost)  # as for a brain, this brings its belief up to date
        show_player(position, context)
        ways, action = allowed(tables, position, ghost), actions[ghost]
        decide(tables, position, ghost, action if ways >> action & 1 else int64(NTH[ways, 0]))
    close_step(tables, position)


class GhostsEnv(ParallelEnv):  # type: ignore[misc]
    """A step is one move of the ghosts, and the player's moves until their next."""

    metadata = METADATA

    def __init__(self, player: PlayerChoice = "rb", **terms: Any) -> None:
        self._terms = Terms(player, **terms)
        rules, space = self._terms.matchup.rules, self._terms.ghosts_observer.space
        self.render_mode = self._terms.render_mode
        self.metadata = METADATA | {
            "name": f"adaptivepac_v{self._terms.version}",
            "render_fps": round(STEPS_PER_SECOND * rules.ghost_speed),
        }
        self.possible_agents = [f"ghost_{ghost}" for ghost in range(rules.ghosts)]
        self.agents: list[str] = []
        self.observation_spaces = {agent: deepcopy(space) for agent in self.possible_agents}
        self.action_spaces: ByAgent = {
            agent: spaces.Discrete(GHOST_ACTIONS) for agent in self.possible_agents
        }
        self.state_space = whole = self._terms.players_observer.space
        if len(whole.shape) == 1:
            self.state_space = spaces.Box(
                -1, 1, (whole.shape[0] + rules.ghosts * space.shape[0],), np.float32
            )
        self._games: ScoredGames | None = None
        self._before, self._players_reward = (0, 0, 0), 0.0

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: ByAgent | None = None) -> tuple[ByAgent, ByAgent]:
        if seed is None and self._games:
            self._games.new_game()
        else:
            self._games = ScoredGames(self._terms, chosen_seed(seed))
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
        arena, position = self._arena, self._arena.position
        if position.outcome == PLAYING:  # on a tiny maze, the game may be over before the ghosts' first move
            moves = np.array([actions[agent] for agent in self.agents], np.int64)
            _move_ghosts(arena.tables, position, arena.context, moves)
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

    def state(self) -> NDArray[Any]:
        """Returns the game with nothing hidden: the player's grid, or everybody's features in a row."""
        position = self._arena.position
        parts = [self._terms.players_observer(position, PLAYER)[0]]
        if parts[0].ndim == 1:
            parts += [
                self._terms.ghosts_observer(position, ghost)[0] for ghost in range(position.ghost_count)
            ]
        return np.concatenate(parts)

    def render(self) -> NDArray[np.uint8] | None:
        return self._terms.picture(self._arena.position)

    @property
    def _arena(self) -> Arena:
        if self._games is None:
            raise error.ResetNeeded("No game has begun: call reset().")
        return self._games.arena

    def _let_player_move(self) -> None:
        """Goes on until the ghosts are to move, or the game is over."""
        arena = self._arena
        tables, position, player = arena.tables, arena.position, arena.player
        while position.outcome == PLAYING:
            self._before = before_step(position)
            if _move_player(
                tables, position, player.choose(tables, position, arena.context, player.weights[0], 0)
            ):
                return
            self._players_reward += reward_since(self._before, position)

    def _observed(self) -> tuple[ByAgent, ByAgent]:
        """Looking may draw random numbers, so the ghosts look at a copy, in their order of choosing."""
        arena, seen = self._arena, {}
        position, context = arena.context.future, arena.context
        copy_into(position, arena.position)
        for ghost in sorted(range(position.ghost_count), key=lambda one: not position.undecided >> one & 1):
            if position.can_hide:
                hide_player(arena.tables, position, context, ghost)
            seen[ghost] = self._terms.ghosts_observer(position, ghost)
            if position.blind:
                show_player(position, context)
        shared = {"eaten": position.eaten, "caught": position.outcome == CAUGHT}
        return (
            {agent: seen[ghost][0] for ghost, agent in enumerate(self.agents)},
            {agent: {"action_mask": seen[ghost][1], **shared} for ghost, agent in enumerate(self.agents)},
        )
