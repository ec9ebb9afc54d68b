import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from adaptivepac.sim.maze import DOWN, LEFT, RIGHT, UP
from adaptivepac.sim.maze_file import MAX_BYTES, load_maze, parse_maze, shipped_mazes
from adaptivepac.sim.tables import tables_of
from adaptivepac.support.errors import BadInputError

TUNNEL = "#######\n#G.G.G#\n  .#.  \n#G.P..#\n#######\n"

SAVED_AS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "crlf twice": lambda text: text.replace("\n", "\r\r\n").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "trailing spaces": lambda text: text.replace("\n", "  \t \n").encode(),
    "trailing spaces cut": lambda text: "\n".join(line.rstrip() for line in text.split("\n")).encode(),
    "blank lines around": lambda text: f"\n  \n{text}\n\n \n".encode(),
    "lower case": lambda text: text.replace("P", "p").replace("G", "g").encode(),
    "indented": lambda text: "\n".join(f"    {line}" for line in text.split("\n")).encode(),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").encode(),
}


def refusal(text):
    with pytest.raises(BadInputError) as caught:
        parse_maze(text)
    return str(caught.value)


def test_the_three_formats_give_one_maze():
    berkeley = "%%%%%%%\n%3o1.G%\n  .%.  \n%2.P..%\n%%%%%%%"
    pacai = '{\n "class": "no.such.Module"\n}\n---\n%%%%%%%\n%9o1.5%\n  .%.  \n%2.0..%\n%%%%%%%'
    ours = parse_maze(TUNNEL)
    assert ours.rows == ("#######", "# . . #", "  .#.  ", "# . ..#", "#######")
    assert (ours.player, ours.ghosts, ours.notices) == ((3, 3), ((1, 1), (3, 1), (5, 1), (1, 3)), ())
    for text in (TUNNEL.replace(".", "o", 1), berkeley, pacai, pacai.partition("---\n")[2]):
        maze = parse_maze(text)
        assert (maze, maze.hash) == (ours, ours.hash)
        assert maze.notices == ("Power pellets (1) count as ordinary pellets, except in an arcade run.",)
        assert maze.power_marks == ((2, 1),)


@pytest.mark.parametrize("how", SAVED_AS)
def test_a_maze_is_the_same_however_it_was_saved(how, tmp_path):
    path = tmp_path / "misleading.board"
    path.write_bytes(SAVED_AS[how](TUNNEL))
    maze = load_maze(path)
    assert maze.hash == parse_maze(TUNNEL).hash
    assert (maze.neighbour((0, 2), LEFT), maze.neighbour((6, 2), RIGHT)) == ((6, 2), (0, 2))


def test_public_mazes_pass_the_check_however_they_were_saved(shared, cli, tmp_path):
    files = sorted((shared / "mazes" / "public").iterdir())
    assert files
    for file in files:
        facts = cli("mazes", "check", file, "--json").json
        assert {"width", "height", "pellets", "ghosts", "maze_hash", "notices"} <= facts.keys()
        for how, save in SAVED_AS.items():
            (tmp_path / "copy").write_bytes(save(file.read_text()))
            assert load_maze(tmp_path / "copy").hash == facts["maze_hash"], (file.name, how)


def test_the_reference_maze_is_the_shared_one(shared):
    assert load_maze("reference") == load_maze(shared / "mazes" / "reference.txt")


def test_the_door_of_a_ghost_house_is_an_open_cell():
    house = "#######\n#..P..#\n#.#-#.#\n#.#G#.#\n#######"
    for door in "-=":
        maze = parse_maze(house.replace("-", door))
        assert maze == parse_maze(house.replace("-", " "))
        assert "Doors (1) are open cells" in maze.notices[-1]


def test_fewer_ghost_starts_are_shared():
    maze = parse_maze("#P..G.G#")
    assert maze.ghosts == ((4, 0), (6, 0), (4, 0), (6, 0))
    assert "share the starts (2)" in maze.notices[0]


def test_the_highest_numbered_ghost_starts_are_dropped():
    maze = parse_maze("%0.654321%")
    assert maze.ghosts == ((5, 0), (6, 0), (7, 0), (8, 0))
    assert "spare starts (2)" in maze.notices[0]


@pytest.mark.parametrize("header", ["", "{}\n---\n"])
def test_in_a_capture_layout_the_lowest_number_is_the_player(header):
    maze = parse_maze(f"{header}%%%%%%%\n%4...2%\n%3.%.1%\n%%%%%%%")
    assert (maze.player, set(maze.ghosts)) == ((5, 2), {(1, 1), (5, 1), (1, 2)})
    assert "the lowest number, 1, is" in maze.notices[0]


def test_a_walled_off_ghost_start_is_dropped_and_its_cell_is_scenery():
    maze = parse_maze("#P.G#G #")
    assert set(maze.ghosts) == {(3, 0)}
    assert "line 1, column 6" in maze.notices[0]
    assert maze.reachable[0].tolist() == [False, True, True, True, False, False, False, False]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no maze in it"),
        pytest.param("\r" * 999_000, "no maze in it", id="a million line ends"),
        ("#..G#", "no player"),
        ("%..1%", "no player"),
        pytest.param("1\t1\t4\t-1\t1\n" * 500, "not a drawing of a maze", id="a list of nodes"),
        pytest.param("# Notes\nThe maze is in the other file.", "not a drawing of a maze", id="prose"),
        ("XXXXXXXXX\nX O   G X\nX XXXXX X\nX   P   X\nXXXXXXXXX", "line 1, column 1: unknown symbol 'X'"),
        ("#P..#", "no ghost"),
        ("#P G#", "no pellet"),
        ("\n\n  #######\n  #P.G#.#", "line 4, column 8: an unreachable pellet"),
        ("#####\n#P?G#", "line 2, column 3: unknown symbol '?'"),
        ("#P.\tG#", "line 1, column 4: unknown symbol '\\t'"),
        ("#P.%G#", "unknown symbol '%'"),
        ("{\n}\n---\n%0.1P%", "line 4, column 5: unknown symbol 'P'"),
        ("#P.GP#", "line 1, column 5: a second player"),
        ("#P.#G#", "line 1, column 5: no ghost can reach the player"),
        ('{"class": "x"}\n%0.1%', "no '---' line"),
        ("PG" + "." * 127, "129 x 1 cells is past the limit of 128 x 128"),
        ("P\nG" + "\n." * 127, "1 x 129 cells is past the limit"),
    ],
)
def test_a_broken_maze_is_refused_with_its_cause(text, cause):
    assert cause in refusal(text)


def test_the_limits_themselves_are_allowed(tmp_path):
    text = "PG" + "." * 126 + ("\n" + "." * 128) * 127
    path = tmp_path / "big.txt"
    path.write_bytes(text.ljust(MAX_BYTES).encode())
    assert load_maze(path).pellets.sum() == 128 * 128 - 2
    path.write_bytes(text.ljust(MAX_BYTES + 1).encode())
    with pytest.raises(BadInputError, match="at most 1 MB"):
        load_maze(path)


@given(st.lists(st.text("##... GG", min_size=1, max_size=6), min_size=1, max_size=5), st.text(max_size=1))
def test_any_text_is_refused_or_playable(rows, stray):
    try:
        maze = parse_maze("P" + "\n".join(rows) + stray)
    except BadInputError as error:
        assert "\n" not in str(error)
    else:
        assert [maze.reachable[y, x] for x, y in maze.ghosts] == [True] * 4
        assert (maze.reachable >= maze.pellets).all()


@pytest.mark.parametrize("name", shipped_mazes())
def test_a_shipped_maze_has_no_dead_end_and_needs_no_notice(name):
    maze = load_maze(name)
    exits = [
        sum(maze.neighbour((x, y), way) is not None for way in (UP, DOWN, LEFT, RIGHT))
        for y, x in zip(*maze.reachable.nonzero(), strict=True)
    ]
    assert (min(exits), maze.notices) == (2, ())


def test_the_list_has_tunnels_and_a_small_maze(cli):
    mazes = {maze["name"]: maze for maze in cli("mazes", "list", "--json").json["mazes"]}
    assert list(mazes) == ["reference", "harbour", "orchard", "pinwheel", "pocket", "subway"]
    assert [mazes["reference"][key] for key in ("width", "height", "pellets", "ghosts")] == [19, 29, 187, 4]
    assert (mazes["subway"]["tunnels"], mazes["pocket"]["pellets"]) == (4, 61)


def test_what_is_not_a_maze_file_gets_one_line(cli, tmp_path):
    (tmp_path / "picture.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    assert "Did you mean 'subway'?" in cli("mazes", "check", "sabway").refusal
    assert "no such maze file" in cli("mazes", "check", tmp_path / "gone.txt").refusal
    assert "cannot read" in cli("mazes", "check", tmp_path).refusal
    assert "not UTF-8 text" in cli("mazes", "check", tmp_path / "picture.png").refusal


def test_checking_a_maze_imports_nothing_heavy():
    script = (
        "import sys; from adaptivepac.__main__ import main; main(['mazes', 'check', 'pocket', '--json']);"
        "sys.exit(sorted({'numba', 'pygame', 'matplotlib', 'joblib'} & set(sys.modules)) or 0)"
    )
    finished = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (finished.returncode, finished.stderr) == (0, "")


def test_a_small_maze_has_small_tables():
    tables = tables_of(load_maze("reference"))
    assert tables.distance.nbytes < 2 * tables.cells**2
