"""Ghosts that can be made to play on, against any player, and then be measured."""

from typing import Any

import numpy as np

from adaptivepac.bench.matchup import Trial
from adaptivepac.bench.paper import loop_2004
from adaptivepac.bench.paper.sizes import CONTROL, PUBLISHED_LOOP, Arm
from adaptivepac.brains.conditions import BEAT
from adaptivepac.brains.neural.brain import Published
from adaptivepac.brains.neural.network import WEIGHT_LIMIT, network
from adaptivepac.brains.registry import load_brain
from adaptivepac.learning.learner import InlineCoach
from adaptivepac.learning.memory import Mind
from adaptivepac.play.session import Session
from adaptivepac.players.registry import load_player
from adaptivepac.sim.chance import derive_seed
from adaptivepac.sim.policy import Actor, Weights
from adaptivepac.sim.position import blank_game


class Frozen:
    """The control. It learns nothing from games, so it need not play them."""

    def __init__(self, team: Actor) -> None:
        self.team = team
        self.steps = 0

    def play(self, trial: Trial, games: int) -> None:
        pass


class PublishedLoop(Frozen):
    """`neural-2004` as in the published experiments: the scripted player plays the unseen games too."""

    def __init__(self, weights: Weights, arm: Arm, seed: int) -> None:
        super().__init__(Actor(network, weights))
        self.rng = np.random.default_rng(derive_seed(seed, "rounds"))
        self._arm, self._seed, self._games = arm, derive_seed(seed, "games"), 0
        self._stretch = loop_2004.new_stretch(BEAT)

    def play(self, trial: Trial, games: int) -> None:
        arena, arm, weights = trial.arena(), self._arm, self.team.weights.copy()
        player = arena.player
        cast = player.address or player.choose, player.weights, self.team.address or self.team.choose
        published = BEAT, Published.mutation, WEIGHT_LIMIT, float(trial.parameters.coverage_exponent)
        terms = loop_2004.Terms(*published, arm.fitness_sign, arm.whole_game_coverage, arm.paired_trial)
        stage = arena.board, arena.game, blank_game(trial.maze, trial.rules)
        self.steps += loop_2004.play_and_learn(
            *stage, cast, weights, terms, self.rng, self._seed, self._games, games, self._stretch
        )
        self.team, self._games = Actor(network, weights), self._games + games


class Seated(Frozen):
    """Any brain as it learns in the game, knowing the player only by the moves that it has seen."""

    def __init__(self, mind: Mind, trial: Trial, seed: int, effort: float) -> None:
        self._brain = load_brain(mind.brain)
        super().__init__(self._brain.team(mind.weights, trial.maze))
        self._mind, self._seed, self._effort = mind, seed, effort

    def play(self, trial: Trial, games: int) -> None:
        player, coach = load_player(trial.player, trial.maze), InlineCoach(effort=self._effort)
        session = Session(
            trial.maze,
            self._brain,
            self._mind,
            player=player,
            coach=coach,
            seed=self._seed,
            rules=trial.rules,
        )
        for _ in range(games):
            self.steps += session.play_game().steps + sum(report.imagined_steps for report in session.poll())
        self._mind, self.team = session.mind, self._brain.team(session.mind.weights, trial.maze)


def learner_of(arm: Arm, start: Any, trial: Trial, seed: int, effort: float) -> Frozen:
    """`start` is the weights of four networks."""
    weights = np.array(start, np.float32)
    if arm.learner == CONTROL:
        return Frozen(Actor(network, weights))
    if arm.learner == PUBLISHED_LOOP:
        return PublishedLoop(weights, arm, seed)
    return Seated(Mind(arm.learner, {"weights": weights}), trial, seed, effort)
