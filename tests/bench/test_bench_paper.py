import csv
import json
import re
import shutil
import signal
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import psutil
import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="sends signals")

PAPER = [sys.executable, "-m", "adaptivepac", "bench", "paper", "--quick", "--json", "--step-limit", "120"]
GUEST = """
from adaptivepac import Brain

class Stubborn(Brain):
    def move(self, senses, weights):
        return senses.legal[0]

    def learn(self, state, lesson):
        print("still not learning")
        return state
"""


@dataclass
class Paper:
    folder: Path
    printed: dict

    @property
    def files(self):
        return {path.name: path.read_bytes() for path in self.folder.iterdir() if path.is_file()}


def start(folder, *arguments):
    command = [*PAPER, "--out", folder, *arguments]
    return psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def finish(process, folder):
    out, err = process.communicate(timeout=600)
    assert process.returncode == 0, err
    assert "Traceback" not in err
    return Paper(folder, json.loads(out))


def wait_for_parts(process, folder, count):
    while len(list(folder.glob("parts/*.json"))) < count:
        with pytest.raises(psutil.TimeoutExpired):
            process.wait(0.05)


def assert_all_end(processes):
    _, left = psutil.wait_procs(processes, timeout=20)
    assert [one for one in left if one.status() != psutil.STATUS_ZOMBIE] == []


@pytest.fixture(scope="module")
def alone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("paper")
    return finish(start(folder, "--jobs", "1"), folder)


def test_the_report_stands_alone_and_its_files_agree(alone):
    page, report = alone.files["report.html"].decode(), json.loads(alone.files["report.json"])
    assert set(re.findall(r'(?:src|href)="(data:image/png|#|.*?")', page)) == {"data:image/png", "#"}
    assert "quick run" in page
    assert "ended after 120 steps" in page
    assert all(claim["verdict"] in page for claim in report["claims"])
    assert report.items() <= alone.printed.items()
    assert alone.printed["resumed_parts"] == 0
    for name, rows in report["tables"].items():
        stored = list(csv.DictReader(alone.files[f"{name}.csv"].decode().splitlines()))
        for row, line in zip(rows, stored, strict=True):
            assert {
                key: "" if value is None else str(value) for key, value in row.items()
            }.items() <= line.items()


def test_every_experiment_is_there(alone):
    tables = alone.printed["tables"]
    assert (len(tables["interest"]), len(tables["online_runs"])) == (18, 27)
    assert len({row["order"] for row in tables["adaptability"]}) == 6
    assert {row["brain"] for row in tables["race"]} == {
        "lookahead",
        "rehearsal",
        "neural",
        "neural-2004",
        "imitation",
    }
    assert all(0 < row["pressure"] < 1 for name in ("race", "pacing") for row in tables[name])
    assert len(tables["online_pacing"]) == len(tables["online"]) - 1
    assert all(row["default_low"] < row["default"] < row["default_high"] for row in tables["interest"])
    followers = [row for row in tables["interest"] if row["ghosts"] == "followers"]
    assert [row["default_low"] < row["default"] < row["default_high"] for row in followers] == [True] * 3
    arms = {row["arm"]: row for row in tables["online"]}
    assert arms["published"]["best_past_0.7"] == 15
    assert arms["neural-2004"]["start"] == arms["no learning"]["start"]
    assert arms["neural-2004"]["final"] != arms["no learning"]["final"]


def test_two_jobs_an_interruption_and_damaged_parts_change_nothing(alone, tmp_path):
    process = start(tmp_path, "--jobs", "2")
    wait_for_parts(process, tmp_path, 40)
    workers = process.children(recursive=True)
    process.send_signal(signal.SIGINT)
    out, err = process.communicate(timeout=60)
    assert (process.returncode, out) == (130, "")
    assert "resumes" in err
    assert "Traceback" not in err
    assert_all_end(workers)

    cut, edited, *whole = tmp_path.glob("parts/*.json")
    cut.write_bytes(cut.read_bytes()[:50])
    edited.write_text(edited.read_text().replace('"steps": ', '"steps": 1'))
    resumed = finish(start(tmp_path, "--jobs", "2"), tmp_path)
    assert resumed.printed["resumed_parts"] == len(whole)
    assert resumed.files == alone.files


def test_a_local_cluster_stays_on_loopback_and_survives_a_killed_worker(alone, tmp_path):
    process = start(tmp_path, "--cluster", "local", "--jobs", "2")
    wait_for_parts(process, tmp_path, 20)
    family = [process, *process.children(recursive=True)]
    sockets = {member: member.net_connections("inet") for member in family}
    assert {socket.laddr.ip for held in sockets.values() for socket in held} == {"127.0.0.1"}
    workers = [member for member in family[1:] if sockets[member]]
    assert len(workers) == 2
    workers[0].kill()
    assert len(list(tmp_path.glob("parts/*.json"))) < alone.printed["parts"]
    assert finish(process, tmp_path).files == alone.files
    assert_all_end(family[1:])


def test_a_guest_joins_the_race_and_its_name_stays_text(alone, cli, tmp_path):
    shutil.copytree(alone.folder / "parts", tmp_path / "parts")
    guest = tmp_path / "=<b>$\\x$.py"
    guest.write_text(GUEST)
    printed = cli(*PAPER[3:], "--out", tmp_path, "--jobs", 1, "--brain", f"{guest}:Stubborn").json
    assert printed["parts"] - printed["resumed_parts"] == 3
    assert printed["tables"]["race"][-1]["brain"] == f"{guest.name}:Stubborn"
    assert "=&lt;b&gt;" in (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "\n'=<b>" in (tmp_path / "race.csv").read_text()


def test_bad_input_is_refused_before_any_work(cli, tmp_path):
    (tmp_path / "file").touch()
    assert "Cannot write" in cli("bench", "paper", "--out", tmp_path / "file").refusal
    assert "does not learn" in cli("bench", "paper", "--out", tmp_path, "--brain", "followers").refusal
