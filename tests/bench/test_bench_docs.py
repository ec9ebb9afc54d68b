"""The commands on the benchmarking page run, and print the keys that it lists."""

import re
import shlex
from pathlib import Path

import pytest

PAGE = (Path(__file__).parents[2] / "docs" / "benchmarking.md").read_text(encoding="utf-8")
SMALLER = {
    "bench score": "",
    "bench learn": "--games 0 --eval-games 50",
    "bench compare": "--games 1 --runs 1 --eval-games 2 --step-limit 40",
    "train": "--generations 1",
    "bench speed": "--brain random --seconds 0.005",
}


def documented_keys(command):
    def names(text):
        return set(re.findall(r"`([a-z_]+)`", text))

    shared, *rows = PAGE.partition("\n## JSON\n")[2].partition("\n## ")[0].split("\n| ")
    measures, _, conditions = shared.partition('"The conditions"')
    row = next(row for row in rows if row.startswith(f"`{command}`")).partition(" | ")[2]
    return names(row + measures * ("measures" in row) + conditions * ("conditions" in row))


def printed_keys(result):
    lists = [value for value in result.values() if isinstance(value, list) and value]
    lists = [rows for rows in lists if isinstance(rows[0], dict)]
    return set(result).union(*(printed_keys(rows[0]) for rows in lists))


@pytest.mark.parametrize("command", SMALLER)
def test_the_example_runs_and_prints_the_documented_keys(command, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (example,) = re.findall(f"^adaptivepac ({command}.*)", PAGE, re.MULTILINE)
    for option in re.findall(r"--[\w-]+", SMALLER[command]):
        example = re.sub(f" {option} \\S+", "", example)
    result = cli(*shlex.split(f"{example} {SMALLER[command]} --json")).json
    assert printed_keys(result) == documented_keys(command)
