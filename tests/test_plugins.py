import itertools
import re
import tomllib
from pathlib import Path

import numpy as np
import pytest

import adaptivepac
from adaptivepac import Brain, check_brain
from adaptivepac.brains.registry import BUILT_IN, GROUP
from adaptivepac.errors import PluginError
from adaptivepac.sim.chance import COUNT, NTH
from adaptivepac.sim.rules import allowed_directions

ROOT = Path(__file__).parent.parent
EXAMPLE = ROOT / "examples" / "climber" / "climber.py"


class Fair(Brain):
    def move(self, senses, weights):
        return senses.legal[0]


class Learner(Fair):
    def learn(self, state, lesson):
        return {"weights": state["weights"] + lesson.rng.random()}


def peeking(field):
    """A brain with a compiled brain's access to the game, whose choice hangs on one field of it."""

    def choose(board, game, weights, ghost):
        directions = allowed_directions(board, game, ghost)
        return int(NTH[directions, int(game[field]) // 2 % int(COUNT[directions])])

    return type("Peeker", (Learner,), {"policy": staticmethod(choose)})


class Teleporter(Brain):
    @staticmethod
    def policy(board, game, weights, ghost):
        move = int(NTH[allowed_directions(board, game, ghost), 0])
        game["ghosts"][ghost] = game["player"]
        return move


class WallBumper(Brain):
    policy = staticmethod(lambda *_: 0)


class Illegal(Brain):
    def move(self, senses, weights):
        return "north"


class Raising(Brain):
    def move(self, senses, weights):
        return 1 / 0


class Counting(Brain):
    calls = itertools.count()

    def move(self, senses, weights):
        return senses.legal[next(self.calls) % 2]


class Unseeded(Fair):
    def start(self, rng):
        return {"weights": np.random.default_rng().random((4, 1))}


class Hoarder(Fair):
    rounds = 0

    def learn(self, state, lesson):
        self.rounds += 1
        return {"weights": state["weights"] + self.rounds}


class Growing(Fair):
    def learn(self, state, lesson):
        return {"weights": np.tile(state["weights"], 2)}


class Diverging(Fair):
    def learn(self, state, lesson):
        return {"weights": state["weights"] * np.nan}


@pytest.mark.parametrize(
    ("brain", "cause"),
    [
        (peeking("step"), "depend on the step count"),
        (peeking("eaten"), "depend on the score"),
        (peeking("player_random"), "depend on the player's random state"),
        (peeking("ghost_clock"), "depend on the ghosts' clock"),
        (Teleporter, "changed the game itself (ghosts)"),
        (WallBumper, "illegal move 0"),
        (Illegal, "illegal move 'north'"),
        (Raising, "ZeroDivisionError: division by zero (test_plugins.py, line"),
        (Counting, "moves differently in the same situation"),
        (Unseeded, "starts differently"),
        (Hoarder, "learns differently after a save and a load"),
        (Growing, "could not load its own save"),
        (Diverging, "not all finite"),
    ],
)
def test_the_check_names_the_brain_and_the_broken_promise(brain, cause):
    with pytest.raises(PluginError, match=f"The brain {brain.__name__} .*{re.escape(cause)}"):
        check_brain(brain())


def test_a_brain_that_cannot_be_copied_is_checked_by_loading_it_twice(cli, tmp_path):
    (tmp_path / "a.py").write_text(
        "import adaptivepac\n"
        "class Keeper(adaptivepac.Brain):\n"
        "    def __init__(self): self.module = adaptivepac\n"
        "    def move(self, senses, weights): return senses.legal[0]\n"
    )
    assert cli("brains", "check", f"{tmp_path}/a.py:Keeper", "--json").json["passed"]


def test_only_a_learner_is_checked_for_learning():
    assert (len(check_brain(Fair())), len(check_brain(Learner()))) == (4, 5)


@pytest.mark.parametrize("name", [*BUILT_IN, f"{EXAMPLE}:Climber"], ids=lambda name: name.rpartition(":")[2])
def test_every_built_in_brain_and_the_example_pass_the_check(name, cli):
    assert len(cli("brains", "check", name, "--json").json["passed"]) >= 4


def test_the_built_in_brains_register_as_a_strangers_would():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert project["entry-points"][GROUP] == BUILT_IN


def test_the_docs_show_the_example_as_it_is():
    assert EXAMPLE.read_text() in (ROOT / "docs" / "writing-a-brain.md").read_text(encoding="utf-8")


def test_the_public_names_are_those_in_the_docs():
    documented = re.findall(
        r"^## `(\w+)", (ROOT / "docs" / "api.md").read_text(encoding="utf-8"), re.MULTILINE
    )
    assert sorted(documented) == sorted(getattr(adaptivepac, name).__name__ for name in adaptivepac.__all__)
