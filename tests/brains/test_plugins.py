import itertools
import random
import re
from pathlib import Path

import numpy as np
import pytest

from adaptivepac import Brain, check_brain
from adaptivepac.brains import registry
from adaptivepac.brains.registry import BUILT_IN, GROUP
from adaptivepac.sim.chance import COUNT, NTH
from adaptivepac.sim.step import allowed
from adaptivepac.support.errors import PluginError

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "climber" / "climber.py"

FAILING_LATE = """
from adaptivepac import Brain
moves = []
class Late(Brain):
    def move(self, senses, weights):
        moves.append(senses.ghost)
        if len(moves) > 300:
            {fault}
        return senses.legal[0]
"""


class Fair(Brain):
    def move(self, senses, weights):
        return senses.legal[0]


class Learner(Fair):
    def learn(self, state, lesson):
        return {"weights": state["weights"] + lesson.rng.random()}


def peeking(field):
    """A brain with a compiled brain's access to the game, whose choice hangs on one field of it."""

    def choose(tables, position, context, weights, ghost):
        directions = allowed(tables, position, ghost)
        return int(NTH[directions, int(getattr(position, field)) // 2 % int(COUNT[directions])])

    return type("Peeker", (Learner,), {"policy": staticmethod(choose)})


class Teleporter(Brain):
    @staticmethod
    def policy(tables, position, context, weights, ghost):
        move = int(NTH[allowed(tables, position, ghost), 0])
        position.ghosts[ghost] = position.player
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


class Gambler(Brain):
    """It seldom strays, so one repeat of a move would not show its chance."""

    chance = random.Random(0)

    def move(self, senses, weights):
        return senses.legal[self.chance.random() < 0.1]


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
        (peeking("player_random"), "depend on the player's random state"),
        (peeking("ghost_clock"), "depend on the ghosts' clock"),
        (Teleporter, "changed the game itself (ghosts)"),
        (WallBumper, "illegal move 0"),
        (Illegal, "illegal move 'north'"),
        (Raising, "ZeroDivisionError: division by zero (test_plugins.py, line"),
        (Counting, "moves differently in the same situation"),
        (Gambler, "draw only from senses.rng"),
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


def test_an_instance_is_checked_with_its_own_name_and_arguments():
    class Named(Learner):
        name = "my brain"

        def __init__(self, width):
            self.width, self.library = width, np

        def start(self, rng):
            return {"weights": rng.random((4, self.width))}

    assert len(check_brain(Named(3))) == len(check_brain(Named(width=2))) == 5


def test_the_check_does_not_claim_that_a_brain_cannot_tell_the_time(cli, shared):
    passed = cli("brains", "check", f"{shared}/cases/plugins.py:Quitter", "--json").json["passed"]
    assert "may tell the time in other ways" in passed[2] and "depend" not in passed[2]


@pytest.mark.parametrize("place", [(-1, 1), (1, -1), (0, 0), (500, 1)])
def test_a_distance_from_outside_the_corridors_raises(place):
    class Lost(Brain):
        def move(self, senses, weights):
            senses.distance(place, senses.player)

    with pytest.raises(PluginError, match="is not an open cell"):
        check_brain(Lost())


def test_only_a_learner_is_checked_for_learning():
    assert (len(check_brain(Fair())), len(check_brain(Learner()))) == (4, 5)


@pytest.mark.parametrize("name", [*BUILT_IN, f"{EXAMPLE}:Climber"], ids=lambda name: name.rpartition(":")[2])
def test_every_built_in_brain_and_the_example_pass_the_check(name, cli):
    assert len(cli("brains", "check", name, "--json").json["passed"]) >= 4


@pytest.mark.parametrize("field", ["eaten", "hungry"])
def test_a_brain_may_use_what_is_on_the_screen(field):
    assert check_brain(peeking(field)())


def test_an_installed_brain_is_found_and_a_broken_one_harms_no_other(cli, tmp_path, monkeypatch):
    (tmp_path / "theirs-1.dist-info").mkdir()
    (tmp_path / "theirs-1.dist-info" / "METADATA").write_text("Name: theirs\nVersion: 1\n")
    (tmp_path / "theirs-1.dist-info" / "entry_points.txt").write_text(
        f"[{GROUP}]\nFair = {__name__}:Fair\nbroken = gone:Gone\nrandom = {__name__}:Raising\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(registry, "_entry_points", registry._entry_points.__wrapped__)
    problems = {one["name"]: one["problem"] for one in cli("brains", "list", "--json").json["brains"]}
    assert problems["fair"] == "" and "No module named 'gone'" in problems["broken"]
    for name in ("fair", "random"):
        assert cli("bench", "score", "--brain", name, "--games", 2, "--json").json["games"] == 2
    assert "Loading the brain broken raised" in cli("bench", "score", "--brain", "broken").refusal


@pytest.mark.parametrize(
    ("command", "fault", "cause"),
    [
        ("score --games 20", "return 'north'", "returned the illegal move 'north'"),
        ("score --games 20 --jobs 2", "raise KeyError(7)", "raised KeyError: 7 (late.py, line 8)"),
        ("learn --games 20 --eval-games 1", "raise SystemExit", "raised SystemExit"),
    ],
)
def test_the_benchmark_fails_rather_than_average_over_a_failing_brain(command, fault, cause, cli, tmp_path):
    (tmp_path / "late.py").write_text(FAILING_LATE.format(fault=fault))
    finished = cli("bench", *command.split(), "--brain", f"{tmp_path}/late.py:Late", "--json")
    assert (finished.status, finished.out) == (2, "")
    assert f"late.py:Late {cause}" in finished.err.splitlines()[-1]
