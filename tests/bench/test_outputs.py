"""What the benchmarks write: recorded games, and never over anybody's file."""

import pandas as pd
import pytest

import adaptivepac
from adaptivepac.bench.out_folder import OutFolder
from adaptivepac.storage.formats.replays import read_replay
from adaptivepac.support.errors import BadInputError

COMPARE = "bench compare --brain followers --runs 1 --eval-games 3"


@pytest.mark.parametrize(
    ("command", "name"),
    [
        (f"{COMPARE} --out .", "report.html"),
        (f"{COMPARE} --out .", "rows.csv"),
        ("bench paper --quick --out .", "report.html"),
        ("bench learn --out notes.json", "notes.json"),
        ("train --player cb --out notes.json", "notes.json"),
        ("bench score --record .", "game-00000.json"),
    ],
)
def test_no_command_replaces_a_file_that_it_did_not_write(cli, tmp_path, monkeypatch, command, name):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_text("{}")
    assert cli(*command.split()).refusal
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {name: "{}"}


def test_a_folder_replaces_and_removes_its_own_files_until_somebody_edits_one(tmp_path):
    OutFolder(tmp_path, "test").write({"a.csv": "1", "b.csv": "1", "c.csv": "1"})
    (tmp_path / "c.csv").write_text("mine")
    OutFolder(tmp_path, "test").write({"a.csv": "2"})
    assert {path.name: path.read_text() for path in tmp_path.glob("*.csv")} == {"a.csv": "2", "c.csv": "mine"}
    with pytest.raises(BadInputError, match=r"c\.csv"):
        OutFolder(tmp_path, "test", "c.csv")


def test_saving_a_brain_again_leaves_no_second_file(tmp_path):
    for seed in range(2):
        adaptivepac.learn("neural-2004", games=0, eval_games=1, seed=seed, out=tmp_path / "team.json")
    assert [path.name for path in tmp_path.iterdir()] == ["team.json"]


@pytest.mark.parametrize("rules", ["published", "arcade"])
def test_the_recorded_games_are_those_behind_the_figures(tmp_path, rules):
    terms = {"player": "casual", "games": 3, "maze": "pocket", "rules": rules, "rule": {"ghosts": 3}}
    scored = adaptivepac.score("lookahead", record=tmp_path, **terms)
    assert scored.rows == adaptivepac.score("lookahead", **terms).rows
    replays = [adaptivepac.read_replay(path) for path in sorted(tmp_path.glob("*.json"))]
    assert [len(replay.rows) for replay in replays] == [row.steps for row in scored.rows]
    assert {(replay.about.brain, replay.about.seed) for replay in replays} == {("lookahead", 0)}


def test_learning_records_the_games_played_and_those_measured(tmp_path):
    run = adaptivepac.learn("neural-2004", games=2, eval_games=3, record=tmp_path)
    steps = {
        stage: [read_replay(path).steps for path in tmp_path.glob(f"run-*{stage}-game-*.json")]
        for stage in ("after-0", "played", "after-2")
    }
    assert [len(games) for games in steps.values()] == [3, 2, 3]
    means = [run.curve[0].mean_steps, run.during.mean_steps, run.curve[1].mean_steps]
    assert [sum(games) / len(games) for games in steps.values()] == pytest.approx(means)


def test_exported_tables_say_which_brain_and_seed_each_game_came_from(cli, tmp_path):
    terms = {"runs": 2, "eval_games": 1, "seed": 7}
    found = adaptivepac.compare(["followers", "random"], record=tmp_path / "games", **terms)
    exported = cli("replays", "export", tmp_path / "tables", "--from", tmp_path / "games", "--json").json
    table = pd.read_csv(exported["tables"][0]["table"], dtype={"seed": str})
    steps = table.groupby(["brain", "seed"]).size().to_dict()
    assert steps == {(point.brain, str(point.seed)): point.mean_steps for point in found.curves}
