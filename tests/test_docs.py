"""The manual's examples run, and what it names exists."""

import re
import shlex
from pathlib import Path

import pytest
from memories import played

import adaptivepac
from adaptivepac.learning.memory import new_memory
from adaptivepac.sim.maze import LEFT
from adaptivepac.sim.maze_file import parse_maze, shipped_mazes
from adaptivepac.storage.brain_choice import open_brain

ROOT = Path(__file__).parent.parent


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(f"```{language}\n(.*?)```", page(name), re.DOTALL)


def section(name, heading):
    return re.split(f"\n## `{heading}[`(].*\n", page(name))[1].partition("\n## ")[0]


def rows(text):
    """The cells of each table row that begins with a name."""
    return [line.strip("| ").split(" | ") for line in text.splitlines() if line.startswith("| `")]


def names(text):
    return re.findall(r"`([a-z_]+)[.(`]", text)


def missing_attributes(thing, heading=None):
    text = section("api", heading or type(thing).__name__)
    documented = names(" ".join(row[0] for row in rows(text)) or text)
    assert documented
    return [name for name in documented if not hasattr(thing, name)]


def test_the_public_names_are_those_documented():
    documented = re.findall(r"^## `(\w+)", page("api"), re.MULTILINE)
    assert sorted(documented) == sorted(getattr(adaptivepac, name).__name__ for name in adaptivepac.__all__)


def test_a_brain_gets_every_documented_attribute():
    seen = {"Brain": adaptivepac.Brain(), "Maze": adaptivepac.load_maze()}

    class Curious(adaptivepac.Brain):
        def move(self, senses, weights):
            seen["Senses"] = senses
            return senses.legal[0]

        def learn(self, state, lesson):
            seen.update(Lesson=lesson, Measures=lesson.imagine(state["weights"], games=2, seed=None))
            return state

    played(Curious(), new_memory(Curious()), games=4)
    assert len(seen) == 5
    assert [missing_attributes(thing) for thing in seen.values()] == [[]] * 5


def test_the_python_example_runs_and_its_results_have_every_documented_attribute(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    script = {"__name__": "example"}
    exec(blocks("api", "python")[0], script)
    results = {"score": script["result"], "learn": script["run"], "compare": script["found"]}
    assert [missing_attributes(result, heading) for heading, result in results.items()] == [[]] * 3
    assert [row.status for row in script["found"].rows] == ["ok"] * 3


def test_a_view_has_every_documented_attribute():
    assert {name for row in rows(section("api", "View")) for name in names(row[0])} == {
        name for name in (*adaptivepac.View.__dataclass_fields__, *vars(adaptivepac.View)) if name[0] != "_"
    }


def test_the_example_brain_is_shown_as_it_is_and_learns_with_the_command_shown(cli, monkeypatch, tmp_path):
    monkeypatch.chdir(ROOT)
    example = "examples/climber/climber.py"
    assert blocks("writing-a-brain", "python")[0] == Path(example).read_text()
    shown = blocks("writing-a-brain", "sh")[0].splitlines()[-1]
    command = shlex.split(shown.replace("--eval-games 100", "--eval-games 5"))[1:]
    shorter = ("--maze", "pocket", "--out", tmp_path / "team.json")
    assert [point["games"] for point in cli(*command, *shorter, "--json").json["curve"]] == [0, 2, 4]
    assert open_brain(tmp_path / "team.json", code=f"{example}:Climber")[1].weights.any()


def test_the_example_player_plays(cli, tmp_path):
    (tmp_path / "lefty.py").write_text(blocks("writing-a-brain", "python")[-1])
    arguments = ("--brain", "followers", "--player", f"{tmp_path}/lefty.py:Lefty", "--games", 3)
    assert cli("bench", "score", *arguments, "--json").json["catch_rate"] == 1


def test_the_example_maze_has_its_tunnel():
    assert parse_maze(blocks("files", "text")[0]).neighbour((0, 2), LEFT) == (8, 2)


def test_the_shipped_mazes_are_as_described():
    for maze in map(adaptivepac.load_maze, shipped_mazes()):
        assert f"| `{maze.name}` | {maze.width} × {maze.height} | {maze.pellet_count} |" in page("files")


@pytest.mark.parametrize("group", ["brains", "mazes"])
def test_the_json_keys_are_those_documented(group, cli, tmp_path, monkeypatch):
    def keys(value):
        if isinstance(value, list):
            return keys(value[0]) if value else set()
        return set(value).union(*map(keys, value.values())) if isinstance(value, dict) else set()

    monkeypatch.chdir(tmp_path)
    arguments = {
        "show": "hybrid",
        "export": "hybrid a.json",
        "import": "a.json --name a",
        "rename": "a b",
        "delete": "b --yes",
        "check": "random" if group == "brains" else "pocket",
    }
    table = rows(section("command-line", group))
    assert table
    for usage, _, documented in table:
        command = usage.strip("`").split()[0]
        printed = cli(group, command, *arguments.get(command, "").split(), "--json").json
        assert set(printed) <= set(names(documented)) <= keys(printed), command


def test_every_link_leads_somewhere_and_the_readme_lists_every_page():
    def anchors(path):
        headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    pages = sorted((ROOT / "docs").glob("*.md"))
    for path in (ROOT / "README.md", *pages):
        for target, anchor in re.findall(r"\]\(([\w./-]*)(?:#([^)]+))?\)", path.read_text(encoding="utf-8")):
            linked = path.parent / target if target else path
            assert linked.is_file() and (not anchor or anchor in anchors(linked)), (path.name, target, anchor)
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [path.name for path in pages if f"(docs/{path.name})" not in readme] == []
