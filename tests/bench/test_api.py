"""The Python calls give the figures of the commands, for names, files and instances alike."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import arena, team

import adaptivepac
from adaptivepac import AdaptivePacError, Brain
from adaptivepac.brains.imitation.brain import Imitation
from adaptivepac.storage.formats.brain_file import read_brain_file
from adaptivepac.storage.formats.play_table import write_play_table

SCRIPT = """
import adaptivepac

class Chaser(adaptivepac.Brain):
    def __init__(self, zeal=0.0):
        self.zeal = zeal

    def move(self, senses, weights):
        if senses.rng.random() >= self.zeal:
            return senses.legal[senses.rng.integers(len(senses.legal))]
        return min(senses.legal, key=lambda way: senses.distance(senses.after(way), senses.player))

    def learn(self, state, lesson):
        return {"weights": state["weights"] + 1}

class Wanderer:
    def __init__(self, rest=0.0):
        self.rest = rest

    def move(self, view):
        return None if view.rng.random() < self.rest else view.legal[view.rng.integers(len(view.legal))]
"""
SMALL = {"games": 2, "eval_games": 4, "maze": "pocket"}


@pytest.fixture(scope="module")
def notebook():
    """Classes that no file holds, and so no other process can import."""
    cell = {"__name__": "a_notebook"}
    exec(SCRIPT, cell)
    return cell


def test_score_gives_the_commands_figures_and_a_row_for_each_game(cli):
    result = adaptivepac.score("followers", player="cb", games=120, seed=5, weights=(1, 1, 2), step_limit=200)
    options = ("--brain", "followers", "--player", "cb", "--games", 120, "--seed", 5, "--weights", "1,1,2")
    printed = cli("bench", "score", *options, "--step-limit", 200, "--json").json
    assert json.loads(json.dumps(result.as_json())) | {"seconds": 0} == printed | {"seconds": 0}
    games = pd.DataFrame(result.rows)
    assert list(games.game) == list(range(120))
    assert (games.outcome == "caught").mean() == result.catch_rate == printed["catch_rate"]
    assert games.steps.mean() == result.mean_steps == printed["mean_steps"]
    assert games.coverage.mean() == pytest.approx(result.coverage, abs=0.005)


def test_learn_gives_the_commands_figures_and_file(cli, tmp_path):
    run = adaptivepac.learn("neural-2004", player="casual", games=2, every=1, runs=2, eval_games=50, seed=1)
    run.save(tmp_path / "called.json")
    options = "--brain neural-2004 --player casual --games 2 --every 1 --runs 2 --eval-games 50 --seed 1"
    printed = cli("bench", "learn", *options.split(), "--out", tmp_path / "typed.json", "--json").json
    assert json.loads(json.dumps(run.as_json())) == printed
    assert (tmp_path / "called.json").read_bytes() == (tmp_path / "typed.json").read_bytes()
    points = pd.DataFrame(run.rows)
    assert points.groupby("games").interest.mean().tolist() == [point.interest for point in run.curve]
    last = run.runs[-1]
    assert (
        adaptivepac.score(run, player="casual", games=50, seed=last.seed).interest == last.curve[-1].interest
    )


def test_instances_play_as_their_file_does_also_in_other_processes(notebook, tmp_path):
    (tmp_path / "mine.py").write_text(SCRIPT)
    terms = {"games": 6, "maze": "pocket", "notify": print}
    named = adaptivepac.score(
        f"{tmp_path}/mine.py:Chaser(zeal=0.5)", player=f"{tmp_path}/mine.py:Wanderer(rest=0.3)", **terms
    )
    brain, player = notebook["Chaser"](0.5), notebook["Wanderer"](rest=0.3)
    assert adaptivepac.score(brain, player=player, **terms).rows == named.rows
    assert adaptivepac.score(brain, player=player, jobs=2, **terms).rows == named.rows
    assert adaptivepac.score(notebook["Chaser"], player=notebook["Wanderer"], **terms).rows != named.rows


def test_an_instance_is_saved_with_its_arguments_and_opened_with_its_code(notebook, tmp_path):
    path, chaser = tmp_path / "team.json", notebook["Chaser"](zeal=0.25)
    run = adaptivepac.learn(chaser, out=path, **SMALL)
    assert read_brain_file(path).brain == "notebook.py:Chaser(zeal=0.25)"
    assert adaptivepac.score(path, code=chaser, games=4, maze="pocket").steps == run.curve[-1].mean_steps * 4
    with pytest.raises(AdaptivePacError, match="never runs code"):
        adaptivepac.score(path)

    adaptivepac.learn(Imitation(population=8), out=path, **SMALL | {"games": 0})
    assert read_brain_file(path).brain == "imitation(population=8)"
    adaptivepac.learn(notebook["Chaser"](zeal=np.array(0.5)), out=path, **SMALL)
    assert read_brain_file(path).brain == "notebook.py:Chaser"


def test_every_option_reaches_the_learner_and_the_role_models_recording():
    seen = {}

    class Watcher(Brain):
        def start_from(self, recording, rng, ghosts=range(4)):
            seen["recorded"] = {
                (log.rules.ghost_moves, log.rules.step_limit, log.maze.name) for log in recording
            }
            return self.start(rng)

        def move(self, senses, weights):
            return senses.legal[0]

        def learn(self, state, lesson):
            parameters = lesson.parameters
            seen["lesson"] = (
                parameters.weights,
                parameters.coverage_exponent,
                lesson.challenge,
                lesson.rules.id,
            )
            return state

    readings = {"ghost_moves": "turn-back", "step_limit": 90, "weights": (3, 2, 1), "exponents": (1, 1, 2)}
    adaptivepac.learn(Watcher(), role_model="random", rules="arcade", **readings, **SMALL)
    assert seen == {"recorded": {("turn-back", 90, "pocket")}, "lesson": ((3, 2, 1), 2, None, "arcade")}
    adaptivepac.learn(Watcher(), challenge="Merciless", **SMALL)
    assert seen["lesson"][2] == "merciless"


def test_imagined_steps_are_counted_in_rounds_and_in_play():
    class Dreamer(Brain):
        imagined = 0

        def move(self, senses, weights):
            return senses.legal[0]

        def learn(self, state, lesson):
            Dreamer.imagined += lesson.imagine(state["weights"], games=2).steps
            return state

    first, last = adaptivepac.learn(Dreamer, **SMALL).curve
    assert (first.imagined_steps, last.imagined_per_step) == (0, 0)
    assert last.imagined_steps == Dreamer.imagined > 0
    assert adaptivepac.learn("lookahead", **SMALL | {"games": 0}).curve[0].imagined_per_step > 1


def test_what_has_no_effect_is_a_warning():
    with pytest.warns(UserWarning, match="do not learn"):
        adaptivepac.learn("followers", challenge="gentle", **SMALL)
    with pytest.warns(UserWarning, match="neural-2004: it has an aim of its own"):
        adaptivepac.compare("neural-2004", challenges="gentle", games=0, runs=1, eval_games=1)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"games": 2.5}, "`games`"),
        ({"seed": -1}, "`seed`"),
        ({"brain": 7}, "`brain`"),
        ({"brain": Brain(), "code": "a.py:A"}, "`code`"),
        ({"brain": "hybrid", "role_model": "random"}, "afresh"),
        ({"player": object()}, "move"),
        ({"weights": "123"}, "`weights`"),
        ({"challenge": "fiece"}, "fierce"),
    ],
)
def test_a_bad_argument_is_named(arguments, cause):
    with pytest.raises(AdaptivePacError, match=cause):
        adaptivepac.learn(**{"brain": "followers"} | arguments)


def test_a_replay_and_its_play_table_give_the_same_rows_and_play_as_a_model(cli, tmp_path):
    (path,) = (Path(__file__).parents[1] / "fixtures/player-files/0.1.0/replays").glob("*.json")
    replay, table = adaptivepac.read_replay(path), tmp_path / "tables" / "ann.csv"
    stored = json.loads(path.read_bytes())
    steps = pd.DataFrame(replay.rows)
    assert "".join(steps.move.fillna("-").str[0].str.upper()) == stored["game"]["moves"][0]
    assert (replay.about.score, replay.about.rules) == (stored["score"], "published")

    write_play_table(table, [arena("casual").record(team("followers"), seed=0)])
    read = adaptivepac.read_play_table(table)
    called = adaptivepac.score("followers", player=read, games=20)
    options = ("--brain", "followers", "--player", table, "--games", 20)
    assert cli("bench", "score", *options, "--json").json["steps"] == called.steps
    assert "against model of ann" in cli("bench", "score", *options).out
    assert adaptivepac.compare("followers", players=table.parent, runs=1).rows[0].player == "model of ann"
    assert set(read.rows[0]) == set(replay.rows[0])
