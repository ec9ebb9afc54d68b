"""Orders, files and reports. Every participant here is scripted."""

import json
import re
import shlex
import shutil
from collections import Counter
from itertools import combinations, pairwise, permutations
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binom

import adaptivepac
from adaptivepac import AdaptivePacError
from adaptivepac.bench.results import Row
from adaptivepac.storage.brain_choice import open_brain
from adaptivepac.storage.formats.brain_file import save_brain
from adaptivepac.storage.formats.study_file import STUDY_FORMAT
from adaptivepac.storage.formats.study_plan import plan_file, read_plan
from adaptivepac.study import pilot as piloting
from adaptivepac.study.attendance import Attendance
from adaptivepac.study.evidence import judged, tally
from adaptivepac.study.order import next_order, orders
from adaptivepac.study.report import agreement, preferences
from adaptivepac.study.study import Study

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "studies.md").read_text(encoding="utf-8")
FIXTURES = ROOT / "tests" / "fixtures" / "studies"
PLAN = """
maze = "pocket"
games = 2

[[condition]]
name = "=chase"
brain = "followers"

[[condition]]
name = "wander"
brain = "random"

[[condition]]
name = "learn"
brain = "neural-2004"
"""


@pytest.fixture
def plan(tmp_path):
    path = tmp_path / "plan.toml"
    path.write_text(PLAN, encoding="utf-8")
    return path


def stored(folder):
    """The files of a study, without their times."""
    return [
        re.sub(r'"20\d\d-[^"]*"', "", path.read_text(encoding="utf-8"))
        for path in sorted(folder.glob("*.json"))
    ]


@pytest.mark.parametrize("size", [2, 3, 4, 5])
def test_the_orders_are_balanced(size):
    names = "abcde"[:size]
    every, pairs = orders(names), [frozenset(pair) for pair in combinations(names, 2)]
    assert all(Counter(map(frozenset, order)) == Counter(pairs) for order in every)
    places = Counter(place for order in every for place in enumerate(order))
    assert len(places) == len(pairs) * len(list(permutations(names, 2)))
    follows = Counter(step for order in every for step in pairwise(map(frozenset, order)))
    assert len(follows) == len(pairs) * (len(pairs) - 1)
    assert len(set(places.values()) | {0}) == 2 >= len(set(follows.values()) | {0})


def test_any_ids_fill_the_orders_evenly_and_numbered_ones_do_so_without_a_shared_folder():
    taken = []
    for participant in ["ann", "bo", "x7", "y7", "48213", *"abcdefghijklmnopqrs"]:
        taken.append(next_order(participant, taken, 12))
    assert sorted(taken[:12]) == sorted(taken[12:]) == list(range(12))
    assert [next_order(f"p{number:02}", [], 12) for number in range(1, 13)] == list(range(12))


def test_a_pilot_finds_the_planted_preference_and_no_other(cli, plan, tmp_path):
    out = tmp_path / "pilot"
    assert cli("study", "pilot", plan, "--prefer", "wander", "--out", out).status == 0
    report = cli("study", "report", out, "--json").json
    assert (report["scripted"], report["orders"], report["notices"]) == (True, [1] * 12, [])
    found = [(row["condition"], row["over"], row["share"]) for row in report["preferences"] if row["found"]]
    assert found == [("=chase", "wander", 0), ("wander", "learn", 1)]
    agreeing = {(row["measure"], row["games"]): (row["share"], row["found"]) for row in report["agreement"]}
    assert agreeing["retreats", "own"][0] > 0.75
    assert agreeing["retreats", "all"] == (1, False)

    games, answers = (pd.read_csv(out / "report" / f"{name}.csv") for name in ("games", "answers"))
    assert games.groupby("condition").size().to_dict() == {
        "'=chase": 48,
        "learn": 48,
        "practice": 12,
        "wander": 48,
    }
    first = games[games.block % 2 == 1].groupby(["participant", "pair"]).steps.mean()
    assert first.tolist() == answers.set_index(["participant", "pair"]).sort_index().first_mean_steps.tolist()
    moves = pd.DataFrame(adaptivepac.read_play_table(out / "report/moves/participant-scripted-1.csv").rows)
    assert moves.groupby("life").size().tolist() == games[games.participant == "scripted-1"].steps.tolist()
    assert "say nothing about people" in cli("study", "report", out).out

    listed = PAGE.partition("`study report --json`")[2]
    keys = {*report, *report["preferences"][0], *report["agreement"][0]}
    assert keys == set(re.findall(r"`([a-z_]+)`", listed))


def test_random_answers_seldom_give_a_finding_and_answers_that_follow_a_measure_do():
    rng, measures = (
        np.random.default_rng(0),
        ("interest", "early_share", "late_share", "pressure", "retreats"),
    )
    overall = {name: Row(zip(measures, rng.random(5).tolist(), strict=True)) for name in "abc"}
    false_alarms = Counter()
    for _ in range(30):
        answers = [
            Row(participant=number, first=first, second=second, preferred=(first, second)[rng.integers(2)])
            for number, order in enumerate(orders("abc"))
            for first, second in order
        ]
        for row in answers:
            row |= {f"{place}_{name}": rng.random() for place in ("first", "second") for name in measures}
        false_alarms["preferences"] += any(row.found for row in preferences(answers, "abc"))
        false_alarms["agreement"] += any(row.found for row in agreement(answers, overall))
    assert max(false_alarms.values()) <= 2

    for row in answers:
        row["preferred"] = row.first if row.first_pressure > row.second_pressure else row.second
    found = [(row.measure, row.games, row.share) for row in agreement(answers, overall) if row.found]
    assert found == [("pressure", "own", 1)]


def test_a_participant_counts_once_and_the_tests_are_corrected():
    votes = [*((number, 1) for number in range(9)), ("keen", -1), ("keen", -1), ("torn", 1), ("torn", -1)]
    assert tally(votes) == pytest.approx(
        {"for": 9, "against": 1, "undecided": 1, "share": 0.9, "low": 0.555, "high": 0.997, "p": 22 / 1024},
        abs=0.001,
    )
    corrected = judged([Row(p=p) for p in (0.04, 0.01, 0.03)])
    assert [row.p_holm for row in corrected] == pytest.approx([0.06, 0.03, 0.06])
    assert [row.found for row in corrected] == [False, True, False]


def test_a_study_that_crashes_after_every_step_ends_as_an_unbroken_one(plan, tmp_path, monkeypatch):
    def write_and_crash(self, file):
        write(self, file)
        raise KeyboardInterrupt

    piloting.pilot(Study(str(plan), tmp_path / "whole"), 1)
    write, crashes = Attendance._write, 0
    monkeypatch.setattr(Attendance, "_write", write_and_crash)
    for crashes in range(100):  # noqa: B007
        try:
            piloting.pilot(Study(str(plan), tmp_path / "broken"), 1)
            break
        except KeyboardInterrupt:
            pass
    assert crashes == 1 + 1 + 3 * (4 + 1)
    assert stored(tmp_path / "broken") == stored(tmp_path / "whole")


def test_one_folder_holds_one_study_and_one_window_one_participant(plan, tmp_path):
    study = Study(str(plan), tmp_path / "out")
    first, second = Attendance(study, "P1"), Attendance(study, "p1")
    first.agree()
    with pytest.raises(AdaptivePacError, match="another copy"):
        second.agree()
    with pytest.raises(AdaptivePacError, match="both people and a pilot"):
        piloting.pilot(study, 1)
    with pytest.raises(AdaptivePacError, match="letters, digits"):
        Attendance(study, "../p2")
    plan.write_text(PLAN.replace("games = 2", "games = 3"), encoding="utf-8")
    with pytest.raises(AdaptivePacError, match="another plan"):
        Attendance(Study(str(plan), study.folder), "p2")


def test_a_report_leaves_out_an_edited_file_and_tells_of_those_who_have_not_finished(cli, plan, tmp_path):
    study = Study(str(plan), tmp_path / "out")
    assert "holds no study" in cli("study", "report", study.folder).refusal
    Attendance(study, "late", "casual").agree()
    assert cli("study", "report", study.folder).status == 0
    piloting.pilot(study, 2)
    path = study.folder / "participant-scripted-2.json"
    edited = json.loads(path.read_bytes())
    game = edited["games"][1]["game"]
    game["outcome"] = "caught" if game["outcome"] == "cleared" else "cleared"
    path.write_text(json.dumps(edited), encoding="utf-8")
    notices = " ".join(cli("study", "report", study.folder, "--json").json["notices"])
    assert "scripted-2.json: its moves do not lead" in notices
    assert "have not finished: 1" in notices
    assert "not fully balanced" in notices


def test_a_file_of_the_first_format_is_reported_on(cli, tmp_path):
    shutil.copy(FIXTURES / "1" / "participant-scripted-1.json", tmp_path)
    assert [row["games"] for row in cli("study", "report", tmp_path, "--json").json["conditions"]] == [4] * 3


@pytest.mark.parametrize("version", range(1, STUDY_FORMAT.version + 1))
def test_a_participant_of_any_release_goes_on_with_the_team_that_they_left(version, tmp_path):
    path = tmp_path / "participant-scripted-1.json"
    shutil.copy(FIXTURES / str(version) / "unfinished.json", path)
    before, study = STUDY_FORMAT.read(path), Study(str(FIXTURES / str(version) / "plan.toml"), tmp_path)
    attendance = Attendance(study, "scripted-1", "casual")
    assert attendance.ghosts(attendance.next)[1].steps == before.games[-1].game.steps
    piloting._play(attendance, attendance.next, "casual")
    *kept, added = STUDY_FORMAT.read(path).games
    assert (kept, added.block) == (before.games, before.games[-1].block)


def test_a_report_tells_when_participants_met_different_releases(cli, plan, tmp_path):
    study = Study(str(plan), tmp_path / "out")
    for participant in "ab":
        Attendance(study, participant).agree()
    path = study.folder / "participant-a.json"
    STUDY_FORMAT.write(path, STUDY_FORMAT.read(path).model_copy(update={"release": "0.1.9"}))
    assert "different releases" in cli("study", "report", study.folder).err


def traces(folder, participant):
    """The files that have this ID in their name or their content."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return [path.name for path in files if participant in (path.name + path.read_text("utf-8")).lower()]


@pytest.fixture
def reported(cli, plan, tmp_path):
    piloting.pilot(Study(str(plan), tmp_path / "out"), 2)
    assert cli("study", "report", tmp_path / "out").status == 0
    return tmp_path / "out"


@pytest.mark.parametrize("has_list", [True, False], ids=["this release", "0.2.0"])
def test_a_withdrawal_leaves_no_copy_and_harms_nobody_else(cli, reported, has_list):
    own, report = reported / "participant-scripted-1.json", reported / "report"
    for name in (f"{own.name}.bak", "Copy of one.json", "participant-scripted-1 (2).json"):
        (reported / name).write_bytes(own.read_bytes()[:2000])
    (reported / f".{own.name}.0a1b.tmp").write_text("{")
    for name in ("games.csv", "moves/participant-scripted-1.csv"):
        shutil.copy(report / name, report / f"{name}.bak")
    (report / "answers.csv").write_text((report / "answers.csv").read_text().replace(",", ";"))
    (report / "notes.txt").write_text("Mine")
    if not has_list:
        (report / ".adaptivepac-study").unlink()
    other = (reported / "participant-scripted-2.json").read_bytes()

    assert "nothing was deleted" in cli("study", "withdraw", reported, "scripted-").refusal
    assert str(own) in cli("study", "withdraw", reported, "SCRIPTED-1", "--json").json["removed"]
    assert not traces(reported, "scripted-1")
    assert set(pd.read_csv(report / "games.csv").participant) == {"scripted-2"}
    assert (reported / "participant-scripted-2.json").read_bytes() == other

    assert cli("study", "withdraw", reported, "scripted-2").status == 0
    assert [path.name for path in report.rglob("*.*")] == ["notes.txt"]
    assert not traces(reported, "scripted-2")


@pytest.mark.parametrize("has_list", [True, False], ids=["this release", "0.2.0"])
def test_a_report_holds_only_who_is_there(cli, reported, has_list):
    (reported / "participant-scripted-1.json").unlink()
    if not has_list:
        (reported / "report" / ".adaptivepac-study").unlink()
    assert cli("study", "report", reported).status == 0
    assert not traces(reported, "scripted-1")


def test_a_report_writes_over_nobodys_own_table(cli, reported):
    (table := reported / "report" / "games.csv").write_text("Mine")
    assert "Will not write over" in cli("study", "report", reported).err
    assert table.read_text() == "Mine"


def test_a_window_that_is_still_open_does_not_bring_back_who_has_withdrawn(cli, plan, tmp_path):
    attendance = Attendance(Study(str(plan), tmp_path / "out"), "Zoë")
    attendance.agree()
    assert cli("study", "withdraw", tmp_path / "out", "zoe\u0308").status == 0
    with pytest.raises(AdaptivePacError, match="withdrawn"):
        piloting._play(attendance, attendance.next, "casual")
    assert not attendance.path.exists()


def test_a_damaged_file_stops_only_its_own_participant(cli, plan, tmp_path):
    study = Study(str(plan), tmp_path / "out")
    Attendance(study, "cut", "casual").agree()
    (path := study.folder / "participant-cut.json").write_bytes(path.read_bytes()[:300])
    told = cli("study", "pilot", plan, "--participants", 1, "--out", study.folder, "--json")
    assert (told.json["participants"], len(told.json["notices"])) == (1, 1)
    assert "participant-cut.json: not valid JSON" in told.err
    with pytest.raises(AdaptivePacError, match="not valid JSON"):
        Attendance(study, "cut", "casual")


@pytest.mark.parametrize("people", [10, 50, 200])
def test_the_interval_of_a_preference_holds_at_every_share(people):
    rows = [tally((one, 1 if one < ayes else -1) for one in range(people)) for ayes in range(people + 1)]
    for share in np.linspace(0.01, 0.99, 99):
        holds = [row.low <= share <= row.high for row in rows]
        assert binom.pmf(range(people + 1), people, share) @ holds >= 0.95


def test_a_save_that_needs_code_is_refused_at_the_start_until_the_code_is_named(cli, plan, tmp_path):
    (tmp_path / "mine.py").write_text("from adaptivepac.brains.fixed import Random\nclass Mine(Random): pass")
    code, out = f"{tmp_path / 'mine.py'}:Mine", tmp_path / "out"
    save_brain(tmp_path / "team.json", open_brain(code)[1])
    plan.write_text(PLAN.replace("neural-2004", "team.json"), encoding="utf-8")
    command = ("study", "pilot", plan, "--participants", 1, "--out", out)
    assert "name it with --code" in cli(*command).refusal
    assert "name it with --code" in cli("study", "run", plan, "--participant", "p1", "--out", out).refusal
    assert not out.exists()
    assert cli(*command, "--code", "elsewhere/other.py:Mine", "--code", code).status == 0
    assert len(STUDY_FORMAT.read(out / "participant-scripted-1.json").answers) == 3


def test_a_challenge_may_be_a_catch_rate(plan):
    plan.write_text("challenge = 'Fierce'" + PLAN + "challenge = 0", encoding="utf-8")
    assert [team.challenge for team in Study(str(plan)).teams.values()] == ["fierce"] * 3 + [0]


def test_paths_start_from_the_plan_and_its_code_runs_only_on_trust(cli, plan, tmp_path):
    (tmp_path / "mine.py").write_text("from adaptivepac.brains.fixed import Random\nclass Mine(Random): pass")
    adaptivepac.learn("neural-2004", games=0, eval_games=1, out=tmp_path / "team.json")
    plan.write_text(
        PLAN.replace("random", "mine.py:Mine").replace("neural-2004", "team.json"), encoding="utf-8"
    )
    command = ("study", "pilot", plan, "--participants", 1, "--out", tmp_path / "out")
    assert "--trust-code" in cli(*command).refusal
    assert cli(*command, "--trust-code").status == 0


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\r\n", "  \r"])
def test_a_plan_reads_the_same_however_it_was_saved(plan, encoding, line_end):
    clean = read_plan(plan)
    plan.write_bytes(PLAN.replace("\n", line_end).encode(encoding))
    assert read_plan(plan) == clean


def test_a_plan_may_have_quoted_numbers_and_pasted_spaces(plan):
    clean = read_plan(plan)
    plan.write_text(PLAN.replace("games = 2", 'games\xa0= "2"'), encoding="utf-8")
    assert read_plan(plan) == clean


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("games = 2", "games = 0", "games"),
        ("games = 2", "gmaes = 2", "gmaes: unknown key"),
        ("games = 2", "games = ", "line 3"),
        ("games = 2", "games = " + "[" * 5000, "nested"),
        ("games = 2", "challenge = 'hard'", "gentle"),
        ("games = 2", "challenge = 60", "from 0 to 1"),
        ("wander", "LEARN", "name of its own"),
        ("random", "randon", "'random'"),
        ("random", "imitation(size=3)", "size"),
        ("pocket", "nowhere.txt", "no such maze"),
    ],
)
def test_a_bad_plan_gets_one_line(cli, plan, tmp_path, old, new, cause):
    plan.write_text(PLAN.replace(old, new), encoding="utf-8")
    assert cause in cli("study", "run", plan, "--participant", "p1", "--out", tmp_path / "out").refusal


def test_the_manual_shows_the_shipped_plan_and_its_pilot_runs(cli, plan, tmp_path, monkeypatch):
    assert plan_file("learners").read_text(encoding="utf-8") in PAGE
    assert Study("learners").plan.names == ["lookahead", "neural", "imitation"]
    monkeypatch.chdir(tmp_path)
    (shown,) = re.findall("^adaptivepac (study pilot .*)", PAGE, re.MULTILINE)
    smaller = shown.replace("learners", plan.name).replace("lookahead", "learn").replace("12", "1")
    assert cli(*shlex.split(smaller)).status == 0
