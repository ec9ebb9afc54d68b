import pytest
from helpers import maze_of, python_actor

from adaptivepac.players.registry import load_player
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.log import Trap, TrapState
from adaptivepac.sim.replay import frames
from adaptivepac.sim.rules import Rules
from adaptivepac.sim.step import allowed
from adaptivepac.sim.tables import tables_of
from adaptivepac.sim.trap_log import restore_trap

# The pellets lead straight on, past forks at x = 7 and x = 10.
MAZE = maze_of(
    "#" * 50,
    "#######    " + "#" * 39,
    "####### ## " + "#" * 39,
    "#P" + "." * 47 + "#",
    "####### ## ################################### # #",
    "#######    ###################################  G#",
    "#" * 50,
)
TRAP = Trap(0, tuple((x, 3) for x in range(3, 14)), (0,))


def answer(name, seed):
    """What became of the trap, and the first place off its route."""

    def choose(position, ghost):
        if not position.traps_laid:
            restore_trap(MAZE, position, TRAP)
        return int(allowed(tables_of(MAZE), position, ghost)).bit_length() - 1

    log = Arena(MAZE, load_player(name, MAZE), Rules(step_limit=20)).record(python_actor(choose, 4), seed)
    later = [frame for frame in frames(log) if frame.trap]
    off = (frame.player for frame in later if frame.player != TRAP.route[frame.trap.reached])
    state = next(frame.trap.state for frame in later if frame.trap.state != TrapState.STANDING)
    return state, next(off) if state == TrapState.BLUFFED else None


@pytest.mark.parametrize(
    ("name", "usual"),
    [
        ("watcher-blind", [(TrapState.SPRUNG, None)]),
        ("watcher-stays", [(TrapState.SPRUNG, None)]),
        ("watcher", [(TrapState.BLUFFED, (7, 2)), (TrapState.BLUFFED, (7, 4))]),
        ("watcher-left", [(TrapState.BLUFFED, (7, 2))]),
        ("watcher-back", [(TrapState.BLUFFED, (7, 3))]),  # any sooner, and it would run into a dead end
    ],
)
def test_each_watcher_answers_a_trap_in_its_own_way_unless_it_slips(name, usual):
    assert sum(answer(name, seed) in usual for seed in range(20)) >= 15
