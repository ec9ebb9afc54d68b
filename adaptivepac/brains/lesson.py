"""What a brain is given for one round of learning."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from adaptivepac.brains.conditions import Conditions
from adaptivepac.brains.contract import Brain
from adaptivepac.brains.report import Report
from adaptivepac.measures.interest import Measures, Parameters, measure
from adaptivepac.players.model.player_model import Arrays, PlayerModel, updated
from adaptivepac.sim.arena import Arena, Results
from adaptivepac.sim.log import GameLog
from adaptivepac.sim.policy import Actor
from adaptivepac.sim.rules import PUBLISHED_STEPS


class Lesson:
    """The real games so far, and imagined ones against a model of the player fitted to them."""

    def __init__(
        self,
        brain: Brain,
        conditions: Conditions,
        games: tuple[GameLog, ...],
        *,
        seed: int,
        steps: int,
        new_steps: int,
        round: int,
        player_model: Arrays,
        effort: float = 1.0,
        stand_in: Actor | None = None,
    ) -> None:
        self.maze, self.rules, self.aim = conditions.maze, conditions.imagined_rules, conditions.aim
        self.games = games
        """Recent real games, oldest first; the last may still be going on."""
        self.steps, self.new_steps, self.round = steps, new_steps, round
        """Steps of play in all and since the last round, and the rounds before this one."""
        self.effort = effort
        """1 on a machine that keeps up, less on a slower one."""
        self.rng = np.random.default_rng(seed)
        self.report = Report()
        self.player_model = player_model
        self._brain, self._stand_in, self._seed = brain, stand_in, seed

    @cached_property
    def parameters(self) -> Parameters:
        return Parameters.of(self.maze)

    @cached_property
    def arena(self) -> Arena:
        """Against the stand-in for the player. The model is fitted only if a brain asks for this."""
        if self._stand_in is not None:
            return Arena(self.maze, self._stand_in, self.rules)
        player_model, evidence = updated(
            PlayerModel.from_arrays(self.player_model), self.games, self.steps, self.round
        )
        self.player_model = player_model.to_arrays()
        return Arena(self.maze, player_model.actor(self.maze, evidence), self.rules)

    def imagine(self, weights: NDArray[Any], games: int = 50, seed: int | None = None) -> Measures:
        """How a team fares in unseen games. Within a round, equal seeds (or none) give equal luck."""
        return measure(self.play(weights, games, seed), self.parameters)

    def play(self, weights: NDArray[Any], games: int, seed: int | None = None) -> Results:
        """`imagine`, with a row for each game."""
        if games < 1:
            raise ValueError("a lesson cannot imagine fewer than one game")
        team = self._brain.team(weights, self.maze)
        results = self.arena.play(team, games, self._seed if seed is None else int(seed))
        self.report.imagined_steps += int(results["steps"].sum())
        return results

    def fresh_seed(self) -> int:
        return int(self.rng.integers(2**62))

    def affordable(self, games: int) -> int:
        """A count of games that suits the reference maze, scaled to this maze and this machine."""
        scale = min(1.0, 1.5 * PUBLISHED_STEPS / self.parameters.t_max)
        return max(2, round(games * self.effort * scale))

    def stretches(self, steps: int) -> Iterator[tuple[GameLog, int]]:
        """The games that hold the last `steps` steps, newest first, each with the first of them in it."""
        for log in reversed(self.games):
            if steps <= 0:
                return
            yield log, max(log.steps - steps, 0)
            steps -= log.steps
