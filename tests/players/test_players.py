import ctypes
import shutil
import subprocess
from collections import Counter

import numpy as np
import pytest
from helpers import REFERENCE, arena, maze_of, team

from adaptivepac.players.registry import PLAYERS, load_player
from adaptivepac.players.scripted import SCRIPTED
from adaptivepac.sim.maze import DIRECTIONS, STAY
from adaptivepac.sim.rules import CAUGHT, Rules
from adaptivepac.support.errors import BadInputError, PluginError


def first_moves(player, *rows):
    maze = maze_of(*rows)
    place, ghosts = arena(player, maze, rules=Rules(1)), team("random", maze)
    moves = Counter(DIRECTIONS[place.record(ghosts, 0, position).moves[0, 0]] for position in range(2000))
    return {move: count / 2000 for move, count in moves.items()}


@pytest.mark.parametrize(
    ("player", "row", "left"),
    [
        ("cb", "#.P    G#", 1),
        ("cb", "#G.P   #", 0),
        ("cb", "#.GP G#", 0),
        ("cb", "#. P   .  G#", 1 / 2),
        ("rb", "#. P   .  G#", (1 / 2) / (1 / 2 + 1 / 4)),
        ("adv", "#G  P.     #", 2 / (2 + 12)),
    ],
)
def test_the_published_players_first_move(player, row, left):
    wall = "#" * len(row)
    assert first_moves(player, wall, row, wall).get("left", 0) == pytest.approx(left, abs=0.035)


def test_rb_does_not_see_round_corners():
    moves = first_moves("rb", "#########", "#  P    #", "#.#####G#", "#########")
    assert moves["left"] == pytest.approx(0.5, abs=0.035)


@pytest.mark.parametrize("name", PLAYERS)
def test_every_named_player_eats_its_way_through_part_of_the_maze(name):
    assert arena(name).play(team("random"), 20, seed=0)["eaten"].mean() > 40


@pytest.fixture(scope="module")
def yardstick(request, tmp_path_factory):
    source = request.config.rootpath.parent / "shared" / "yardstick" / "yardstick.c"
    if not (source.exists() and shutil.which("cc")):
        pytest.skip("needs ../shared/yardstick and a C compiler")
    built = tmp_path_factory.mktemp("yardstick") / "yardstick.so"
    subprocess.run(["cc", "-O2", "-shared", "-fPIC", source, "-o", built, "-lm"], check=True)
    library = ctypes.CDLL(str(built))
    rows = (source.parent.parent / "mazes" / "reference.txt").read_text().split("\n")
    library.load("".join(rows).encode(), REFERENCE.width, REFERENCE.height)
    return library


@pytest.mark.parametrize("player", PLAYERS)
def test_players_are_as_strong_as_in_the_c_reading(yardstick, player):
    games, kind = 4000, min(list(PLAYERS).index(player), 3)
    theirs, traits = np.zeros((games, 5), np.float32), np.resize(SCRIPTED[player].weights, 3)
    yardstick.play(kind, traits.ctypes, 1, None, games, ctypes.c_uint64(1), theirs.ctypes, None, None)
    ours = arena(player).play(team("followers"), games, seed=1)
    assert (ours["outcome"] == CAUGHT).mean() == pytest.approx(theirs[:, 1].mean(), abs=0.035)
    assert ours["eaten"].mean() == pytest.approx(theirs[:, 2].mean(), abs=3)


@pytest.fixture
def from_file(tmp_path):
    def load(*body, encoding="utf-8", newline="\n"):
        path = tmp_path / "mine.py"
        lines = [
            "class Mine:",
            "    moves = 0",
            "    def move(self, view):",
            *(" " * 8 + line for line in body),
        ]
        path.write_text("\n".join(lines), encoding=encoding, newline=newline)
        return arena(f"{path}:Mine")

    return load


def test_one_instance_plays_one_game_with_a_seeded_rng(from_file):
    place = from_file(
        "assert self.moves == view.step and view.pellets.shape == view.walls.shape == (29, 19)",
        "assert view.step or (view.player, view.heading) == ((9, 20), None)",
        "self.moves += 1",
        "return view.rng.choice(view.legal)",
        encoding="utf-8-sig",
        newline="\r\n",
    )
    results = place.play(team("followers"), 3, seed=2)
    assert np.array_equal(results, place.play(team("followers"), 3, seed=2))
    assert len(set(results["eaten"])) > 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_none_stands_still(from_file, encoding):
    place = from_file("return None  # caf\u00e9", encoding=encoding)
    assert set(place.record(team("followers"), 0).moves[:, 0]) == {STAY}


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("return 'down'", r"Mine returned 'down' at \(9, 24\)"),
        ("return 1 / 0", r"Mine raised ZeroDivisionError.*mine.py, line 4"),
        ("view.pellets[1, 1] = False", "read-only"),
        ("raise SystemExit", "raised SystemExit"),
        ("return (", "SyntaxError"),
    ],
)
def test_a_faulty_player_is_named(from_file, line, complaint):
    with pytest.raises(PluginError, match=complaint):
        from_file(line).play(team("followers"), 1, seed=0)


@pytest.mark.parametrize(
    ("name", "complaint"),
    [("skiled", "Did you mean 'skilled'"), ("no.py:A", "no such"), ("a.py", "class too")],
)
def test_a_wrong_name_gets_a_hint(name, complaint):
    with pytest.raises(BadInputError, match=complaint):
        load_player(name, REFERENCE)
