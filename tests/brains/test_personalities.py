"""Each of the four characters, at a crossing where they disagree."""

import numpy as np
import pytest
from helpers import arena, maze_of, team

from adaptivepac.brains.personalities import HOUND, HUNT, MOUSE, RETREAT, SEER, WING
from adaptivepac.sim.maze import DOWN, LEFT, RIGHT, STAY, UP
from adaptivepac.sim.tables import cell_numbers

# From G, the top row's left half is nearest by going left, and its right half by going right.
RING = maze_of(
    "###############",
    "#....P........#",
    "#.###########.#",
    "#......G......#",
    "#######.#######",
    "#######.#######",
    "###############",
)
ROOM = maze_of("#######", "#P....#", "#.....#", "#..G..#", "#.....#", "#.....#", "#######")


def moves(ghost, maze=RING, player=None, heading=STAY, hound=None, clock=0):
    """All that this ghost does there, over many draws."""
    stage, ghosts, cells, seen = arena("cb", maze), team("personalities", maze), cell_numbers(maze), set()
    for number in range(30):
        stage.begin(0, number)
        position = stage.position
        position.heading, position.ghost_clock = heading, clock
        position.player = cells[(player or maze.player)[::-1]]
        if hound:
            position.ghosts[HOUND] = cells[hound[::-1]]
        seen.add(ghosts.choose(stage.tables, position, stage.context, np.zeros(1, np.float32), ghost))
    return seen


def test_the_hound_takes_the_shortest_way():
    assert moves(HOUND, heading=RIGHT) == {LEFT}
    assert moves(HOUND, player=(9, 1), heading=LEFT) == {RIGHT}


def test_the_seer_aims_ahead_of_the_player():
    assert moves(SEER, heading=RIGHT) == {RIGHT}
    assert moves(SEER, heading=LEFT) == {LEFT}


def test_the_wing_comes_from_the_side_away_from_the_hound():
    assert moves(WING, hound=(2, 1)) == {RIGHT}
    assert moves(WING, hound=(8, 1)) == {LEFT}


def test_the_seer_pounces_when_near():
    assert moves(SEER, player=(5, 3), heading=RIGHT) == {LEFT}


def test_the_mouse_approaches_from_afar_and_backs_off_when_near():
    assert moves(MOUSE) == {LEFT}
    assert moves(MOUSE, player=(4, 3)) == {RIGHT, DOWN}


@pytest.mark.parametrize("clock", [HUNT, HUNT + RETREAT - 1, 2 * HUNT + RETREAT])
def test_each_retreats_to_its_own_corner(clock):
    corners = [{UP, LEFT}, {UP, RIGHT}, {DOWN, LEFT}, {DOWN, RIGHT}]
    assert [moves(ghost, ROOM, player=(3, 1), clock=clock) for ghost in range(4)] == corners


@pytest.mark.parametrize("clock", [HUNT - 1, HUNT + RETREAT])
def test_they_hunt_before_and_after_a_retreat(clock):
    assert moves(HOUND, ROOM, player=(3, 5), clock=clock) == {DOWN}


def test_the_clock_counts_the_ghosts_moves_in_this_game():
    stage = arena("expert")
    for _ in range(2):
        stage.begin(0)
        stage.advance(team("personalities"), 9)
        assert stage.position.ghost_clock == 4
