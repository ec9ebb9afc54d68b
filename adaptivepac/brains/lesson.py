"""What a brain is given for one round of learning."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from adaptivepac.brains.conditions import Conditions
from adaptivepac.brains.contract import Brain, State, team_with
from adaptivepac.brains.objective import paced_interest
from adaptivepac.brains.report import Report
from adaptivepac.brains.transitions import Transition, transitions_in
from adaptivepac.measures.interest import Measures, measure
from adaptivepac.measures.trace import trace_of
from adaptivepac.players.model.digest import Arrays
from adaptivepac.players.model.model import after_play, open_model
from adaptivepac.players.model.player_model import PlayerModel
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.log import GameLog, Results
from adaptivepac.sim.policy import Actor
from adaptivepac.sim.replay import track
from adaptivepac.sim.rules import PUBLISHED_STEPS
from adaptivepac.sim.tables import tables_of
from adaptivepac.support.blame import blaming
from adaptivepac.support.errors import PluginError

Team = NDArray[Any] | State
"""Other weights for the present state, or other arrays by their keys."""


class Lesson:
    """The real games so far, and imagined ones against a model of the player fitted to them."""

    def __init__(
        self,
        brain: Brain,
        state: State,
        conditions: Conditions,
        games: tuple[GameLog, ...],
        *,
        seed: int,
        steps: int,
        new_steps: int,
        round: int,
        player_model: Arrays,
        tally: NDArray[np.float64],
        effort: float = 1.0,
        stand_in: Actor | None = None,
    ) -> None:
        self.maze, self.rules, self.aim = conditions.maze, conditions.imagined_rules, conditions.aim
        self.challenge = conditions.challenge
        self.rank = conditions.rank
        self.parameters = conditions.parameters
        self.has_own_objective = conditions.objective is not None
        """Whether an objective was passed in, in place of the default."""
        self.is_directed = self.challenge is not None or self.has_own_objective
        """Whether anybody chose a challenge or an objective."""
        self.has_aim = self.challenge is not None or not self.has_own_objective
        """An objective that comes without a challenge is all that counts."""
        self.games = games
        """Recent real games, oldest first; the last may still be going on."""
        self.steps, self.new_steps, self.round = steps, new_steps, round
        """Steps of play in all and since the last round, and the rounds before this one."""
        self.effort = effort
        """1 on a machine that keeps up, less on a slower one."""
        self.rng = np.random.default_rng(seed)
        self.report = Report()
        self.player_model = self._earlier_model = player_model
        self.tally = tally
        """The controller of difficulty keeps its counts here."""
        self._brain, self._state, self._conditions = brain, state, conditions
        self._stand_in, self._seed = stand_in, seed

    @cached_property
    def model(self) -> Actor:
        """The model of the player, which is refitted only in a round that asks for it."""
        model, traces = open_model(self._conditions.model), [trace_of(log) for log in self.games]
        self.player_model = after_play(model, self.player_model, traces, self.steps)
        return model.actor(self.player_model, self.maze)

    @cached_property
    def arena(self) -> Arena:
        """An arena whose player is the model, or the experiment's stand-in for it."""
        return Arena(self.maze, self._stand_in or self.model, self.rules)

    @cached_property
    def has_new_player(self) -> bool:
        """Whether this round's refit found that somebody else has taken over."""
        _ = self.arena
        before, now = map(PlayerModel.from_arrays, (self._earlier_model, self.player_model))
        return before.since != now.since

    def objective(self, measures: Measures) -> float:
        """Returns how good these measures are, by the objective that was passed in."""
        if self._conditions.objective is None:
            return paced_interest(measures)
        with blaming("The objective"):
            value = self._conditions.objective(measures)
        if not isinstance(value, int | float | np.number | np.bool_) or not np.isfinite(value):
            raise PluginError(f"The objective must return a finite number, not {value!r:.60}.")
        return float(value)

    def team(self, weights: Team) -> Actor:
        """Returns this brain's ghosts with these weights, for the arena."""
        state = self._state | (weights if isinstance(weights, dict) else {"weights": weights})
        return team_with(self._brain, state, self.maze, self.arena.player)

    def imagine(self, weights: Team, games: int = 50, seed: int | None = None) -> Measures:
        """How a team fares in unseen games. Within a round, equal seeds (or none) give equal luck."""
        return measure(self.play(weights, games, seed), self.parameters)

    def play(self, weights: Team, games: int, seed: int | None = None) -> Results:
        """`imagine`, with a row for each game."""
        if games < 1:
            raise ValueError("a lesson cannot imagine fewer than one game")
        team = self.team(weights)
        _, _, context, *_ = self.arena.cast(team)
        searched_before = context.imagined_steps
        results = self.arena.play(team, games, self._seed if seed is None else int(seed))
        self.report.imagined_steps += int(results["steps"].sum()) + context.imagined_steps - searched_before
        return results

    def record(self, weights: Team, seed: int | None = None) -> GameLog:
        """Returns one imagined game, move by move. With no seed, each call gives another."""
        log = self.arena.record(self.team(weights), self.fresh_seed() if seed is None else int(seed))
        self.report.imagined_steps += log.steps
        return log

    def transitions(self, game: GameLog | None = None) -> list[Transition]:
        """Returns those of one game, or else those of real play that ended since the last round."""
        if game is not None:
            return transitions_in(game)
        stretches = reversed(list(self.stretches(self.new_steps)))
        return [
            one for log, first in stretches for one in transitions_in(log) if one.step + one.steps > first
        ]

    def positions(self, game: GameLog) -> NDArray[np.int64]:
        """The (x, y) of the player and then of each ghost, at the start and after each step of a game."""
        return np.asarray(tables_of(game.maze).xy[track(game)], np.int64)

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
