import subprocess
import sys
import time

import pytest

import adaptivepac
from adaptivepac.support import time_limit
from adaptivepac.support.blame import blaming
from adaptivepac.support.errors import TimeLimitError

PLUGINS = """
import time
from adaptivepac import Brain

class Endless(Brain):
    def move(self, senses, weights=None):
        while True: time.sleep(1)

class Stubborn(Brain):
    def move(self, senses, weights):
        return senses.legal[0]

    def learn(self, state, lesson):
        while True:
            try:
                time.sleep(3600)
            except BaseException:
                pass
"""


@pytest.fixture
def file(tmp_path):
    (tmp_path / "slow.py").write_text(PLUGINS)
    return tmp_path / "slow.py"


def test_a_command_names_a_plugin_that_never_answers(file):
    command = [sys.executable, "-m", "adaptivepac", "brains", "check", f"{file}:Stubborn", "--time-limit=.2"]
    finished = subprocess.run(command, capture_output=True, text=True)
    assert (finished.returncode, finished.stdout, finished.stderr.count("\n")) == (2, "", 1)
    assert "Stubborn gave no answer in 1.2 s (slow.py, line 16)" in finished.stderr


def test_a_worker_is_ended_and_the_program_that_started_it_goes_on(file, monkeypatch):
    monkeypatch.setenv(time_limit.VARIABLE, "0.5")
    with pytest.raises(TimeLimitError, match=r"Endless gave no answer in 0.5 s \(slow.py, line 7\)"):
        adaptivepac.score("followers", player=f"{file}:Endless", games=2, jobs=2)


def test_only_time_in_somebody_elses_code_is_limited(monkeypatch):
    def theirs():
        time.sleep(0.5)

    monkeypatch.setenv(time_limit.VARIABLE, "0.001")
    late = []
    with time_limit.enforced(late.append):
        with blaming("A built-in brain"):
            time.sleep(0.5)
        assert not late
        with blaming("Theirs"):
            theirs()
    assert "Theirs gave no answer" in str(late[0])
