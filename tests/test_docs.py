"""The manual's examples run, and what it names exists."""

import re
import shlex
import shutil
from datetime import UTC, datetime
from importlib.util import find_spec
from itertools import product
from pathlib import Path

import pytest
import typer
from helpers import arena, team
from memories import played

import adaptivepac
from adaptivepac.brains import kit
from adaptivepac.cli.app import app
from adaptivepac.learning.memory import new_memory
from adaptivepac.measures.interest import MEASURES
from adaptivepac.sim.maze import LEFT
from adaptivepac.sim.maze_file import parse_maze, shipped_mazes
from adaptivepac.storage.formats.replays import Replay
from adaptivepac.storage.profiles import Profiles

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
RELEASED = ROOT / "tests" / "fixtures" / "manual-0.2.0.md"

# An example command is parsed as it stands, and then run with these values for whichever options it has.
SMALLER = {"--games": 1, "--runs": 1, "--eval-games": 2, "--generations": 1, "--seconds": 0.005}
SMALLER |= {"--effort": 1, "--speed": 1000, "--step-limit": 60, "--participants": 1, "--jobs": 1}
# These need a person, or take minutes, and have tests of their own.
ONLY_PARSED = ("", "play", "replay", "study run", "study report", "bench paper")


def page(name):
    return (name if name == RELEASED else ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


def section(name, heading):
    return re.split(f"\n## `?{heading}\\b.*\n", page(name))[1].partition("\n## ")[0]


def rows(text):
    """The cells of each table row that begins with a name."""
    return [line[2:-1].split("|") for line in text.splitlines() if line.startswith("| `")]


def names(text):
    return set(re.findall(r"`([a-z_]+)[.(`]", text))


def keys(value):
    """Of an object, and of the objects in its lists."""
    lists = [rows for rows in value.values() if isinstance(rows, list) and rows and isinstance(rows[0], dict)]
    return set(value).union(*(keys(rows[0]) for rows in lists))


def documented_keys(command):
    """None for a command that the table on the page of benchmarking lacks."""
    text = section("benchmarking", "JSON")
    _, measures, conditions, cost = re.split(r"\*Measures\*|\*Conditions\*|cost is", text.partition("\n|")[0])
    groups = {"measures": names(measures) | {*MEASURES}, "conditions": names(conditions), "cost": names(cost)}
    for usage, listed in rows(text):
        if usage.strip("` ") == command:
            return names(listed).union(*(groups[word] for word in groups if word in listed.lower()))
    return None


def run_example(line, cli):
    words, path, command = shlex.split(line, comments=True)[1:], [], typer.main.get_command(app)
    while words and words[0] in getattr(command, "commands", ()):
        path.append(words.pop(0))
        command = command.commands[path[-1]]
    command.make_context("example", list(words))
    lacks_trainer = "examples/ppo" in line and not find_spec("stable_baselines3")
    if (name := " ".join(path)) in ONLY_PARSED or lacks_trainer:
        return
    options = {option for parameter in command.params for option in parameter.opts}
    for option in options & SMALLER.keys():
        if option in words:
            del words[words.index(option) : words.index(option) + 2]
        words += [option, SMALLER[option]]
    documented = documented_keys(name)
    finished = cli(*path, *words, *["--json"] * bool(documented))
    assert finished.status == 0, (line, finished.err)
    if documented:
        printed = keys(finished.json)
        assert name == "bench arcade" or printed <= documented, line
        assert name == "bench compare" or documented <= printed, line


@pytest.mark.parametrize("path", [*PAGES, RELEASED], ids=lambda path: path.stem)
def test_every_example_runs(path, cli, tmp_path, monkeypatch):
    """A block that begins with a file's name is that file. The others of a page share their variables."""
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "examples", "examples")
    game = arena("casual").record(team("followers"), seed=0)
    about = {"played": datetime.now(UTC), "brain": "followers", "player": None, "challenge": "balanced"}
    Profiles().current().replays.add(Replay.of(game, score=0, **about))
    variables = {"__name__": "example"}
    for language, text in re.findall(r"```(\w+)\n(.*?)```", path.read_text(encoding="utf-8"), re.DOTALL):
        if language == "sh":
            for line in re.findall(r"^adaptivepac\b.*", text.replace("\\\n", " "), re.MULTILINE):
                run_example(line, cli)
        elif file := re.match(r"# ([\w/-]+\.\w+)\n", text):
            if not Path(file[1]).exists():
                Path(file[1]).write_text(text[file.end() :], encoding="utf-8")
            assert Path(file[1]).read_text(encoding="utf-8") == text[file.end() :]
        elif language == "python":
            exec(compile(text, path.name, "exec"), variables)


def test_the_public_names_are_those_documented():
    documented = re.findall(r"^## `(\w+)", page("api"), re.MULTILINE)
    assert sorted(documented) == sorted(getattr(adaptivepac, name).__name__ for name in adaptivepac.__all__)


def test_the_kits_names_are_those_documented():
    first_cells = " ".join(row[0] for row in rows(section("plug-ins", "The kit")))
    assert {*re.findall(r"`(\w+)`", first_cells)} == {*kit.__all__}
    assert {*re.findall(r"`(\w+)`", section(RELEASED, "The kit"))} <= {*kit.__all__}


def test_every_documented_attribute_exists():
    class Curious(adaptivepac.Brain):
        def move(self, senses, weights):
            seen["Senses"] = senses
            return senses.legal[0]

        def learn(self, state, lesson):
            seen.update(Lesson=lesson, Measures=lesson.imagine(state["weights"], games=2, seed=None))
            return state

    seen = {"Brain": adaptivepac.Brain(), "Maze": adaptivepac.load_maze()}
    seen["score"] = adaptivepac.score("followers", games=2)
    seen["learn"] = adaptivepac.learn("followers", games=1, eval_games=2)
    seen["compare"] = adaptivepac.compare("followers", runs=1, eval_games=2)
    played(Curious(), new_memory(Curious()), games=4)
    assert len(seen) == 8
    for name, (heading, thing) in product(("api", RELEASED), seen.items()):
        text = section(name, heading)
        documented = names(" ".join(row[0] for row in rows(text)) or text)
        assert documented and [name for name in documented if not hasattr(thing, name)] == [], heading


def test_a_views_attributes_are_those_documented():
    assert names(" ".join(row[0] for row in rows(section("api", "View")))) == {
        name for name in (*adaptivepac.View.__dataclass_fields__, *vars(adaptivepac.View)) if name[0] != "_"
    }


def test_the_example_maze_has_its_tunnel():
    drawing = re.search("```text\n(.*?)```", section("files", "Mazes"), re.DOTALL)[1]
    assert parse_maze(drawing).neighbour((0, 2), LEFT) == (8, 2)


def test_the_shipped_mazes_are_as_described():
    for maze in map(adaptivepac.load_maze, shipped_mazes()):
        assert f"| `{maze.name}` | {maze.width} × {maze.height} | {maze.pellet_count} |" in page("files")


def test_the_commands_that_manage_files_print_the_documented_keys(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    arguments = {
        "brains show": "hybrid",
        "brains export": "hybrid a.json",
        "brains import": "a.json --name a",
        "brains rename": "a b",
        "brains delete": "b --yes",
        "brains check": "random",
        "mazes check": "pocket",
        "mazes generate": "--seed 1",
        "profiles export": "{name} me.zip",
        "profiles import": "me.zip",
    }
    table, known, name = rows(section("command-line", "Managing files")), set(), ""
    assert len(table) == 13
    for usage, listed in table:
        command = " ".join(usage.strip("` ").split()[:2])
        printed = cli(
            *command.split(), *(one.format(name=name) for one in arguments.get(command, "").split()), "--json"
        ).json
        name = printed["profiles"][0]["name"] if "profiles" in printed else name
        known |= names(listed)
        assert names(listed) <= keys(printed) <= known, command


def test_every_link_leads_somewhere_and_the_readme_lists_every_page():
    def anchors(path):
        headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    broken = []
    for path in PAGES:
        for target, anchor in re.findall(r"\]\(([\w./-]*)(?:#([^)]+))?\)", path.read_text(encoding="utf-8")):
            linked = path.parent / target if target else path
            if not linked.exists() or (anchor and anchor not in anchors(linked)):
                broken.append((path.name, target, anchor))
    assert not broken, broken
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [path.name for path in PAGES[1:] if f"(docs/{path.name})" not in readme] == []
