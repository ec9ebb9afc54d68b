"""The five steps of imitation learning, on cases small enough to follow by hand."""

import numpy as np
import pytest
from helpers import arena, maze_of, python_actor, team
from hypothesis import given
from hypothesis import strategies as st

from adaptivepac.brains.imitation import steps
from adaptivepac.brains.imitation.recording import decisions_in, shown_rules
from adaptivepac.brains.imitation.rule_set import ANY_MOVE, nearest, packed
from adaptivepac.brains.imitation.settings import ImitationSettings, Rewards
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.maze import DOWN, LEFT, RIGHT, STAY, UP
from adaptivepac.sim.stretch import play_stretch

# All four ghosts start on G. Going left, they have a second choice two cells on, and then no more.
FORKS = maze_of(
    "##########",
    "#P.....G.#",
    "#####.####",
    "##########",
)
REWARDS = Rewards(ground=1, capture=30, pellet=-0.5)


def rules(*rows):
    return np.array(rows, np.int16)


def one_pellet_arena():
    """The player eats one pellet, then waits five cells from the ghosts' start."""
    return Arena(FORKS, python_actor(lambda position, _: RIGHT if position.step == 0 else STAY))


def going_left():
    return one_pellet_arena().record(python_actor(lambda *_: LEFT, rows=4), seed=0)


def fired(agent, situation, directions=ANY_MOVE):
    return nearest(packed(agent[np.newaxis])[0], situation, directions)


def test_the_nearest_rule_with_an_allowed_move_fires():
    agent = rules((5, 0, 0, 0, LEFT), (3, 0, 0, 0, UP), (-4, 0, 0, 0, RIGHT))
    assert fired(agent, (6, 0, 0, 0)) == 0
    assert fired(agent, (4, 0, 0, 0)) == 0  # a tie
    assert fired(agent, (6, 0, 0, 0), 1 << UP | 1 << RIGHT) == 1
    assert fired(agent, (-6, 0, 0, 0), 1 << DOWN) == 2  # no rule's move is allowed


_situations = st.tuples(*[st.integers(-85, 85)] * 4)


@given(st.lists(st.tuples(_situations, st.integers(0, 3)), min_size=1), _situations, st.integers(1, 15))
def test_compiled_matching_agrees_with_its_formula(rows, situation, directions):
    agent = rules(*[(*seen, move) for seen, move in rows])
    squared = ((agent[:, :4].astype(int) - situation) ** 2) @ (16, 16, 1, 1)
    barred = [not directions >> move & 1 for _, move in rows]
    assert fired(agent, situation, directions) == np.lexsort((squared, barred))[0]


def test_a_recording_holds_what_a_ghost_sensed_and_did_at_each_junction():
    assert shown_rules([going_left()], ghosts=(0,)).tolist() == [[5, 0, 0, 0, LEFT], [3, 0, 0, 0, LEFT]]
    assert len(shown_rules([going_left()], ghosts=range(4))) == 8


def test_step_1_draws_each_agents_rules_from_the_recording():
    shown = rules(*[(dx, 0, 0, 0, dx % 4) for dx in range(6)])
    agents = steps.initialise(shown, ImitationSettings(population=5, rules=3), np.random.default_rng(0))
    drawn = [frozenset(map(tuple, agent.tolist())) for agent in agents]
    assert agents.shape == (5, 3, 5)
    assert all(len(agent) == 3 and agent <= set(map(tuple, shown.tolist())) for agent in drawn)
    assert len(set(drawn)) > 1


def test_step_1_fills_up_a_short_recording_with_shifted_copies():
    shown = rules((9, 0, 0, 0, LEFT))
    agent = steps.initialise(shown, ImitationSettings(rules=6), np.random.default_rng(0))[0]
    assert agent[0].tolist() == shown[0].tolist()
    assert (agent[:, 4] == LEFT).all()
    assert len(np.unique(agent, axis=0)) == 6


def test_a_decision_earns_the_rewards_until_that_ghosts_next_one():
    decisions, total = decisions_in(one_pellet_arena(), [going_left().moves] * 2, REWARDS)
    first_ghost = decisions[decisions["ghost"] == 0]
    # Two cells gained, then three and the capture. The pellet went before any decision.
    assert first_ghost["reward"].tolist() == [2, 33, 2, 33]
    assert first_ghost["next"].tolist() == [4, -1, 12, -1]
    assert total == 2 * 4 * (5 + 30 - 0.5)


def test_ground_given_up_and_pellets_lost_are_negative():
    arena = Arena(FORKS, python_actor(lambda *_: RIGHT))
    arena.begin(0)
    moves = arena.advance(python_actor(lambda *_: RIGHT, rows=4), 3)
    decisions, total = decisions_in(arena, [moves], REWARDS)
    assert decisions["reward"].tolist() == [-1 - 0.5] * 4  # one cell away, then the third pellet
    assert total == 4 * (-1 - 3 * 0.5)


@pytest.mark.parametrize("spare", [0, 1, 7])
def test_a_stretch_is_the_arenas_own_games_with_the_last_cut_short(spare):
    stage, ghosts = arena("rb"), team("followers")
    first, second, third = (stage.record(ghosts, 4, number).moves.tolist() for number in range(3))
    games = play_stretch(stage, ghosts, len(first) + len(second) + spare, seed=4)
    assert [position.tolist() for position in games] == [first, second] + [third[:spare]] * (spare > 0)


def test_step_2_scores_an_agent_and_values_its_rules():
    agent = rules((5, 0, 0, 0, LEFT), (3, 0, 0, 0, LEFT), (-9, 9, 0, 0, UP))
    settings = ImitationSettings(gamma=0.5, rewards=REWARDS)
    score, values, *_ = steps.evaluate(agent, one_pellet_arena(), steps=10, seed=0, settings=settings)
    assert score == 4 * (5 + 30 - 0.5)
    assert values == pytest.approx([2 + 0.5 * 33, 33, 0])


@pytest.mark.parametrize(("gamma", "expected"), [(0, 2), (0.5, 4 / 3), (1, 0)])
def test_step_2_solves_a_chain_with_a_loop(gamma, expected):
    # Rule 0 earns 1 and leads to itself, then 3 and leads to rule 1: v0 = 2 + γ (v0 + v1) / 2, v1 = -4.
    values = steps.rule_values(
        2, np.array([0, 0, 1]), np.array([1.0, 3.0, -4.0]), np.array([1, 2, -1]), float(gamma)
    )
    assert values == pytest.approx([expected, -4], abs=1e-4)


def test_step_3_picks_the_best_scores():
    assert steps.best(np.array([1.0, 7.0, -2.0, 7.0, 3.0]), 3).tolist() == [1, 3, 4]


def test_step_4_lets_an_offered_rule_challenge_only_its_most_similar_rule():
    agent = rules((9, 0, 0, 0, UP), (0, 9, 0, 0, UP), (-9, 0, 0, 0, UP))
    values = np.array([1.0, 6.0, -5.0])
    model = rules((8, 0, 0, 0, LEFT), (0, 8, 0, 0, DOWN), (-8, 0, 0, 0, RIGHT))
    assert steps.imitate(agent, values, model, np.array([4.0, 6.0, 3.0]), sigma=2) == 1
    # The first is better; the second only as good; the third would win, but is not among the best two.
    assert agent.tolist() == [[8, 0, 0, 0, LEFT], [0, 9, 0, 0, UP], [-9, 0, 0, 0, UP]]
    assert values.tolist() == [4, 6, -5]


def test_step_4_keeps_the_better_of_two_rules_that_challenge_the_same_one():
    agent, values = rules((9, 0, 0, 0, UP), (-9, 0, 0, 0, UP)), np.array([0.0, -1.0])
    model = rules((8, 0, 0, 0, LEFT), (7, 0, 0, 0, DOWN))
    assert steps.imitate(agent, values, model, np.array([2.0, 3.0]), sigma=2) == 1
    assert agent.tolist() == [[7, 0, 0, 0, DOWN], [-9, 0, 0, 0, UP]]


@pytest.mark.parametrize(("sigma", "changed"), [(0, []), (2, [1, 4]), (5, [1, 2, 4])])
def test_step_5_mutates_the_worst_rules_if_they_are_negative(sigma, changed):
    agent, values = np.zeros((5, 5), np.int16), np.array([3.0, -2.0, -1.0, 0.0, -7.0])
    steps.mutate_worst(agent, values, ImitationSettings(sigma=sigma, drift=100), np.random.default_rng(0))
    assert np.flatnonzero(agent.any(axis=1)).tolist() == changed
    assert abs(agent).max() <= 128
