"""Saves from every release. If one fails, mend the reader, not the file."""

import json
from pathlib import Path

import numpy as np
import pytest
from memories import played

from adaptivepac.brains.registry import BUILT_IN
from adaptivepac.sim.replay import frames
from adaptivepac.storage.brain_choice import open_brain

TESTS = Path(__file__).parents[1]
FIXTURES = sorted((TESTS / "fixtures" / "brains").glob("*/*.json"))
CODE = {"climber": f"{TESTS.parent}/examples/climber/climber.py:Climber"}

each_fixture = pytest.mark.parametrize("path", FIXTURES, ids=lambda path: f"{path.parent.name}/{path.stem}")


def opened(path):
    return open_brain(path, code=CODE.get(path.stem))


def test_every_kind_of_brain_has_one():
    assert {json.loads(path.read_text())["brain"] for path in FIXTURES} == {*BUILT_IN, "climber.py:Climber"}


@each_fixture
def test_it_opens_whole(path):
    stored, memory = json.loads(path.read_text()), opened(path)[1]
    for count in ("games", "steps", "rounds", "learned_at"):
        assert getattr(memory, count) == stored[count]
    for part, arrays in (("state", memory.state), ("portrait", memory.player_model)):
        for key, array in stored[part].items():
            if key in ("match", "steered", "risk", "tally"):
                continue  # These were about the player, and have left the state.
            expected = np.array(array["values"], array["dtype"]).reshape(array["shape"])
            if (stored["brain"], key) == ("lookahead", "weights"):
                expected = expected[:, :4]  # The ladder and the networks have left the state too.
            np.testing.assert_array_equal(arrays[key], expected, strict=True)
    for log, game in zip(memory.logs, stored["recent"]["games"], strict=True):
        assert ["".join("UDLR-"[move] for move in track) for track in log.moves.T] == game["moves"]
        *_, last = frames(log)
        assert (last.player in last.ghosts) == (game["outcome"] == "caught")


@each_fixture
def test_it_plays_on(path):
    brain, memory = opened(path)
    later = memory
    while later.steps < memory.steps + 50:
        later = played(brain, later, games=1)
    assert later.games > memory.games
    assert (later.rounds > memory.rounds) == brain.learns
