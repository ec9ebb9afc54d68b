import json
import signal
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from helpers import session

from adaptivepac.bench import api, checkpoints
from adaptivepac.bench import learn as learning
from adaptivepac.learning.learner import InlineLearner
from adaptivepac.storage.brain_choice import open_brain
from adaptivepac.storage.formats import brain_file
from adaptivepac.support.paths import assets_dir

COUNTER = """
from adaptivepac.brains.fixed import Followers
from adaptivepac.players.model.behaviour import modelled

class Counter(Followers):
    def learn(self, state, lesson):
        assert lesson.arena.player.choose is modelled
        return {"weights": state["weights"] + 1}
"""
LARGE = """
from adaptivepac.brains.fixed import Followers

class Growing(Followers):
    def learn(self, state, lesson):
        return state | {"table": lesson.rng.random(5000)}

class Huge(Followers):
    def start(self, rng):
        return super().start(rng) | {"table": rng.random(5000)}

    def learn(self, state, lesson):
        raise AssertionError("the run began")
"""


def learn(cli, *arguments):
    brain = () if "--brain" in arguments else ("--brain", "neural-2004")
    return cli("bench", "learn", *brain, "--eval-games", 60, "--json", *arguments).json


def test_curve_has_both_ends_and_is_the_mean_of_the_runs(cli):
    result = learn(cli, "--games", 5, "--every", 2, "--runs", 3)
    assert [point["games"] for point in result["curve"]] == [0, 2, 4, 5]
    each = [[point["interest"] for point in run["curve"]] for run in result["runs"]]
    assert [point["interest"] for point in result["curve"]] == pytest.approx(np.mean(each, axis=0))
    assert len({tuple(curve) for curve in each}) == 3


def test_the_first_point_is_what_score_gives(cli):
    scored = cli("bench", "score", "--brain", "neural-2004", "--games", 60, "--json").json
    assert learn(cli, "--games", 0)["curve"][0]["interest"] == scored["interest"]


@pytest.mark.parametrize(("brain", "half"), [("neural-2004", 4), ("neural", 1)])
def test_a_saved_run_goes_on_exactly(cli, tmp_path, brain, half):
    first, second, whole = (tmp_path / name for name in ("a.json", "b.json", "whole.json"))
    learn(cli, "--brain", brain, "--games", half, "--seed", 3, "--out", first)
    learn(cli, "--brain", first, "--games", half, "--seed", 3, "--out", second)
    learn(cli, "--brain", brain, "--games", 2 * half, "--every", 1, "--seed", 3, "--out", whole)
    assert second.read_bytes() == whole.read_bytes() != first.read_bytes()
    assert open_brain(whole)[1].games == 2 * half


def test_jobs_change_nothing(cli, tmp_path):
    one = learn(cli, "--games", 6, "--runs", 3, "--out", tmp_path / "1.json")
    assert learn(cli, "--games", 6, "--runs", 3, "--out", tmp_path / "2.json", "--jobs", 2) == one
    assert (tmp_path / "1.json").read_bytes() == (tmp_path / "2.json").read_bytes()


def test_a_learner_meets_only_the_model_of_the_player(cli, tmp_path):
    (tmp_path / "counter.py").write_text(COUNTER)
    assert learn(cli, "--brain", f"{tmp_path}/counter.py:Counter", "--games", 2)["runs"][0]["rounds"] > 0


def test_another_player_takes_over(cli, tmp_path):
    first, second, whole = (tmp_path / name for name in ("a.json", "b.json", "whole.json"))
    result = learn(cli, "--games", 3, "--every", 1, "--then", "expert", "--switch-after", 2, "--out", whole)
    assert [point["player"] for point in result["curve"]] == ["rb", "rb", "expert", "expert"]
    learn(cli, "--games", 2, "--out", first)
    learn(cli, "--brain", first, "--player", "expert", "--games", 1, "--out", second)
    assert second.read_bytes() == whole.read_bytes()


def test_imitation_starts_from_its_role_model(cli):
    def start(model):
        return learn(cli, "--brain", "imitation", "--role-model", model, "--games", 0)["curve"][0]

    assert start("near-optimal")["catch_rate"] > start("random")["catch_rate"] + 0.2


def test_an_interrupted_run_is_saved(cli, tmp_path, monkeypatch):
    def cut_short(*arguments):
        yield next(stage for stage in follow(*arguments) if stage[-1].played)
        raise KeyboardInterrupt

    follow = learning.follow
    monkeypatch.setattr(api, "follow", cut_short)
    finished = cli("bench", "learn", "--brain", "followers", "--games", 10**6, "--out", tmp_path / "a.json")
    assert finished.status == 130
    assert 0 < open_brain(tmp_path / "a.json")[1].games < 10**6


@pytest.mark.parametrize("brain", ["neural-2004", "imitation"])
def test_a_resumed_run_ends_as_an_unbroken_one(cli, tmp_path, monkeypatch, brain):
    begun_from = []

    def watched(runs, *arguments):
        begun_from.append(sum(run.played for run in runs))
        for stage in learning.follow(runs, *arguments):
            yield stage
            if len(begun_from) == 1 and stage[0].played:
                raise KeyboardInterrupt

    monkeypatch.setattr(checkpoints, "follow", watched)
    command = ("bench", "learn", "--brain", brain, "--games", 2, "--every", 1, "--runs", 2, "--json")
    command += ("--eval-games", 50, "--step-limit", 60)
    resuming = (*command, "--resume", tmp_path / "kept")
    assert cli(*resuming).status == 130
    resumed = cli(*resuming, "--out", tmp_path / "a.json").json
    assert resumed == cli(*command, "--out", tmp_path / "b.json").json == cli(*resuming).json
    assert (tmp_path / "a.json").read_bytes() == (tmp_path / "b.json").read_bytes()
    assert cli(*resuming, "--seed", 1).json["curve"] != resumed["curve"]
    assert begun_from[0] == begun_from[3] == 0 < begun_from[1] < begun_from[2] == 4


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--every", 0], "--every"),
        (["--games", 10**7, "--every", 1], "--every"),
        (["--switch-after", 2], "--then"),
        (["--then", "cb", "--switch-after", 11], "--games"),
        (["--then", "nobody"], "nobody"),
        (["--role-model", "random"], "imitation"),
        (["--out", "."], "Cannot save"),
    ],
)
def test_bad_input_gets_one_line(cli, arguments, cause):
    assert cause in cli("bench", "learn", "--brain", "followers", *arguments).refusal


def test_out_never_replaces_an_input(cli, tmp_path):
    maze, team = tmp_path / "maze.txt", tmp_path / "team.json"
    maze.write_bytes((assets_dir() / "mazes" / "pocket.txt").read_bytes())
    learn(cli, "--games", 0, "--out", team)
    before = maze.read_bytes(), team.read_bytes()
    assert "--maze" in cli("bench", "learn", "--maze", maze, "--out", maze).refusal
    assert "--maze" in cli("train", "--player", "cb", "--maze", maze, "--out", maze).refusal
    assert "not write over" in cli("bench", "learn", "--out", maze).refusal
    imitating = ("bench", "learn", "--brain", "imitation", "--role-model", team)
    assert "--role-model" in cli(*imitating, "--out", team).refusal
    assert (maze.read_bytes(), team.read_bytes()) == before


def test_a_brain_too_large_to_save_is_refused_first_and_one_that_grows_still_gives_figures(
    cli, tmp_path, monkeypatch
):
    (tmp_path / "large.py").write_text(LARGE)
    monkeypatch.setattr(brain_file, "BRAIN_FORMAT", replace(brain_file.BRAIN_FORMAT, limit=20_000))
    command = ("bench", "learn", "--games", 1, "--eval-games", 2, "--out", tmp_path / "a.json", "--json")
    assert "at most" in cli(*command, "--brain", f"{tmp_path}/large.py:Huge").refusal
    finished = cli(*command, "--brain", f"{tmp_path}/large.py:Growing")
    assert (finished.status, len(json.loads(finished.out)["curve"])) == (2, 2)
    assert "at most" in finished.err


def test_resume_expands_the_home_folder(cli, tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    first = learn(cli, "--games", 1, "--resume=~/kept")
    monkeypatch.setattr(learning, "_leg", None)
    assert learn(cli, "--games", 1, "--resume=~/kept") == first
    assert list((tmp_path / "kept").iterdir())


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("bench learn --brain neural-2004 --eval-games 5 --games 999999", "SIGTERM"),
        ("train --player cb --generations 999999", "SIGHUP"),
    ],
)
def test_a_signal_keeps_the_work(command, name, tmp_path):
    out, number = tmp_path / "team.json", getattr(signal, name)
    arguments = [sys.executable, "-m", "adaptivepac", *command.split(), "--out", out]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE) as process:
        assert b"/999999" in process.stderr.readline()
        process.send_signal(number)
        assert process.wait(60) == 128 + number
    assert open_brain(out)[1].weights.any()


def test_the_guess_rate_is_of_the_real_games_since_the_point_before(cli):
    played = session("lookahead", "rb", learner=InlineLearner(), guessing=True)
    guesses = []
    for _ in range(2):
        played.play_game()
        guesses.append([guess.right for guess in played.guesser.of_game])
    curve = api.learn("lookahead", games=2, every=1, eval_games=1).curve
    assert [point.guess_rate for point in curve] == [None, *map(np.mean, guesses)]


def test_ghosts_that_use_no_guess_are_not_credited_with_one():
    assert api.learn("neural-2004", games=1, eval_games=1).curve[-1].guess_rate is None


def test_ghosts_with_a_ladder_are_scored_at_their_challenge_and_saved_at_it():
    terms = {"player": "casual", "maze": "pocket", "step_limit": 300}
    curves = {
        challenge: api.learn("lookahead", challenge=challenge, games=0, eval_games=60, **terms).curve
        for challenge in ("gentle", "balanced", "merciless")
    }
    gentle, balanced, merciless = (curve[0].catch_rate for curve in curves.values())
    assert gentle < balanced < merciless

    taught = api.learn("lookahead", challenge="gentle", games=2, eval_games=30, **terms)
    assert api.score(taught, games=30, **terms).mean_steps == taught.curve[-1].mean_steps
