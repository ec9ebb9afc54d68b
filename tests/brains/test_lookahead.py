from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from helpers import REFERENCE, python_actor, session

from adaptivepac.brains.challenges import RANKS
from adaptivepac.brains.conditions import Conditions
from adaptivepac.brains.lookahead.roles import AMBUSHER
from adaptivepac.brains.registry import load_brain
from adaptivepac.learning.learner import InlineLearner
from adaptivepac.learning.memory import new_memory, team_of
from adaptivepac.measures.interest import measure
from adaptivepac.players.registry import load_player
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.log import Doing
from adaptivepac.sim.maze import GHOSTS, STAY
from adaptivepac.sim.rules import ARCADE_1, CAUGHT, PLAYING, Rules
from adaptivepac.sim.steering import keyboard
from adaptivepac.sim.step import allowed, place_ghost
from adaptivepac.sim.tables import tables_of
from adaptivepac.sim.trap import SPRUNG, STANDING

LONG = Rules(step_limit=1200)
BRAIN = load_brain("lookahead")
TABLES = tables_of(REFERENCE)


@cache
def taught(player):
    live = session("lookahead", player, rules=LONG, challenge="balanced", learner=InlineLearner(effort=0.4))
    for _ in range(4):
        live.play_game()
    return live.memory


def ghosts(memory=None, **conditions):
    return team_of(BRAIN, memory or new_memory(BRAIN), Conditions(REFERENCE, LONG, **conditions))


def scored(player, team, games=60):
    results = Arena(REFERENCE, load_player(player, REFERENCE), LONG).play(team, games, seed=11)
    return measure(results, Conditions(REFERENCE).parameters)


def moments(player, team, games):
    arena = Arena(REFERENCE, load_player(player, REFERENCE), LONG)
    for game in range(games):
        arena.begin(5, game)
        while arena.position.outcome == PLAYING:
            before = arena.position.copy()
            arena.advance(team, 1)
            yield before, arena.position


def test_a_few_games_bring_the_catch_rate_near_the_aim_with_ghosts_that_press():
    before, after = scored("expert", ghosts(), 80), scored("expert", ghosts(taught("expert")), 80)
    assert before.catch_rate < 0.35
    assert after.catch_rate == pytest.approx(0.6, abs=0.2)
    assert after.retreats < 0.15
    assert after.pressure > 0.15


def test_knowing_the_player_shortens_an_all_out_hunt():
    knowing = scored("expert", ghosts(taught("expert"), challenge="merciless"))
    assert knowing.catch_rate > 0.9
    assert knowing.mean_steps < scored("expert", ghosts(challenge="merciless")).mean_steps


def test_the_ladder_climbs_from_ghosts_that_a_novice_beats():
    rates = [scored("novice", ghosts(taught("novice"), rank=rank), 40).catch_rate for rank in (1, 5, RANKS)]
    assert rates[0] < 0.4 and rates[0] + 0.2 < rates[1] < 0.9 and rates[2] == 1


def test_a_new_challenge_holds_from_the_first_step():
    memory = taught("novice")
    gentle, fierce = (scored("novice", ghosts(memory, challenge=name)) for name in ("gentle", "fierce"))
    assert gentle.catch_rate + 0.2 < fierce.catch_rate


def test_the_gentlest_ghosts_take_every_capture_in_reach():
    chances = 0
    for before, after in moments("adv", ghosts(rank=1), games=60):
        if after.step % 2 == 0 and after.player not in before.ghosts:
            for ghost, cell in enumerate(before.ghosts):
                ways = [way for way in range(4) if allowed(TABLES, before, ghost) >> way & 1]
                if after.player in TABLES.neighbour[cell, ways] and after.eaten < REFERENCE.pellet_count:
                    chances += 1
                    assert after.outcome == CAUGHT
    assert chances >= 3


def test_each_ghost_keeps_to_its_role_and_goes_where_it_says():
    said, together, steps = [set() for _ in range(GHOSTS)], 0, 0
    for before, after in moments("casual", ghosts(taught("casual")), games=4):
        if after.trap not in (STANDING, SPRUNG):  # The ghosts of a trap may share a way.
            steps, together = steps + 1, together + (len(set(after.ghosts)) < GHOSTS)
        for ghost in range(GHOSTS):
            said[ghost].add(Doing(after.doing[ghost]))
            has_no_plan = after.doing[ghost] not in (Doing.CIRCLING, Doing.AMBUSHING) and after.trap != SPRUNG
            if has_no_plan and after.targets[ghost] != before.targets[ghost]:
                away = TABLES.distance[after.targets[ghost]]
                assert away[after.ghosts[ghost]] < away[before.ghosts[ghost]]
    common = {Doing.UNSAID, Doing.CHASING, Doing.CIRCLING, Doing.AMBUSHING}
    assert [one - common for one in said] == [
        set(),
        {Doing.HEADING_OFF},
        {Doing.CLOSING_EXIT},
        {Doing.GUARDING},
    ]
    assert together < 0.1 * steps


def test_they_do_not_read_the_players_random_state():
    team, checked = ghosts(taught("casual")), 0
    for before, after in moments("casual", team, games=1):
        if after.step % 2 == 0 and after.outcome == PLAYING:
            again = Arena(REFERENCE, keyboard(after.move), LONG)
            again.position = before.copy()
            again.position.player_random = 12345
            again.advance(team, 1)
            assert again.position.ghosts.tolist() == after.ghosts.tolist()
            checked += 1
    assert checked > 10


def test_a_player_who_stands_still_is_fetched_and_teaches_nothing():
    live = session("lookahead", rules=LONG, challenge="gentle", learner=InlineLearner(effort=0.2))
    for _ in range(5):
        while live.step(STAY).outcome == PLAYING:
            pass
        assert live.outcome == CAUGHT
        assert live.log.steps < 120
        live.new_game()
    assert live.memory.rounds > 0
    np.testing.assert_array_equal(live.memory.weights, new_memory(BRAIN).weights)


def test_only_in_a_run_do_they_go_all_out_against_a_player_who_eats_nothing():
    def moves(rules, rank):
        arena = Arena(REFERENCE, load_player("casual", REFERENCE), rules)
        arena.begin(0)
        steps = []
        while arena.position.outcome == PLAYING and len(steps) < 60:
            arena.position.pellets[TABLES.neighbour[arena.position.player, :4]] = 0
            arena.position.hungry = 300
            steps.append(arena.advance(ghosts(rank=rank), 1).tolist())
        return steps

    assert moves(ARCADE_1, 1) == moves(ARCADE_1, RANKS)
    assert moves(LONG, 1) != moves(LONG, RANKS)


def test_they_keep_clear_of_a_player_who_lurks_beside_a_power_pellet():
    arena = Arena(REFERENCE, python_actor(lambda position, who: STAY), replace(ARCADE_1, step_limit=1200))
    arena.begin(0)
    position = arena.position
    position.player = next(
        cell for cell in TABLES.neighbour[position.power[0], :4] if cell != position.power[0]
    )
    position.pellets[position.player], position.hungry = 0, 10
    away = TABLES.distance[position.player, : TABLES.cells]
    for ghost, cell in enumerate(np.flatnonzero(away == 14)[:GHOSTS]):
        place_ghost(TABLES, position, ghost, cell, 0)
    arena.advance(ghosts(rank=RANKS), 44)
    assert position.outcome == PLAYING
    assert position.doing[AMBUSHER] == Doing.WAITING_OUT


def test_a_row_of_another_length_never_reaches_the_search():
    with pytest.raises(ValueError, match="shape"):
        BRAIN.team(np.zeros((GHOSTS, 3)), REFERENCE)


def test_a_sudden_run_of_deaths_lowers_a_settled_strength_only_slowly():
    """A far weaker player takes the keys, and the ghosts' imagined games say so at once."""
    memory, weak = taught("expert"), load_player("rb", REFERENCE)
    live = session(
        "lookahead", "rb", memory=memory, rules=LONG, challenge="balanced", learner=InlineLearner(weak, 0.4)
    )
    while live.memory.rounds < memory.rounds + 5:
        live.play_game()
    fall = memory.weights[0, :3].mean() - live.memory.weights[0, :3].mean()
    assert 0 < fall < 0.025 * (live.memory.rounds - memory.rounds)
