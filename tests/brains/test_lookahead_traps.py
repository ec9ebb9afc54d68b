from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from helpers import REFERENCE

from adaptivepac.brains.conditions import Conditions
from adaptivepac.learning.memory import new_memory, team_of
from adaptivepac.sim.log import TrapState
from adaptivepac.sim.replay import frames, verify
from adaptivepac.sim.trap import SHOWN_STEPS
from tools.results.traps import BRAIN, OPENING, RULES, arena, captures, fates, taught

AT_RANK_6 = Conditions(REFERENCE, RULES, rank=6)


@cache
def knowing(player):
    return taught(AT_RANK_6, player, games=3, seed=1, effort=0.05)


@cache
def games(player, rank=6):
    team = team_of(BRAIN, knowing("watcher"), replace(AT_RANK_6, rank=rank))
    return [arena(AT_RANK_6, player).record(team, 2, game) for game in range(12)]


def test_an_opening_is_punished_by_the_ghosts_that_know_it():
    def ended(memory_for):
        played = [
            arena(AT_RANK_6, player, OPENING).play(team_of(BRAIN, memory_for(player), AT_RANK_6), 15, 2)
            for player in ("tour-1", "field-1", "turns-1")
        ]
        return captures(played)[0]

    others = max(ended(lambda player: knowing(f"{player}-twin")), ended(lambda _: new_memory(BRAIN)))
    assert ended(knowing) > others + 0.15


def test_keeping_to_a_drawn_route_is_trouble_and_leaving_it_is_not():
    leaves, stays = fates(games("watcher")), fates(games("watcher-stays"))
    assert leaves["left"] > 0.9 * leaves["traps"] > 10
    assert stays["caught"] + stays["narrow"] > 0.6 * (stays["traps"] - stays["left"]) > 0


def test_a_route_starts_at_the_player_and_can_be_left_after_it_has_been_seen():
    routes = 0
    for log in games("watcher-blind"):
        verify(log)
        places = [frame.player for frame in frames(log)]
        for trap in log.traps:
            assert trap.route[0] == places[trap.step]
            assert len(trap.route) > SHOWN_STEPS + 2
            assert all(one != other for one, other in zip(trap.route, trap.route[2:], strict=False))
            routes += 1
    assert routes > 10


def test_a_bluff_needs_a_trap_that_was_drawn_for_half_a_second():
    statuses = [frame.trap for log in games("watcher") for frame in frames(log) if frame.trap]
    ages = [status.since - status.trap.step for status in statuses if status.state == TrapState.BLUFFED]
    assert min(ages) >= SHOWN_STEPS


@pytest.mark.parametrize("figure", ["traps a step", "members"])
def test_a_higher_rank_lays_more_traps_with_more_ghosts(figure):
    def measured(logs):
        traps = [trap for log in logs for trap in log.traps]
        if figure == "members":
            return np.mean([len(trap.ghosts) for trap in traps])
        return len(traps) / sum(log.steps for log in logs)

    assert measured(games("watcher", 1)) < measured(games("watcher", 10))


def test_planning_repeats_exactly():
    for first, second in zip(games("watcher"), games.__wrapped__("watcher"), strict=True):
        assert first.traps == second.traps
        np.testing.assert_array_equal(first.moves, second.moves)
