"""A player's own rank comes from real play."""

from functools import cache, reduce

import pytest
from helpers import REFERENCE, arena, team

from adaptivepac.learning.skill import after_life, players_rank, skill_at_rank
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.maze import STAY
from adaptivepac.sim.rules import CAUGHT, CLEARED, Rules
from adaptivepac.sim.steering import keyboard

LONG = Rules(step_limit=1200)


@cache
def lives(player):
    return [arena(player, rules=LONG).record(team("followers"), 3, number) for number in range(60)]


def after(logs, rung=10, skill=None):
    return reduce(lambda known, log: after_life(known, log, rung), logs, skill or {})


def test_a_better_player_of_the_same_ghosts_has_a_higher_rank():
    novice, casual, expert = (players_rank(after(lives(name))) for name in ("novice", "casual", "expert"))
    assert novice + 1 < casual < expert - 1


def test_the_same_play_against_a_higher_rung_is_worth_as_many_ranks():
    low, high = (players_rank(after(lives("casual"), rung)) for rung in (8, 13))
    assert high - low == pytest.approx(5, abs=0.3)


def test_one_life_moves_a_settled_rank_a_little_and_the_right_way():
    known = after(lives("casual"))
    lost = min(
        (log for log in lives("casual") if log.outcome == CAUGHT and log.steps > 80),
        key=lambda log: log.steps,
    )
    won = next(log for log in lives("casual") if log.outcome == CLEARED)
    down, up = (players_rank(after([log], skill=known)) - players_rank(known) for log in (lost, won))
    assert -0.5 < down < 0 < up < 0.5


def test_standing_still_neither_gives_a_rank_nor_lowers_one():
    still = [Arena(REFERENCE, keyboard(STAY), LONG).record(team("followers"), 0)] * 20
    assert still[0].outcome == CAUGHT
    assert players_rank(after(still)) is None
    assert players_rank(after(still, skill=skill_at_rank(12))) == 12
