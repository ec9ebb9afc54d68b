"""Ghosts that can be made to play on, against any player, and then be measured."""

from typing import Any

import numpy as np

from adaptivepac.bench.matchup import Matchup
from adaptivepac.bench.paper import loop_2004
from adaptivepac.bench.paper.sizes import CONTROL, PUBLISHED_LOOP, Arm
from adaptivepac.brains.conditions import BEAT
from adaptivepac.brains.neural.brain import Published
from adaptivepac.brains.neural.network import WEIGHT_LIMIT, network
from adaptivepac.brains.registry import load_brain
from adaptivepac.learning.learner import InlineLearner
from adaptivepac.learning.memory import TeamMemory, team_of
from adaptivepac.play.session import Session
from adaptivepac.players.registry import load_player
from adaptivepac.sim.chance import derive_seed
from adaptivepac.sim.policy import Actor, Weights
from adaptivepac.sim.position import blank_position


class Frozen:
    """The control. It learns nothing from games, so it need not play them."""

    def __init__(self, team: Actor) -> None:
        self.team = team
        self.steps = 0

    def play(self, matchup: Matchup, games: int) -> None:
        pass


class PublishedLoop(Frozen):
    """`neural-2004` as in the published experiments: the scripted player plays the unseen games too."""

    def __init__(self, weights: Weights, arm: Arm, seed: int) -> None:
        super().__init__(Actor(network, weights))
        self.rng = np.random.default_rng(derive_seed(seed, "rounds"))
        self._arm, self._seed, self._games = arm, derive_seed(seed, "games"), 0
        self._stretch = loop_2004.new_stretch(BEAT)

    def play(self, matchup: Matchup, games: int) -> None:
        arena, arm, weights = matchup.arena(), self._arm, self.team.weights.copy()
        player = arena.player
        cast = (
            arena.context,
            player.address or player.choose,
            player.weights,
            self.team.address or self.team.choose,
        )
        published = BEAT, Published.mutation, WEIGHT_LIMIT, float(matchup.parameters.coverage_exponent)
        variant = loop_2004.Variant(*published, arm.fitness_sign, arm.whole_game_coverage, arm.paired_trial)
        stage = arena.tables, arena.position, blank_position(matchup.maze, matchup.rules)
        self.steps += loop_2004.play_and_learn(
            *stage, cast, weights, variant, self.rng, self._seed, self._games, games, self._stretch
        )
        self.team, self._games = Actor(network, weights), self._games + games


class SessionLearner(Frozen):
    """Any brain as it learns in the game, knowing the player only by the moves that it has seen."""

    def __init__(self, memory: TeamMemory, matchup: Matchup, seed: int, effort: float) -> None:
        self._brain = load_brain(memory.brain)
        super().__init__(team_of(self._brain, memory, matchup.conditions()))
        self._memory, self._seed, self._effort = memory, seed, effort

    def play(self, matchup: Matchup, games: int) -> None:
        player, learner = load_player(matchup.player, matchup.maze), InlineLearner(effort=self._effort)
        session = Session(
            matchup.conditions(),
            self._brain,
            self._memory,
            player=player,
            learner=learner,
            seed=self._seed,
        )
        for _ in range(games):
            self.steps += session.play_game().steps + sum(report.imagined_steps for report in session.poll())
        self._memory, self.team = session.memory, team_of(self._brain, session.memory, session.conditions)


def learner_of(arm: Arm, start: Any, matchup: Matchup, seed: int, effort: float) -> Frozen:
    """`start` is the weights of four networks."""
    weights = np.array(start, np.float32)
    if arm.learner == CONTROL:
        return Frozen(Actor(network, weights))
    if arm.learner == PUBLISHED_LOOP:
        return PublishedLoop(weights, arm, seed)
    return SessionLearner(TeamMemory(arm.learner, {"weights": weights}), matchup, seed, effort)
