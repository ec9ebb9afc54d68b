import json
import os
import signal
import subprocess
import sys

import numpy as np
import pytest

from adaptivepac.storage.brain_choice import open_brain


def train(cli, out, *arguments):
    return cli("train", "--player", "cb", "--out", out, "--json", *arguments).json


def test_evolution_improves_four_clones_that_score_as_reported(cli, tmp_path):
    out = tmp_path / "team.json"
    early, late = train(cli, out, "--generations", 1), train(cli, out, "--generations", 200)
    assert late["performance"] > early["performance"] + 0.05
    _, memory = open_brain(out)
    assert memory.brain == "neural"
    assert (memory.weights == memory.weights[0]).all()
    scored = cli("bench", "score", "--brain", out, "--player", "cb", "--json").json
    assert scored["performance"] == late["performance"]


def test_jobs_change_nothing(cli, tmp_path):
    for jobs in (1, 3):
        train(cli, tmp_path / f"{jobs}.json", "--generations", 10, "--jobs", jobs)
    assert (tmp_path / "1.json").read_bytes() == (tmp_path / "3.json").read_bytes()


def test_a_saved_team_founds_the_population(cli, tmp_path):
    train(cli, tmp_path / "a.json", "--generations", 20)
    train(cli, tmp_path / "b.json", "--brain", tmp_path / "a.json", "--generations", 1, "--population", 4)
    assert np.array_equal(*(open_brain(tmp_path / name)[1].weights for name in ("a.json", "b.json")))


@pytest.mark.skipif(os.name == "nt", reason="sends SIGINT")
def test_ctrl_c_keeps_the_best_so_far(cli, tmp_path):
    command = [sys.executable, "-m", "adaptivepac", "train", "--player", "cb", "--generations", "999999"]
    with subprocess.Popen(
        [*command, "--out", tmp_path / "cut.json", "--json"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        while b"best fitness" not in (line := process.stderr.readline()):
            assert line
        process.send_signal(signal.SIGINT)
        result = json.loads(process.communicate(timeout=60)[0])
    assert result["interrupted"]
    train(cli, tmp_path / "whole.json", "--generations", result["generations"])
    assert (tmp_path / "cut.json").read_bytes() == (tmp_path / "whole.json").read_bytes()


def test_bad_input_is_refused_before_any_work(cli, tmp_path):
    (tmp_path / "file").touch()
    command = ("train", "--player", "cb", "--generations", 999999, "--out")
    assert "Cannot write" in cli(*command, tmp_path / "file" / "team.json").refusal
    assert "networks" in cli(*command, tmp_path / "team.json", "--brain", "followers").refusal
