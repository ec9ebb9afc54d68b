"""Somebody's own model of the player: its contract, and all that uses it."""

import csv
import random
from dataclasses import replace
from itertools import pairwise
from math import log
from pathlib import Path

import numpy as np
import pytest
from helpers import REFERENCE, arena, team

import adaptivepac
from adaptivepac.brains.conditions import Conditions
from adaptivepac.brains.kit import Policy, any_of, player_bits
from adaptivepac.brains.registry import load_brain
from adaptivepac.learning.learner import InlineLearner
from adaptivepac.learning.memory import new_memory
from adaptivepac.play.session import Session
from adaptivepac.players.model.model import open_model
from adaptivepac.players.registry import load_player
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.maze import DIRECTIONS, STAY
from adaptivepac.sim.replay import frames
from adaptivepac.sim.rules import Rules
from adaptivepac.storage.formats.brain_file import read_brain_file
from adaptivepac.storage.formats.play_table import write_play_table
from adaptivepac.support.errors import PluginError

NGRAM = f"{Path(__file__).parents[2] / 'examples' / 'ngram.py'}:NGram"


def evenly(ways):
    return {way: 1 / len(ways) for way in ways}


class Even(adaptivepac.Predictor):
    def chances(self, view, state):
        return evenly(view.legal)


class Counting(Even):
    def start(self):
        return {"steps": np.zeros(1)}

    def fit(self, state, games):
        return {"steps": state["steps"] + sum(1 for game in games for _ in game)}


class Fleeing(adaptivepac.Predictor):
    """It reads the ghosts only at a junction, so what it has read grows in the course of a game."""

    def chances(self, view, state):
        ways = [way for way in view.legal if not view.moves or view.after(way) != self.behind(view)]
        if len(ways) > 1:
            ways = [max(ways, key=lambda way: min(view.distance(view.after(way), at) for at in view.ghosts))]
        return evenly(ways)

    def behind(self, view):
        return view.after(DIRECTIONS[DIRECTIONS.index(view.moves[-1]) ^ 1])

    def move(self, view):
        return next(iter(self.chances(view, {})))


@Policy
def _anywhere(tables, position, context, traits, who):
    return any_of(tables.exits[position.player], player_bits(position))


class Compiled(adaptivepac.Predictor):
    policy = _anywhere


@pytest.fixture
def table(tmp_path):
    logs = [arena("tour").record(team("followers"), 1, number) for number in range(3)]
    write_play_table(tmp_path / "ann.csv", logs)
    return tmp_path / "ann.csv"


def sitting(model, brain="lookahead"):
    brain, conditions = load_brain(brain), Conditions(REFERENCE, Rules(70), model=model)
    player, learner = load_player("tour", REFERENCE), InlineLearner(effort=0.02)
    return Session(conditions, brain, new_memory(brain), player=player, learner=learner, guessing=True)


def test_an_even_guess_has_the_loss_of_the_number_of_ways(table):
    prediction = adaptivepac.predict(table, model=Even())
    ways = [len(REFERENCE.neighbours((row["x"], row["y"]))) for row in prediction.rows]
    assert len(ways) == prediction.decisions > 50
    assert prediction.log_loss == pytest.approx(np.mean([log(count) for count in ways]))
    assert adaptivepac.predict(table, model=Compiled).log_loss == pytest.approx(prediction.log_loss, abs=0.05)


def test_the_n_gram_learns_a_pattern_and_a_folder_gives_a_row_for_each_decision(cli, table):
    out = table.with_name("rows.csv")
    for _ in range(2):
        result = cli("bench", "predict", table.parent, "--model", NGRAM, "--out", out, "--json").json
    assert result["log_loss"] < 0.8 * result["prior_log_loss"]
    rows = list(csv.DictReader(out.read_text("utf-8").splitlines()))
    assert np.mean([row["taken"] == row["expected"] for row in rows]) == pytest.approx(result["accuracy"])
    assert "Will not write over" in cli("bench", "predict", table, "--out", table).refusal


def test_each_step_is_fitted_once_and_the_screens_guesses_are_the_models():
    live = sitting(Counting(), "neural")
    for _ in range(3):
        live.play_game()
    assert live.memory.player_model["Counting/steps"] == live.memory.learned_at >= 150
    assert live.guesser.of_game and all(max(one.chances) in (1 / 3, 1 / 4) for one in live.guesser.of_game)


def test_remembered_answers_are_those_that_the_model_would_give():
    actor, stage = (
        open_model(Fleeing()).actor({}, REFERENCE),
        Arena(REFERENCE, load_player(Fleeing, REFERENCE)),
    )
    ghosts, imagined, moves = replace(team("random"), model=actor), Arena(REFERENCE, actor), 0
    for game in range(12):
        real = stage.record(ghosts, 3, game).moves[:, 0]
        drawn = imagined.record(ghosts, 3, game).moves[:, 0]
        assert drawn.tolist() == real.tolist()
        moves += len(real)
    assert moves > 1000


def test_the_hunters_lay_their_traps_on_the_route_that_the_model_gives():
    class Hugging(adaptivepac.Predictor):
        def chances(self, view, state):
            hand = {"up": "left", "left": "down", "down": "right", "right": "up", None: "left"}
            right = {after: before for before, after in hand.items() if before}[view.heading or "left"]
            ways = hand[view.heading], view.heading, right, *view.legal
            return {next(way for way in ways if way in view.legal): 1}

    live = sitting(Hugging())
    live.new_game(replace(live.conditions, rank=12))
    routes = [trap.route for _ in range(3) for trap in live.play_game().traps]
    assert routes
    for route in routes:
        ways = [next(way for way in range(4) if REFERENCE.neighbour(a, way) == b) for a, b in pairwise(route)]
        for place, heading, way in zip(route[1:], ways, ways[1:], strict=False):
            left = (2, 3, 1, 0)[heading]
            assert way == left or not REFERENCE.neighbour(place, left)


def test_a_model_is_saved_with_its_team_and_goes_on_from_there(cli, tmp_path):
    path, common = tmp_path / "team.json", ("--model", NGRAM, "--games", 1, "--step-limit", 60, "--jobs", 1)
    counts = []
    for brain in ("lookahead", path):
        command = ("bench", "learn", "--brain", brain, "--player", "tour", "--eval-games", 2)
        assert cli(*command, "--out", path, *common).status == 0
        counts.append(read_brain_file(path).unchecked_memory().player_model["NGram/counts"].sum())
    assert counts == [2 * 50, 2 * 100]
    assert "ngram.py" not in path.read_text("utf-8")


def test_a_view_has_the_last_eight_moves():
    views = []

    class Noting:
        def move(self, view):
            views.append(view)
            return None if view.step % 3 == 0 else view.legal[view.step % len(view.legal)]

    game = Arena(REFERENCE, load_player(Noting, REFERENCE), Rules(20)).record(team("random"), 1)
    moves = [DIRECTIONS[frame.move] for frame in list(frames(game))[1:-1] if frame.move != STAY]
    assert (views[0].moves, views[-1].moves) == ((), tuple(moves[-8:]))


class Forgetful(Even):
    seen = 0

    def fit(self, state, games):
        self.seen += 1
        return state

    def chances(self, view, state):
        return evenly(view.legal[: 1 + self.seen])


def model_with(**methods):
    return type("Broken", (Even,), methods)


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (model_with(chances=lambda self, view, state: dict.fromkeys(view.legal, 1)), "add up to 1"),
        (model_with(chances=lambda self, view, state: evenly(DIRECTIONS)), "a chance for each of"),
        (model_with(chances=lambda self, view, state: "left"), "returned 'left'"),
        (model_with(chances=lambda self, view, state: dict.fromkeys(view.legal, np.nan)), "nan"),
        (model_with(chances=lambda self, view, state: 1 / 0), "Broken raised ZeroDivisionError"),
        (model_with(chances=lambda self, view, state: {random.choice(view.legal): 1}), "use no chance"),
        (model_with(fit=lambda self, state, games: None), "must return its state from fit"),
        (model_with(start=lambda self: {"notes": [None]}), "not all finite numbers"),
        (model_with(start=lambda self: {"noise": np.random.default_rng().random(3)}), "starts differently"),
        (
            model_with(chances=lambda self, view, state: {view.legal[0]: 1}, policy=_anywhere),
            "does not move by",
        ),
        (Forgetful, "keep all that it knows in the state"),
        (adaptivepac.Predictor, "needs a method chances"),
        (dict, "must be a subclass"),
    ],
)
def test_a_broken_promise_is_named(model, cause):
    with pytest.raises(PluginError, match=cause):
        adaptivepac.check_model(model)


@pytest.mark.parametrize("model", [None, NGRAM, f"{NGRAM}(order=3)", Compiled()])
def test_sound_models_keep_the_contract(model):
    assert len(adaptivepac.check_model(model)) == 3


def test_a_model_that_fails_in_imagined_play_is_blamed():
    with pytest.raises(PluginError, match="Broken raised KeyError"):
        sitting(
            model_with(
                chances=lambda self, view, state: evenly(view.legal) if len(view.legal) > 2 else state["x"]
            )()
        ).play_game()
