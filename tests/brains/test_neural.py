"""The two on-line loops of the network ghosts."""

import numpy as np
import pytest
from helpers import REFERENCE, arena, maze_of, python_actor, session

from adaptivepac.brains.neural.brain import mutated
from adaptivepac.brains.neural.network import WEIGHT_LIMIT, WEIGHTS
from adaptivepac.brains.neural.review import fitness_and_coverage
from adaptivepac.brains.registry import load_brain
from adaptivepac.learning.learner import InlineLearner
from adaptivepac.learning.memory import TeamMemory
from adaptivepac.measures.interest import Parameters, measure
from adaptivepac.players.scripted import SCRIPTED
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.maze import LEFT, RIGHT, STAY
from adaptivepac.sim.rules import Rules


def test_fitness_is_the_distance_that_a_ghosts_own_moves_gained():
    maze = maze_of("#################", "#P.....GGGG.....#", "#################")
    ghosts = python_actor(lambda position, ghost: LEFT if ghost < 3 else RIGHT, rows=4)
    stage = Arena(maze, python_actor(lambda position, _: STAY), Rules(step_limit=6))
    gained, coverage = fitness_and_coverage([(stage.record(ghosts, 0), 0)], exponent=4)
    assert gained.tolist() == [3, 3, 3, -3]
    assert coverage == 1


def test_at_the_published_rate_61_percent_of_clones_are_unchanged():
    parents = np.full((4000, WEIGHTS), WEIGHT_LIMIT, np.float32) / 2
    clones = mutated(parents, 0.01, 1.0, np.random.default_rng(0))
    assert (clones == parents).all(axis=1).mean() == pytest.approx(0.61, abs=0.03)
    assert abs(clones).max() <= WEIGHT_LIMIT


@pytest.mark.parametrize("brain", ["neural", "neural-2004"])
def test_a_round_replaces_one_ghost_at_most(brain):
    live = session(brain, "rb", learner=InlineLearner(SCRIPTED["rb"], effort=0.03))
    for _ in range(30):
        live.play_game()
    assert {len(report.replaced) for report in live.poll()} == {0, 1}


def test_the_guarded_loop_makes_random_networks_more_interesting():
    weights = np.random.default_rng(1).uniform(-5, 5, (4, WEIGHTS)).astype(np.float32)
    live = session(
        "neural", "rb", memory=TeamMemory("neural", {"weights": weights}), learner=InlineLearner(effort=0.4)
    )
    for _ in range(6):
        live.play_game()
    before, after = (
        measure(arena("rb").play(load_brain("neural").team(one, REFERENCE), 500, 1), Parameters()).interest
        for one in (weights, live.memory.weights)
    )
    assert after > before + 0.05
