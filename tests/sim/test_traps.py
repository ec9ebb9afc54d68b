"""The rules' side of a trap: what a player's moves make of one that was laid."""

from dataclasses import replace

import numpy as np
import pytest
from helpers import maze_of, python_actor

from adaptivepac.sim.arena import Arena
from adaptivepac.sim.log import Trap, TrapState
from adaptivepac.sim.maze import DOWN, LEFT, RIGHT, STAY
from adaptivepac.sim.replay import frame_of, frames, verify
from adaptivepac.sim.rules import Rules
from adaptivepac.sim.step import allowed
from adaptivepac.sim.tables import tables_of
from adaptivepac.sim.trap import CLOSING_STEPS, SHOWN_STEPS
from adaptivepac.sim.trap_log import restore_trap

MAZE = maze_of(
    "#" * 40,
    "#P" + "." * 37 + "#",
    "#.##.####.####.#####################.#.#",
    "#" + "." * 37 + "G#",
    "#" * 40,
)
ROUTE = tuple((x, 1) for x in range(3, 13))


def played(moves, route=ROUTE):
    """The player makes these moves and then stands. A trap is laid when the ghosts first choose."""

    def choose(position, ghost):
        if not position.traps_laid:
            restore_trap(MAZE, position, Trap(0, route, (0, 2)))
        return int(allowed(tables_of(MAZE), position, ghost)).bit_length() - 1

    player = python_actor(lambda position, _: (*moves, *[STAY] * 99)[position.step])
    arena = Arena(MAZE, player, Rules(step_limit=52))
    log = arena.record(python_actor(choose, rows=4), seed=0)
    verify(log)
    assert list(frames(log))[-1].trap == frame_of(MAZE, arena.position).trap
    return log


def changes(log):
    return [
        (frame.step, frame.trap.state)
        for frame in frames(log)
        if frame.trap and frame.trap.since == frame.step
    ]


def test_keeping_to_the_route_springs_the_trap_and_outliving_it_is_an_escape():
    log = played([RIGHT] * 11)
    assert log.traps == (Trap(2, ROUTE, (0, 2)),)
    assert changes(log) == [
        (2, TrapState.STANDING),
        (11, TrapState.SPRUNG),
        (11 + CLOSING_STEPS, TrapState.ESCAPED),
    ]


@pytest.mark.parametrize("way", [DOWN, LEFT])
def test_leaving_the_route_is_a_bluff(way):
    assert changes(played([RIGHT] * 8 + [way]))[1:] == [(9, TrapState.BLUFFED)]


def test_no_bluff_comes_before_the_trap_was_shown_for_half_a_second():
    assert changes(played([RIGHT] * 3 + [DOWN]))[1:] == [(2 + SHOWN_STEPS, TrapState.BLUFFED)]


def test_standing_on_the_route_is_no_bluff():
    assert [state for _, state in changes(played([RIGHT] * 4))] == [TrapState.STANDING, TrapState.CALLED_OFF]


def test_a_capture_on_the_route_is_the_traps_only_if_its_ghost_is_in_it():
    frame = list(frames(played([RIGHT] * 11)))[8]
    for catcher in range(4):
        ghosts = tuple(frame.player if ghost == catcher else (1, 3) for ghost in range(4))
        assert replace(frame, ghosts=ghosts, outcome=1).trapped == (catcher in (0, 2))


@pytest.mark.parametrize(
    "trap", [Trap(99, ROUTE, (0,)), Trap(2, ((0, 0), (0, 1)), (0,)), Trap(2, ROUTE, (4,))]
)
def test_a_trap_that_no_game_can_have_is_refused(trap):
    with pytest.raises(ValueError, match="trap"):
        verify(replace(played([RIGHT] * 11), traps=(trap,)))


def test_a_game_taken_up_again_has_its_trap():
    log = played([RIGHT] * 8)
    arena = Arena(MAZE, python_actor(lambda *_: STAY), log.rules)
    arena.begin(0)
    assert np.array_equal(arena.repeat(log.moves[:7], log.traps), log.moves[:7])
    assert frame_of(MAZE, arena.position).trap == list(frames(log))[7].trap
