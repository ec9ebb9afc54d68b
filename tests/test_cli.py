import subprocess
import sys

import pytest

from adaptivepac import __version__
from adaptivepac.brains import registry, setting
from adaptivepac.cli import options
from adaptivepac.sim import maze_file

CHATTY_BRAIN = """
from adaptivepac import Brain
print("loading")
class Chatty(Brain):
    def move(self, senses, weights):
        print("moving")
        return senses.legal[0]
"""


def test_the_module_runs_as_a_program():
    printed = subprocess.check_output([sys.executable, "-m", "adaptivepac", "--version"], text=True)
    assert printed == f"adaptivepac {__version__}\n"


def test_help_names_every_command(cli):
    listed = [line.split()[0] for line in cli("--help").out.partition("Commands:\n")[2].splitlines()]
    assert listed == ["play", "demo", "replay", "train", "brains", "mazes", "bench"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("brians list", "Did you mean 'brains'?"),
        ("mazes", "Missing command"),
        ("mazes check", "Missing argument 'FILE'"),
        ("mazes list --jsno", "--json"),
        ("mazes list extra", "unexpected extra argument"),
        ("bench score --seed -1", "--seed"),
        ("bench score --games many", "--games"),
        ("bench score --challenge fiece", "Did you mean 'fierce'?"),
    ],
)
def test_a_mistake_in_the_arguments_gets_one_line(arguments, cause, cli):
    assert cause in cli(*arguments.split()).refusal


def test_a_line_break_in_a_file_name_does_not_break_the_line(cli):
    assert "a\\nb\\x1b.txt" in cli("mazes", "check", "a\nb\x1b.txt").refusal


def test_what_a_brain_prints_does_not_spoil_the_json(cli, tmp_path):
    (tmp_path / "chatty.py").write_text(CHATTY_BRAIN)
    finished = cli("brains", "check", f"{tmp_path / 'chatty.py'}:Chatty", "--json")
    assert finished.json["passed"] and finished.err.startswith("loading\nmoving\n")


def test_the_options_agree_with_the_modules_that_they_avoid_importing():
    assert (options.DEFAULT_BRAIN, options.DEFAULT_MAZE) == (registry.DEFAULT_BRAIN, maze_file.DEFAULT_MAZE)
    assert tuple(setting.AIMS) == options.CHALLENGES
