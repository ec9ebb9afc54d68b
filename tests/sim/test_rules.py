import os
import pickle
import subprocess
import sys
from ast import literal_eval
from dataclasses import replace
from functools import cache
from itertools import cycle, pairwise
from pathlib import Path

import numpy as np
import pytest
from helpers import REFERENCE, arena, maze_of, python_actor, session, team
from hypothesis import given, settings
from hypothesis import strategies as st
from random_mazes import mazes, neighbours

from adaptivepac.brains.registry import BUILT_IN
from adaptivepac.measures.interest import MEASURES, Parameters, protocol
from adaptivepac.measures.trace import trace_of
from adaptivepac.players.model.player_model import PlayerModel
from adaptivepac.players.model.refit import refitted
from adaptivepac.players.registry import PLAYERS, load_player
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.features import pellet_distance, published_senses
from adaptivepac.sim.maze import DOWN, LEFT, RIGHT, STAY, UP
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.policy import Actor
from adaptivepac.sim.replay import frames
from adaptivepac.sim.rules import ARCADE_2, PUBLISHED, Outcome, Rules
from adaptivepac.sim.steering import keyboard
from adaptivepac.sim.tables import FAR, cell_numbers, steps_between, tables_of
from adaptivepac.support.errors import PluginError

MODEL = "the fitted model"


@cache
def fitted_model():
    logs = [arena("casual").record(team("followers"), 1, number) for number in range(2)]
    return refitted(PlayerModel.unknown(), list(map(trace_of, logs)), sum(log.steps for log in logs))


def stage(player, maze, rules=PUBLISHED):
    return (
        Arena(maze, fitted_model().actor(maze), rules)
        if player == MODEL
        else arena(player, maze, rules=rules)
    )


def matches(*more_players):
    players, brains = st.sampled_from([*more_players, *PLAYERS]), st.sampled_from(list(BUILT_IN))
    return given(mazes(), players, brains, st.integers(0, 2**40))


@settings(max_examples=150, deadline=None)
@matches(MODEL)
def test_every_game_keeps_the_rules(maze, player, ghosts, seed):
    played = list(frames(stage(player, maze).record(team(ghosts, maze), seed)))
    for before, after in pairwise(played):
        assert after.player in neighbours(maze, before.player)
        assert after.eaten + after.pellets.sum() == maze.pellets.sum()
        assert not (after.pellets & ~before.pellets).any()
        met = after.player in before.ghosts or after.player in after.ghosts
        assert met == (after.outcome == Outcome.CAUGHT)
        ghosts_move = after.step % 2 == 0 and after.player not in before.ghosts and after.pellets.any()
        for ghost, (was, now) in enumerate(zip(before.ghosts, after.ghosts, strict=True)):
            assert now in (neighbours(maze, was) if ghosts_move else {was})
            if after.ghost_headings[ghost] == before.ghost_headings[ghost] ^ 1:
                assert len(neighbours(maze, was)) == 1
    assert played[-1].outcome != Outcome.PLAYING


@settings(max_examples=60, deadline=None)
@matches(MODEL)
def test_every_measure_stays_between_0_and_1(maze, player, ghosts, seed):
    results = stage(player, maze).play(team(ghosts, maze), 1 + seed % 70, seed)
    measures = protocol(results, Parameters.of(maze))
    for name in MEASURES:
        low, high = measures.intervals[name]
        assert 0 <= low <= (getattr(measures, name) if measures.counts[name] else low) <= high <= 1


@settings(max_examples=40, deadline=None)
@matches()
def test_peeking_and_stepping_give_the_game_that_runs_headless(maze, player, ghosts, seed):
    stepped = session(ghosts, player, maze, seed=seed)
    while stepped.outcome == Outcome.PLAYING:
        foreseen, frame = stepped.peek(), stepped.step()
        assert (foreseen.player, foreseen.ghosts, foreseen.outcome) == (
            frame.player,
            frame.ghosts,
            frame.outcome,
        )
    assert np.array_equal(stepped.log.moves, session(ghosts, player, maze, seed=seed).play_game().moves)


def test_a_game_is_the_same_in_any_batch():
    place, ghosts = arena("skilled"), team("followers")
    assert np.array_equal(place.play(ghosts, 20, seed=3)[12:], place.play(ghosts, 8, seed=3, first=12))
    assert not np.array_equal(place.play(ghosts, 8, seed=3), place.play(ghosts, 8, seed=4))


def test_plain_python_actors_play_by_the_same_rules():
    place, ghosts = arena("adv"), team("near-optimal")
    in_python = Actor(lambda *arguments: ghosts.choose(*arguments), ghosts.weights)
    assert in_python.address is None
    assert np.array_equal(place.play(in_python, 5, seed=1), place.play(ghosts, 5, seed=1))


def some_games(model):
    """Games that take in each kind of brain, a fitted model, and every part of the rules."""
    variant = ARCADE_2.changed({"ghosts": 3, "ghost_speed": 0.7, "sight": 9, "magnet": 1, "head_start": 0})
    played = {}
    for maze, rules in (REFERENCE, PUBLISHED), (load_maze("pocket"), variant):
        for player, brain in zip(cycle(["adv", "casual", MODEL]), BUILT_IN):
            actor = model.actor(maze) if player == MODEL else load_player(player, maze)
            log = Arena(maze, actor, replace(rules, step_limit=50)).record(team(brain, maze), 5)
            played[f"{brain} on {maze.name}"] = log.moves.tobytes().hex()
    return played


def test_the_games_are_the_same_without_the_compiler():
    """Plain Python also checks every index, which compiled code does not."""
    folders = os.pathsep.join(map(str, Path(__file__).parents[:3]))
    script = "import test_rules; print(test_rules.some_games(test_rules.pickle.load(open(0, 'rb'))))"
    output = subprocess.check_output(
        [sys.executable, "-W", "ignore", "-c", script],
        input=pickle.dumps(fitted_model()),
        env=os.environ | {"NUMBA_DISABLE_JIT": "1", "PYTHONPATH": folders},
    )
    assert literal_eval(output.decode()) == some_games(fitted_model())


@pytest.mark.parametrize(("row", "steps"), [("#P  G.#", 2), ("#P G .#", 2), ("#PG  .#", 1), ("#P   G.#", 3)])
def test_nobody_swaps_through_a_ghost(row, steps):
    maze = maze_of("#" * len(row), row, "#" * len(row))
    log = Arena(maze, keyboard(RIGHT)).record(python_actor(lambda *_: LEFT, 4), seed=0)
    assert (log.outcome, log.steps) == (Outcome.CAUGHT, steps)


def test_a_wall_stops_the_player_and_the_limit_ends_the_game():
    maze = maze_of("#############", "#P.        G#", "#############")
    log = Arena(maze, keyboard(UP), Rules(step_limit=5)).record(team("random", maze), seed=0)
    assert (log.outcome, log.moves[:, 0].tolist()) == (Outcome.TIMED_OUT, [STAY] * 5)


def test_the_last_pellet_wins():
    maze = maze_of("#########", "#P..   G#", "#########")
    log = Arena(maze, keyboard(RIGHT)).record(team("followers", maze), seed=0)
    assert (log.outcome, log.steps) == (Outcome.CLEARED, 2)


@pytest.mark.parametrize(("ghost_moves", "last_x"), [("forward", 4), ("turn-back", 6), ("stand", 5)])
def test_the_readings_of_how_a_ghost_may_move(ghost_moves, last_x):
    maze = maze_of("#########", "#P.   G #", "#########")
    second_move = {"forward": RIGHT, "turn-back": RIGHT, "stand": DOWN}[ghost_moves]
    ghosts = python_actor(lambda position, _: LEFT if position.step == 2 else second_move, 4)
    log = Arena(maze, keyboard(STAY), Rules(4, ghost_moves)).record(ghosts, seed=0)
    assert list(frames(log))[-1].ghosts[0] == (last_x, 1)


def test_a_tunnel_counts_for_moves_and_every_distance():
    maze = maze_of("#########", " P .   G ", "#########")
    place = Arena(maze, keyboard(LEFT))
    place.begin(0)
    assert steps_between(place.tables, place.position.player, place.position.ghosts[0], 999) == 3
    assert published_senses(place.tables, place.position, 0) == (-3, 0, 0, 0)
    log = place.record(team("followers", maze), seed=0)
    assert [frame.player[0] for frame in frames(log)] == [1, 0, 8]
    assert log.outcome == Outcome.CAUGHT


def test_distances_stay_exact_in_a_very_long_corridor():
    rows = ["#" * 42]
    for turn in range(8):
        rows += ["#" + " " * 40 + "#", "# " + "#" * 40 if turn % 2 else "#" * 40 + " #"]
    rows[1], rows[15], rows[16] = "#PG" + rows[1][3:], "#." + rows[15][2:], rows[0]
    maze, length = maze_of(*rows), 8 * 39 + 7 * 2
    place = Arena(maze, keyboard(STAY))
    place.begin(0)
    assert length > FAR
    assert steps_between(tables_of(maze), 0, int(cell_numbers(maze)[15, 1]), 10**6) == length
    assert pellet_distance(place.tables, place.position, 0) == length


def test_the_reference_maze_is_the_published_size():
    assert (REFERENCE.width, REFERENCE.height, REFERENCE.pellets.sum()) == (19, 29, 187)
    assert Parameters.of(REFERENCE) == Parameters()


def test_compiled_ghosts_imagine_by_a_plain_python_model_as_by_a_compiled_one():
    hunters, asked = team("lookahead"), []

    def choose(*arguments):
        asked.append(arguments[1].step)
        return hunters.model.choose(*arguments)

    place = arena("casual", rules=Rules(step_limit=60))
    plain = replace(hunters, model=Actor(choose, hunters.model.weights))
    assert np.array_equal(place.record(plain, 1).moves, place.record(hunters, 1).moves)
    assert max(asked) > 60


@pytest.mark.parametrize(
    ("choose", "error"), [(lambda *_: 1 / 0, ZeroDivisionError), (lambda *_: 9, PluginError)]
)
def test_the_failure_of_a_plain_python_model_is_raised(choose, error):
    place, hunters = arena("casual"), replace(team("lookahead"), model=python_actor(choose))
    with pytest.raises(error):
        place.play(hunters, 3, 1)
    with pytest.raises(error):
        place.record(hunters, 1)
