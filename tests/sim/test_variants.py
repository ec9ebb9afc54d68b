"""Rules as numbers: fewer ghosts, their pace and sight, waves, and the start of a life."""

import re
from dataclasses import fields, replace
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from helpers import REFERENCE, arena, maze_of, python_actor, team
from hypothesis import given, settings
from hypothesis import strategies as st
from random_mazes import mazes, neighbours

from adaptivepac.brains.registry import BUILT_IN
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.levels import check_start, first_start, next_life, wave_pellets
from adaptivepac.sim.maze import LEFT, OVERLAP, RIGHT, STAY, UP
from adaptivepac.sim.maze_file import load_maze, shipped_mazes
from adaptivepac.sim.replay import frame_of, frames, verify
from adaptivepac.sim.rules import ARCADE_1, ARCADE_2, PUBLISHED, Mode, Outcome, Rules, parse_changes
from adaptivepac.sim.steering import keyboard
from adaptivepac.sim.tables import cell_numbers, places_of
from adaptivepac.sim.trap import lay_trap
from adaptivepac.storage.formats.stored_game import StoredGame
from adaptivepac.support.errors import BadInputError

ANY_GAME = {
    "step_limit": st.just(80),
    "ghosts": st.integers(1, 4),
    "ghost_speed": st.sampled_from([0.25, 0.45, 0.5, 0.7, 1.0]),
    "sight": st.none() | st.integers(1, 6),
    "decoy_steps": st.sampled_from([0, 20]),
}
ARCADE_ONLY = {
    "waves": st.integers(0, 5),
    "wave_share": st.sampled_from([0.5, 0.9, 1.0]),
    "magnet": st.integers(0, 2),
    "power_pellets": st.integers(0, 4),
    "head_start": st.integers(0, 3),
}
variants = st.fixed_dictionaries(ANY_GAME).map(PUBLISHED.changed) | st.fixed_dictionaries(
    ANY_GAME | ARCADE_ONLY
).map(ARCADE_2.changed)


def stored(log):
    return StoredGame.model_validate_json(StoredGame.of(log).model_dump_json()).log(log.maze)


def facts(frame):
    return vars(frame) | {"pellets": frame.pellets.tolist(), "intents": None}


@settings(max_examples=200)
@given(
    mazes(), variants, st.sampled_from(list(BUILT_IN)), st.sampled_from(["cb", "casual"]), st.integers(0, 99)
)
def test_every_brain_keeps_any_rules_on_any_maze(maze, rules, ghosts, player, seed):
    place = arena(player, maze, rules=rules)
    log = stored(place.record(team(ghosts, maze), seed))
    verify(log)
    played = list(frames(log))
    assert (log.rules, facts(played[-1])) == (rules, facts(frame_of(maze, place.position)))
    for before, after in pairwise(played):
        is_due = int(after.step * rules.ghost_speed + 1e-9) > int(before.step * rules.ghost_speed + 1e-9)
        for was, now in zip(before.ghosts, after.ghosts, strict=True):
            assert now in {was} | (neighbours(maze, was) if is_due else set())
        assert [mode == Mode.ABSENT for mode in after.modes] == [nth >= rules.ghosts for nth in range(4)]
        assert after.eaten - before.eaten == before.pellets[after.player[::-1]] + len(after.flown)
        to_come = sum(len(wave_pellets(maze, rules, wave)) for wave in range(after.wave + 1, rules.waves))
        assert after.eaten + after.pellets.sum() + to_come == rules.pellets(maze)
    if rules.arcade and log.outcome == Outcome.CAUGHT:
        start = next_life(maze, rules, log.start, played[-1])
        check_start(maze, rules, start)
        first = next(frames(replace(log, start=start)))
        assert (first.eaten, first.pellets.tolist()) == (played[-1].eaten, played[-1].pellets.tolist())


def test_three_ghosts_and_a_longer_fright_need_no_new_code_and_replay_exactly():
    rules = ARCADE_1.changed(parse_changes(["ghosts=3", "Fright-Steps=300,200"]))
    place, hunters = arena("skilled", rules=rules), team("lookahead")
    live, moves = [], []
    place.begin(4)
    while place.position.outcome == Outcome.PLAYING:
        moves.append(place.advance(hunters, 1))
        live.append(facts(frame_of(REFERENCE, place.position)))
    replayed = list(frames(stored(place.record(hunters, 4))))[1:]
    assert list(map(facts, replayed)) == live
    assert max(frame.fright for frame in replayed) > 250
    assert (np.concatenate(moves)[:, 4] == STAY).all()


@pytest.mark.parametrize(("speed", "moves"), [(0.25, 25), (0.3, 30), (0.5, 50), (1, 100)])
def test_the_speed_is_moves_a_step(speed, moves):
    rules = PUBLISHED.changed({"ghost_speed": speed, "step_limit": 100})
    maze = maze_of("#P." + " " * 110 + "G#")
    log = Arena(maze, keyboard(STAY), rules).record(team("followers", maze), 0)
    assert (log.moves[:, 1] == LEFT).sum() == moves


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        (["ghosts"], "NAME=VALUE"),
        (["ghost=3"], "Did you mean 'ghosts'?"),
        (["ghosts=5"], "a whole number from 1 to 4"),
        (["ghosts=true"], "a whole number"),
        (["ghost_speed=nan"], "a number from 0.25 to 1"),
        (["traps=2"], "false or true"),
        (["waves=2"], "part of the arcade rules"),
    ],
)
def test_a_bad_rule_is_refused_with_its_cause(changes, cause):
    with pytest.raises(BadInputError) as caught:
        PUBLISHED.changed(parse_changes(changes))
    assert cause in str(caught.value)


@pytest.mark.parametrize("name", [rule.name for rule in fields(Rules) if rule.metadata])
def test_the_manual_gives_the_values_of_each_rule(name):
    page = (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")
    row = re.search(rf"^\| `{name}` \|(.*)", page, re.MULTILINE)[1].split("|")
    for rules, stated in (PUBLISHED, row[1].strip()), (ARCADE_2, row[2].strip()):
        if "…" in stated:
            assert stated == f"{getattr(rules, name)[0]} … {getattr(rules, name)[-1]}"
        elif stated:
            assert rules.changed({name: stated}) == rules


def ghost_moves_with_the_player_in(place, move, ghosts, sight):
    """The player shuttles between two cells of the bottom row, where no pellet is left."""
    shuttle = python_actor(lambda position, _: move ^ (position.step & 1))
    stage = Arena(REFERENCE, shuttle, PUBLISHED.changed({"sight": sight}))
    stage.begin(3)
    stage.position.pellets[cell_numbers(REFERENCE)[27, [*range(1, 7), *range(12, 18)]]] = 0
    stage.position.player = cell_numbers(REFERENCE)[place[::-1]]
    return stage.advance(ghosts, 50)[:, 1:].tolist()


@pytest.mark.parametrize("name", BUILT_IN)
def test_no_brain_sees_further_than_its_sight(name):
    def differ(sight):
        left = ghost_moves_with_the_player_in((2, 27), RIGHT, team(name), sight)
        return left != ghost_moves_with_the_player_in((16, 27), LEFT, team(name), sight)

    assert not differ(sight=2)
    assert differ(sight=None) == (name != "random")


def test_a_ghost_that_loses_sight_knows_where_it_last_saw_the_player():
    maze, shown = maze_of("#" * 16, "#G  P         .#", "#" * 16), []

    def stand(position, ghost):
        shown.append((places_of(maze)[position.player][0], bool(position.blind)))
        return UP

    rules = PUBLISHED.changed({"ghosts": 1, "sight": 6, "ghost_moves": "stand", "step_limit": 8})
    Arena(maze, keyboard(RIGHT), rules).record(python_actor(stand, 4), 0)
    assert shown == [(6, False), (7, True), (7, True), (7, True)]


def test_after_a_bluff_the_ghosts_see_a_decoy_on_the_route():
    maze, shown = maze_of("#" * 26, "#G           P          .#", "#" * 26), {}

    def stand(position, ghost):
        shown[position.step] = places_of(maze)[position.player][0]
        if position.step == 1:
            position.trap_route[:5] = range(position.player, position.player - 5, -1)
            lay_trap(position, 5, 1)
        return UP

    changes = {"ghosts": 1, "ghost_speed": 1, "decoy_steps": 3, "ghost_moves": "stand", "step_limit": 8}
    log = Arena(maze, keyboard(RIGHT), PUBLISHED.changed(changes)).record(python_actor(stand, 4), 0)
    assert [frame.decoy for frame in frames(log)][4:] == [None, (13, 1), (12, 1), (11, 1), None]
    assert [shown[step] for step in range(5, 9)] == [18, 12, 11, 21]


def test_waves_lie_on_the_halves_in_turn_and_their_last_tenth_flies():
    rules = ARCADE_1.changed({"waves": 4, "ghosts": 1, "step_limit": 2000})
    played = list(frames(arena("expert", rules=rules).record(team("random"), 0)))
    turns = [after for before, after in pairwise(played) if after.wave != before.wave]
    rows = [np.flatnonzero(frame.pellets.any(axis=1)) for frame in (played[0], *turns)]
    assert (rows[1].min(), rows[0].max()) == (1, 27) and len({*rows[0]} & {*rows[1]}) <= 2 * OVERLAP
    assert [list(half) for half in rows[2:]] == [list(half) for half in rows[:2]]
    assert [len(frame.flown) for frame in (*turns, played[-1])] == [
        len(REFERENCE.halves[wave % 2]) // 10 for wave in range(4)
    ]
    assert (played[-1].outcome, played[-1].eaten) == (Outcome.CLEARED, 2 * sum(map(len, REFERENCE.halves)))
    assert len({*REFERENCE.halves[0], *REFERENCE.halves[1]}) == REFERENCE.reachable.sum() - 5


@pytest.mark.parametrize(("magnet", "flown"), [(0, ()), (1, ((3, 1),)), (2, ((3, 1), (4, 1)))])
def test_the_magnet_reaches_so_many_cells_and_not_through_a_wall(magnet, flown):
    maze = maze_of("##########", "#P...... #", "######## #", "#G...... #", "##########")
    rules = ARCADE_1.changed({"magnet": magnet, "power_pellets": 0, "step_limit": 1})
    assert list(frames(Arena(maze, keyboard(RIGHT), rules).record(team("random", maze), 0)))[1].flown == flown


def safe_share(maze, rules):
    """The share of the cells that the player can walk to, whatever the ghosts do when a life begins."""
    place = Arena(maze, keyboard(STAY), rules, first_start(maze, rules))
    wait, by_ghosts = int(place.position.first_waits.min()), maze.steps_from(maze.ghosts)
    reached, front, step = {maze.player}, {maze.player}, 0
    while front:
        step += 1
        moves = int(step * rules.ghost_speed) - int(min(step, wait) * rules.ghost_speed)
        onward = {there for here in front for there in maze.neighbours(here)} - reached
        front = {there for there in onward if step <= wait or by_ghosts[there] > moves}
        reached |= front
    return len(reached) / len(by_ghosts)


@given(mazes() | st.sampled_from([*shipped_mazes(), "generated-1"]).map(load_maze), ANY_GAME["ghost_speed"])
def test_a_new_life_reaches_open_ground_before_any_ghost_can_close_it(maze, speed):
    assert safe_share(maze, ARCADE_2.changed({"ghost_speed": speed, "head_start": 1})) >= 2 / 3


def test_without_a_head_start_the_ghosts_can_close_the_smallest_maze():
    assert safe_share(load_maze("pocket"), ARCADE_2.changed({"head_start": 0})) < 2 / 3
