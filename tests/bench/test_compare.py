from pathlib import Path
from unittest.mock import Mock
from xml.etree import ElementTree

import pandas as pd
import pytest

import adaptivepac
from adaptivepac.bench.compare import trials as comparing
from adaptivepac.bench.compare.curves import curves_figure
from adaptivepac.support.errors import PluginError

BRAINS = """
import os
from adaptivepac import Brain

class First(Brain):
    def move(self, senses, weights):
        return senses.legal[0]

class Endless(Brain):
    def move(self, senses, weights):
        with open(__file__ + ".waits", "a") as waits:
            waits.write("*")
        while True:
            pass

class Broken(First):
    def learn(self, state, lesson):
        os._exit(0)

class Crasher(First):
    def move(self, senses, weights):
        os.kill(os.getpid(), 9)

class Helper:
    pass
"""
STUDENT = """
import random, time
from adaptivepac import Brain

class MyBrain(Brain):
    def move(self, senses, weights):
        {}
"""
SMALL = {"games": 2, "every": 2, "runs": 2, "eval_games": 20}
OPTIONS = [text for name, value in SMALL.items() for text in (f"--{name.replace('_', '-')}", value)]


def test_rows_are_what_learn_and_score_give_on_the_same_seeds():
    found = adaptivepac.compare(["neural-2004", "followers"], players=["cb", "rb"], seed=4, **SMALL)
    rows = pd.DataFrame(found.rows).set_index(["brain", "player"])
    assert len(rows) == 4
    for brain, player in rows.index:
        run = adaptivepac.learn(brain, player=player, seed=4, **SMALL)
        first, last = run.curve
        row = rows.loc[brain, player]
        assert (row.interest_before, row.interest_after) == (first.interest, last.interest)
        assert [row.retreats_after_low, row.retreats_after_high] == last.intervals["retreats"]
        assert row.interest_gain == pytest.approx(last.interest - first.interest)
        assert row.catch_rate_during == run.during.catch_rate or not row.learns
        assert row.imagined_steps == round(last.imagined_steps)

    alone = SMALL | {"runs": 1}
    transfer = pd.DataFrame(adaptivepac.compare("neural-2004", players=["cb", "rb"], **alone).transfer)
    trained = adaptivepac.learn("neural-2004", player="cb", **alone)
    crossed = transfer.set_index(["trained_on", "tested_on"]).interest
    assert len(crossed) == 4
    assert crossed["cb", "rb"] == adaptivepac.score(trained, player="rb", games=20).interest


def test_a_folder_with_bad_brains_gives_marked_rows_and_a_whole_report(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("ADAPTIVEPAC_TIME_LIMIT", "0.5")
    folder, out = tmp_path / "class", tmp_path / "out"
    folder.mkdir()
    (folder / "brains.py").write_text(BRAINS)
    (folder / "typo.py").write_text("class (:")
    (folder / "torn.json").write_text("{")
    adaptivepac.learn("neural-2004", games=0, eval_games=1, out=folder / "=1+1 & co.json")
    players = ("--player", "cb", "--player", "rb")
    result = cli("bench", "compare", "--brain", folder, *players, *OPTIONS, "--out", out, "--json").json

    statuses = {"=1+1 & co.json": "ok", "First": "ok", "Endless": "hung", "Broken": "failed"}
    statuses |= {"Crasher": "failed", "torn.json": "failed", "typo.py": "failed"}
    assert [(row["brain"], row["status"]) for row in result["rows"]] == [*statuses.items()] * 2
    assert (folder / "brains.py.waits").read_text() == "*"
    page = (out / "report.html").read_text(encoding="utf-8")
    assert "=1+1 &amp; co.json" in page
    assert "Who was trained on whom" in page
    assert pd.read_csv(out / "rows.csv").brain[0] == "'=1+1 & co.json"
    assert ElementTree.parse(out / "curves-2.svg").getroot().tag.endswith("svg")


def test_a_class_of_namesakes_gets_a_row_each_that_names_its_file(cli, tmp_path, monkeypatch):
    moves = {
        "ann": "return senses.legal[0]",
        "bob": "return senses.legal[1 // 0]",
        "cy": "while True: pass",
        "di": "time.sleep(0.002); return senses.legal[0]",
        "ed": "return random.choice(senses.legal)",
    }
    monkeypatch.chdir(tmp_path)
    (tmp_path / "class").mkdir()
    for name, move in moves.items():
        (tmp_path / "class" / f"{name}.py").write_text(STUDENT.format(move))
    options = ("--runs", 1, "--eval-games", 2, "--time-limit", 0.5)
    rows = cli("bench", "compare", "--brain", "class", *options, "--json").json["rows"]
    assert [(row["brain"], Path(row["file"])) for row in rows] == [
        (f"{name}.py:MyBrain", Path("class", f"{name}.py")) for name in moves
    ]
    assert [row["status"] for row in rows] == ["ok", "failed", "hung", "ok", "ok"]
    ann, bob, cy, di, ed = rows
    assert ann["check"] == di["check"] == "ok"
    assert "ZeroDivisionError" in bob["check"] and "no answer" in cy["check"]
    assert "draw only from senses.rng" in ed["check"] and "breaks the contract" in ed["remarks"]
    assert di["seconds_per_move"] >= 0.002 and "slow" in di["remarks"]


def test_a_baseline_gives_paired_differences_and_joins_the_brains():
    brains = ["followers", "near-optimal"]
    found = adaptivepac.compare("near-optimal", baseline="followers").rows
    assert [row.brain for row in found] == brains[::-1] and found[1].catch_rate_difference is None
    gain = found[0].catch_rate_difference
    assert gain == pytest.approx(found[0].catch_rate_after - found[1].catch_rate_after)
    assert 0 < found[0].catch_rate_difference_low < gain < found[0].catch_rate_difference_high


def test_pairing_narrows_a_difference_to_less_than_either_sides_interval():
    twin = adaptivepac.compare(["followers"] * 2, baseline="followers #2", runs=2).rows[0]
    assert twin.interest_difference == 0
    assert 0 < twin.interest_difference_high < (twin.interest_after_high - twin.interest_after) / 2


def test_a_plot_has_the_range_of_its_curves():
    found = adaptivepac.compare(["followers", "near-optimal"])
    low, high = curves_figure(found.cells, ["followers", "near-optimal"], 10).axes[0].get_ylim()
    assert all(low < row.interest_after < high for row in found.rows) and high - low < 0.2


def test_it_resumes_and_neither_that_nor_jobs_change_a_figure(cli, tmp_path, monkeypatch):
    def stopping_at_the_second(start):
        begun.append(start)
        if len(begun) == 2:
            raise KeyboardInterrupt
        return finish(start)

    def files(folder):
        rows = pd.read_csv(tmp_path / folder / "rows.csv").drop(columns="seconds_per_move").to_csv()
        return rows, {path.name: path.read_bytes() for path in (tmp_path / folder).glob("curves*")}

    begun, finish = [], comparing.finish
    command = ("bench", "compare", "--brain", "neural-2004", *OPTIONS, "--json", "--out")
    assert cli(*command, tmp_path / "whole", "--jobs", 2).json["resumed_parts"] == 0
    monkeypatch.setattr(comparing, "finish", stopping_at_the_second)
    assert cli(*command, tmp_path / "cut").status == 130
    assert cli(*command, tmp_path / "cut").json["resumed_parts"] == 1
    assert len(begun) == 3
    assert files("cut") == files("whole")


def test_other_arguments_or_a_failure_are_never_resumed(tmp_path, monkeypatch):
    def compared(**changes):
        return adaptivepac.compare(
            **{"brains": "neural", "games": 0, "runs": 1, "eval_games": 5} | changes, out=tmp_path
        )

    monkeypatch.setattr("adaptivepac.bench.compare.report.files_of", lambda _: {})
    with monkeypatch.context() as failing:
        failing.setattr(comparing, "finish", Mock(side_effect=PluginError("It broke.")))
        assert compared().rows[0].status == "failed"
    assert compared().rows[0].status == "ok"
    others = (
        {"brains": "neural(method='fitting')"},
        {"seed": 1},
        {"step_limit": 99},
        {"challenges": "fierce"},
    )
    assert [compared(**changes).resumed_parts for changes in ({}, *others)] == [1, 0, 0, 0, 0]


def test_a_brain_that_gives_up_is_shown_by_its_pacing_and_not_by_interest(shared):
    brains = [f"{shared}/cases/plugins.py:Quitter", "followers"]
    quitter, followers = adaptivepac.compare(brains, runs=1, eval_games=100).rows
    assert quitter.interest_after > followers.interest_after - 0.05
    assert quitter.remarks == "strikes early; turns away"
    assert quitter.retreats_after_low > 3 * followers.retreats_after_high


def test_mazes_and_challenges_get_rows_and_columns_of_their_own(cli, tmp_path):
    several = ("--maze", "pocket", "--maze", "subway", "--challenge", "gentle", "--challenge", "fierce")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("adaptivepac.bench.compare.report.curves_svg", lambda *_: b"")
        lines = cli(
            "bench", "compare", "--brain", "random", *several, *OPTIONS, "--out", tmp_path
        ).out.splitlines()
    assert lines[0].split()[:4] == ["brain", "player", "maze", "aim"]
    assert [line.split()[2:4] for line in lines[1:5]] == [
        [maze, aim] for maze in ("pocket", "subway") for aim in ("gentle", "fierce")
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--brain folowers", "'followers'"),
        ("--brain empty", "holds no brain"),
        ("--brain random --player empty", "no play table"),
        ("--brain random --challenge hard", "gentle"),
        ("--brain random --code a.py:A", "--code"),
        ("--brain empty --out empty", "--brain"),
    ],
)
def test_bad_input_gets_one_line(cli, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty").mkdir()
    assert cause in cli("bench", "compare", *arguments.split()).refusal
