"""Each measure against a case worked out by hand."""

from math import log, sqrt

import numpy as np
import pytest
from helpers import maze_of, python_actor, team

from adaptivepac.measures.interest import Parameters, measure, protocol
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.log import RESULT
from adaptivepac.sim.maze import LEFT, RIGHT, STAY
from adaptivepac.sim.rules import CAUGHT, CLEARED, TIMED_OUT, Rules
from adaptivepac.sim.steering import keyboard


def rows(games):
    """Results from (steps, eaten, outcome, entropy), with no pacing tallies."""
    return np.array([(*game, 0, 0, 0, 0) for game in games], RESULT)


# t is 30 (clipped from 10), 120, 210 and 300 (not caught): mean 165, squared deviations 40,500.
GAMES = rows(
    [
        (10, 8, CAUGHT, (1, 1, 1, 1)),
        (120, 92, CAUGHT, (1, 1, 0.5, 0.5)),
        (210, 140, CAUGHT, (0.5, 0.5, 0.5, 0.5)),
        (250, 187, CLEARED, (0, 0, 0, 0)),
    ]
)
T = sqrt(1 - 165 / 300)
S = (40_500 / 3) / (4 * 270**2 / (4 * 3))
H = (1 + (1 + 1 / 16) / 2 + 1 / 16 + 0) / 4


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("performance", (3 / 4 + 1 + (70 - 106.75) / 187) / 2),
        ("challenge", T),
        ("variety", S),
        ("coverage", H),
        ("interest", (T + 2 * S + 3 * H) / 6),
        ("catch_rate", 3 / 4),
        ("late_danger", 1 / 2),
        ("clear_rate", 1 / 4),
    ],
)
@pytest.mark.parametrize("method", [measure, protocol])
def test_four_games(method, name, expected):
    assert getattr(method(GAMES, Parameters()), name) == pytest.approx(expected)


def test_performance_gives_no_credit_beyond_e_min():
    assert measure(GAMES[:1], Parameters()).performance == 1


def test_exponents_and_weights_are_parameters():
    measures = measure(GAMES, Parameters(challenge_exponent=1, coverage_exponent=1, weights=(1, 0, 1)))
    assert measures.interest == pytest.approx((0.45 + (1 + 0.75 + 0.5) / 4) / 2)


def test_a_long_game_is_clipped_but_counts_as_a_late_capture():
    measures = measure(rows([(30, 0, CAUGHT, 1), (900, 0, CAUGHT, 1)]), Parameters())
    assert (measures.variety, measures.catch_rate, measures.late_danger) == (1, 1, 1)


def test_challenge_takes_its_maximum_from_each_sample_of_50():
    games = rows([(100, 0, CAUGHT, 1)] * 99 + [(300, 0, TIMED_OUT, 1)])
    assert protocol(games, Parameters()).challenge == pytest.approx(sqrt(1 - 104 / 300) / 2)


def test_the_interval_of_a_catch_rate_is_wilsons_with_the_continuity_correction():
    games = rows([(100, 0, CAUGHT, 1)] * 50 + [(300, 0, TIMED_OUT, 1)] * 50)
    assert protocol(games, Parameters()).intervals["catch_rate"] == pytest.approx((0.3990, 0.6010), abs=1e-4)


CORRIDOR = maze_of("##########", "#P.    G #", "##########")


def entropy(rules):
    """Ghosts that pace between two cells."""
    pacing = python_actor(lambda position, _: LEFT if position.step % 4 else RIGHT, 4)
    return Arena(CORRIDOR, keyboard(STAY), rules).play(pacing, 1, seed=0)["entropy"][0]


def test_entropy_is_taken_over_each_ghosts_own_moves():
    assert entropy(Rules(8, "turn-back")) == pytest.approx([log(2) / log(4)] * 4)


def test_pooled_entropy_is_taken_over_all_their_moves():
    assert entropy(Rules(8, "turn-back", pooled_entropy=True)) == pytest.approx([log(2) / log(16)] * 4)


def test_entropy_is_1_under_two_moves():
    results = Arena(CORRIDOR, keyboard(STAY), Rules(3)).play(team("random", CORRIDOR), 1, seed=0)
    assert results["entropy"].tolist() == [[1, 1, 1, 1]]
