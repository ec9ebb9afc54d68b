import os
import signal
import subprocess
import sys
import time

import pytest

from adaptivepac import __main__, __version__
from adaptivepac.brains import conditions as conditions
from adaptivepac.brains import registry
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
    assert {"play", "demo", "replay", "train", "brains", "mazes", "bench"} <= set(listed)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("brians list", "Did you mean 'brains'?"),
        ("mazes", "Missing command. Choose from: list, check"),
        ("--brain neural", "--brain here. Options go after a command: play, demo"),
        ("mazes check", "Missing argument 'FILE'"),
        ("mazes list --jsno", "--json"),
        ("mazes list extra", "unexpected extra argument"),
        ("bench score --seed -1", "--seed"),
        ("bench score --brain followers --brain random", "`adaptivepac bench compare` takes several"),
        ("train --seed 1 --seed=2", "--seed was given 2 times"),
        ("mazes list --time-limit soon", "a number of seconds"),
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


@pytest.mark.skipif(sys.platform != "linux", reason="needs a shell and /dev/full")
@pytest.mark.parametrize(
    ("arguments", "status", "complaint"),
    [
        ("mazes list >&-", 0, ""),
        ("mazes check nope 2>&-", 2, ""),
        ("mazes list >&0", 1, ""),
        ("mazes check nope 2>&0", 2, ""),
        ("mazes list >/dev/full", 1, "adaptivepac: [Errno 28] No space left on device\n"),
    ],
)
def test_a_stream_that_takes_nothing_gives_no_traceback(arguments, status, complaint, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    reader, pipe_without_reader = os.pipe()
    os.close(reader)
    command = ["sh", "-c", f'"$0" -m adaptivepac {arguments}', sys.executable]
    finished = subprocess.run(command, stdin=pipe_without_reader, capture_output=True, text=True)
    os.close(pipe_without_reader)
    assert (finished.returncode, finished.stdout, finished.stderr) == (status, "", complaint)


@pytest.mark.parametrize("breaks_its_caller", [False, True])
def test_ctrl_c_in_a_finaliser_still_stops_the_program(breaks_its_caller, cli, monkeypatch):
    class Interrupted:
        def __del__(self):
            signal.raise_signal(signal.SIGINT)
            time.sleep(1)

    def work(_):
        Interrupted()
        if breaks_its_caller:
            raise RuntimeError
        for _ in range(1000):
            time.sleep(0.01)
        return 0

    monkeypatch.setattr(__main__, "_run", work)
    assert vars(cli("mazes", "list")) == {"status": 130, "out": "", "err": ""}


def test_a_tilde_that_the_shell_left_is_the_home_folder(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "me"))
    assert cli("brains", "export", "hybrid", "~/team.json").status == 0
    assert cli("brains", "show", "~/team.json", "--json").json["name"] == "hybrid"
    assert list(tmp_path.glob("*/team.json")) == [tmp_path / "me" / "team.json"]


def test_the_options_agree_with_the_modules_that_they_avoid_importing():
    assert (options.DEFAULT_BRAIN, options.DEFAULT_MAZE) == (registry.DEFAULT_BRAIN, maze_file.DEFAULT_MAZE)
