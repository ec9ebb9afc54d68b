import hashlib

import pytest

from adaptivepac.sim.maze_file import generated_maze, is_maze_name, load_maze, parse_maze
from tools.results.mazes import faults, tunnels

SEEDS = [*range(100), 20261229, 2**64 - 1]


@pytest.fixture(scope="module")
def mazes():
    return [generated_maze(seed) for seed in SEEDS]


def test_they_keep_every_stated_property_and_all_differ(mazes):
    assert [faults(maze) for maze in mazes] == [[]] * len(SEEDS)
    assert len({maze.rows for maze in mazes}) == len(SEEDS)
    assert set(map(tunnels, mazes)) == {0, 1, 2}


def test_the_judge_finds_the_faults_of_a_bad_maze():
    maze = parse_maze("#######\n#P..G.#\n#...###\n#### ##")
    assert faults(maze) == ["mirrored", "connected", "one cell wide", "no dead end", "junctions apart"]


def test_a_seed_keeps_its_maze_for_good(mazes):
    """Daily runs and stored names rely on it, so never record this again."""
    hashes = "".join(maze.hash for maze in mazes)
    assert hashlib.sha256(hashes.encode()).hexdigest()[:16] == "a57a60f2db0bc144"


def test_the_command_writes_the_maze_of_that_name(cli, tmp_path):
    path, maze = tmp_path / "new" / "seven.txt", load_maze("Generated-7")
    for _ in range(2):
        assert cli("mazes", "generate", "--seed", 7, "--out", path, "--json").json["maze_hash"] == maze.hash
    assert (load_maze(path), load_maze(path).notices, maze.name) == (maze, (), "generated-7")
    assert "something else" in cli("mazes", "generate", "--seed", 8, "--out", path).refusal
    assert load_maze(path) == maze
    assert list(map(is_maze_name, ["generated-7", "Pocket", "generated-7.txt"])) == [True, True, False]


@pytest.mark.parametrize("seed", [-1, 2**64])
def test_a_seed_out_of_range_is_refused(cli, seed):
    assert "must be from 0 to" in cli("mazes", "generate", "--seed", seed).refusal
