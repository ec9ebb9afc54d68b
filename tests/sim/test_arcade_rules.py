from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from helpers import REFERENCE, arena, maze_of, new_run, python_actor, team
from hypothesis import given, settings
from hypothesis import strategies as st
from random_mazes import mazes, neighbours

from adaptivepac.play.run.events import EventKind
from adaptivepac.play.run.playback import verify_run
from adaptivepac.play.run.score import Scorekeeper
from adaptivepac.players.registry import PLAYERS, load_player
from adaptivepac.sim.arcade import ELBOW_ROOM, FADING, GRACE, SHORTEST_FRIGHT
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.atlas import Atlas
from adaptivepac.sim.levels import Start, first_start, power_pellets
from adaptivepac.sim.maze import LEFT, RIGHT, STAY, Maze
from adaptivepac.sim.maze_file import load_maze, shipped_mazes
from adaptivepac.sim.replay import frame_of, frames, verify
from adaptivepac.sim.rules import ARCADE_1, Mode, Outcome, rules_named
from adaptivepac.sim.run_log import RunLog
from adaptivepac.sim.steering import keyboard
from adaptivepac.support.errors import BadInputError

IN_PLAY = Mode.HUNTING, Mode.FLEEING
FRIGHT = ARCADE_1.level(1).fright_steps

games = given(
    mazes(),
    st.sampled_from(list(PLAYERS)),
    st.sampled_from(("random", "followers", "near-optimal")),
    st.integers(1, 14),
    st.integers(0, 2**40),
)


@settings(max_examples=150, deadline=None, derandomize=True)
@games
def test_every_arcade_game_keeps_the_rules(maze, player, ghosts, level, seed):
    place = arena(
        player, maze, rules=replace(ARCADE_1, step_limit=150), start=first_start(maze, ARCADE_1, level)
    )
    log, atlas = place.record(team(ghosts, maze), seed), Atlas(maze)
    verify(log)
    played = list(frames(log))
    assert played[-1].modes == frame_of(maze, place.position).modes
    for before, after in pairwise(played):
        frightened, caught = after.player in before.power_pellets, False
        assert after.eaten + after.pellets.sum() == maze.pellet_count
        assert bool(after.fright) == (Mode.FLEEING in after.modes)
        for ghost, (was, now) in enumerate(zip(before.ghosts, after.ghosts, strict=True)):
            old, new = before.modes[ghost], after.modes[ghost]
            edible = old == Mode.FLEEING or (old == Mode.HUNTING and frightened)
            # The player moves first, so to pass through a ghost it would have to share a cell with it.
            met = after.player in (was, now)
            assert (old in IN_PLAY and new not in IN_PLAY) == (met and edible)
            caught |= met and old == Mode.HUNTING and not edible
            assert now in {was} | (neighbours(maze, was) if after.step % 2 == 0 else set())
            if old not in IN_PLAY:
                home = maze.ghosts[ghost]
                assert now == was or atlas.distance(now, home) < atlas.distance(was, home)
                if new in IN_PLAY:
                    assert (old, now) == (Mode.WAITING, home)
                    assert atlas.distance(home, after.player) > ELBOW_ROOM
        assert (after.outcome == Outcome.CAUGHT) == (caught and after.pellets.any())
        assert (after.outcome == Outcome.CLEARED) == (not after.pellets.any())


@settings(max_examples=12, deadline=None, derandomize=True)
@games
def test_the_score_is_the_sum_of_its_events_on_any_maze(maze, player, ghosts, rank, seed):
    rules = replace(ARCADE_1, step_limit=40)
    run = new_run(ghosts, player, rules, [maze], seed=seed, first_rank=rank)
    counted = 0
    while not run.over and run.status.steps < 200:
        run.step()
        for event in run.events:
            worth = {EventKind.PELLET: 10, EventKind.POWER_PELLET: 50, EventKind.GHOST: 100 * 2**event.count}
            worth[EventKind.PRIZE] = ARCADE_1.level(run.status.level).prize_points
            assert event.points % run.status.rank == 0
            assert event.points // run.status.rank in [worth.get(event.kind, 0) * n for n in range(1, 6)]
            counted += event.points
        if run.frame.outcome != Outcome.PLAYING and not run.over:
            run.next_game()
    assert run.status.score == counted == verify_run(run.log).score


def corridor(row, moves, ghost_move=LEFT, level=1):
    """`o` is a power pellet, `O` one under the ghosts, and `g` ghosts on a plain pellet.

    Returns the frames, and the scoring events with their steps.
    """
    home = next(x for x, symbol in enumerate(row) if symbol in "OgG")
    rows = "#" * len(row), row.translate(str.maketrans("oOgPG", "...  ")), "#" * len(row)
    maze = Maze(rows, (row.index("P"), 1), ((home, 1),) * 4)
    power = tuple((x, 1) for x, symbol in enumerate(row) if symbol in "oO")
    player = python_actor(lambda position, _: moves[position.step])
    rules = replace(ARCADE_1, step_limit=len(moves), ghost_moves="stand")
    log = Arena(maze, player, rules, Start(level, (), power)).record(
        python_actor(lambda *_: ghost_move, 4), 0
    )
    played, keeper = list(frames(log)), Scorekeeper(ARCADE_1, RunLog(()))
    keeper.begin_game(maze)
    return played, [event for pair in pairwise(played) for event in keeper.count_step(*pair)]


def chain(events):
    return [event.points for event in events if event.kind == EventKind.GHOST]


def test_ghosts_that_stand_on_a_power_pellet_are_eaten_with_it():
    played, events = corridor("#PO     .#", [RIGHT, STAY])
    assert played[1].outcome == Outcome.PLAYING
    assert chain(events) == [200, 400, 800, 1600]


def test_a_second_power_pellet_starts_the_time_and_the_chain_again():
    maze = maze_of("##############", "#P.G.  GGG  .#", "##############")
    place = Arena(maze, keyboard(RIGHT), ARCADE_1, Start(1, (), ((2, 1), (4, 1))))
    played, keeper = list(frames(place.record(team("followers", maze), 0))), Scorekeeper(ARCADE_1, RunLog(()))
    keeper.begin_game(maze)
    events = [event for pair in pairwise(played) for event in keeper.count_step(*pair)]
    assert [frame.fright for frame in played[:5]] == [0, FRIGHT - 1, FRIGHT - 2, FRIGHT - 1, FRIGHT - 2]
    assert played[3].modes == (Mode.WAITING, *[Mode.FLEEING] * 3)
    assert chain(events) == [200, 200, 400, 800]


@pytest.mark.parametrize(("late", "eaten"), [(0, 4), (1, 0)])
def test_a_ghost_is_edible_in_the_last_step_of_a_fright_and_deadly_in_the_next(late, eaten):
    # Cornered, the ghosts go to and fro between the last two cells.
    fright = ARCADE_1.level(10).fright_steps
    played, events = corridor(
        "#.Po G#", [RIGHT, LEFT, *[STAY] * (fright - 4 + late), RIGHT, RIGHT, STAY], 0, 10
    )
    assert len(chain(events)) == eaten
    assert (played[-1].outcome == Outcome.CAUGHT) == (eaten == 0)
    assert [event.step for event in events if event.ghost == 0] == [fright + late]


@pytest.mark.parametrize("row", ["#P .G#", "#P g #"])
def test_the_last_pellet_clears_the_level_whether_a_ghost_is_arriving_or_there(row):
    played, _ = corridor(row, [RIGHT, RIGHT])
    assert (played[-1].outcome, played[-1].step) == (Outcome.CLEARED, 2)


@pytest.mark.parametrize(("idle", "share"), [(GRACE, 1), (GRACE + FADING // 2, 0.5), (90, 0)])
def test_a_power_pellet_fades_beside_a_player_who_idles(idle, share):
    played, _ = corridor("#.Po        G#", [*[STAY] * idle, RIGHT], ghost_move=0)
    assert played[-2].charges == (share,)
    assert played[-1].fright == max(share * FRIGHT, SHORTEST_FRIGHT) - 1


def test_a_ghost_waits_at_home_until_the_player_has_left():
    played, _ = corridor("#PO       .#", [RIGHT, *[STAY] * 60, *[RIGHT] * 6], ghost_move=0)
    back = next(frame for frame in played[1:] if Mode.HUNTING in frame.modes)
    assert back.player == (2 + ELBOW_ROOM + 1, 1)


def test_the_prize_shows_twice_in_a_level_and_not_for_long():
    start = replace(first_start(REFERENCE, ARCADE_1), prizes=((9, 6), (9, 9)))
    place = Arena(REFERENCE, load_player("expert", REFERENCE), replace(ARCADE_1, step_limit=900), start)
    played = list(frames(place.record(team("random"), 0)))
    shown = [(now.eaten, *now.prize) for was, now in pairwise(played) if now.prize and not was.prize]
    left = ARCADE_1.level(1).prize_steps - 1
    assert shown == [(187 // 3, (9, 6), left), (2 * 187 // 3, (9, 9), left)]


def test_power_pellets_lie_far_apart_or_where_the_file_has_them():
    for maze in map(load_maze, shipped_mazes()):
        places, atlas = power_pellets(maze), Atlas(maze)
        assert len(set(places)) == 4
        assert min(atlas.distance(one, other) for one in places for other in places if one != other) >= 10
    marked = replace(REFERENCE, power_marks=((1, 4), (17, 24)))
    assert power_pellets(marked) == ((1, 4), (17, 1), (1, 27), (17, 24))
    assert marked.hash == REFERENCE.hash


def test_a_later_life_starts_without_the_eaten_pellets_in_any_batch():
    start = replace(first_start(REFERENCE, ARCADE_1), eaten=((1, 1), (8, 20)))
    place, ghosts = arena("casual", rules=ARCADE_1, start=start), team("followers")
    log, first = place.record(ghosts, 5), place.result()
    assert np.array_equal(place.play(ghosts, 1, 5), first)
    assert (next(frames(log)).eaten, len(next(frames(log)).power_pellets)) == (2, 3)


def test_planners_use_power_pellets():
    logs = [arena("skilled", rules=ARCADE_1).record(team("followers"), 0, number) for number in range(6)]
    steps = [pair for log in logs for pair in pairwise(frames(log))]
    # A planner that pays them no heed blunders into a ghost or two in as many games.
    assert sum(now.modes.count(Mode.HOMING) > was.modes.count(Mode.HOMING) for was, now in steps) >= 10


def test_rules_go_by_name():
    assert rules_named("Arcade-1") == ARCADE_1
    with pytest.raises(BadInputError, match="published"):
        rules_named("classic")
