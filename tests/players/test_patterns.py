import pytest

from adaptivepac.players.registry import PATTERNS, load_player
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.replay import track
from adaptivepac.sim.tables import places_of
from tests.helpers import team


def opening(name, seed):
    maze = load_maze("reference")
    log = Arena(maze, load_player(name, maze)).record(team("random"), seed)
    return [places_of(maze)[cell] for cell in track(log)[:12, 0]]


@pytest.mark.parametrize("make", PATTERNS)
def test_a_pattern_player_repeats_its_opening_and_its_twin_mirrors_it(make):
    own = opening(f"{make}-1", seed=1)
    assert opening(f"{make}-1", seed=2) == own
    assert opening(f"{make}-1-twin", seed=1) == [(18 - x, y) for x, y in own]
