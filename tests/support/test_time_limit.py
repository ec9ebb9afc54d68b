import sys
import time

import pytest

from adaptivepac.support import time_limit
from adaptivepac.support.blame import blaming

PLUGINS = """
import time
from adaptivepac import Brain

class Endless(Brain):
    def move(self, senses, weights=None):
        while True:
            try:
                sum(range(1000))
            except Exception:
                pass

class Sleeper(Brain):
    def move(self, senses, weights):
        return senses.legal[0]

    def learn(self, state, lesson):
        time.sleep(3600)
"""


@pytest.fixture(autouse=True)
def quick_looks(monkeypatch):
    monkeypatch.setattr(time_limit, "_LOOK_SECONDS", 0.02)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("brains check {}:Endless", "Endless gave no answer in 0.2 s (slow.py, line"),
        ("bench score --brain followers --player {}:Endless", "Endless gave no answer in 0.2 s"),
        pytest.param(
            "brains check {}:Sleeper",
            "Sleeper gave no answer in 1.2 s (slow.py, line 18)",
            marks=pytest.mark.skipif(sys.platform == "win32", reason="only the last resort ends a sleep"),
        ),
    ],
)
def test_a_plugin_that_never_answers_is_named(command, words, cli, tmp_path):
    (tmp_path / "slow.py").write_text(PLUGINS)
    arguments = [word.format(tmp_path / "slow.py") for word in command.split()]
    assert words in cli(*arguments, "--time-limit", 0.2).refusal


def test_time_in_our_own_code_is_not_limited(monkeypatch):
    monkeypatch.setenv(time_limit.VARIABLE, "0.001")
    with blaming("A built-in brain"):
        time.sleep(0.4)
        (call,) = [call for calls in time_limit._long_calls.values() for call in calls]
    assert call.looks == 0
