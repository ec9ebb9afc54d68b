"""Play tables: reading them however they were saved, exporting them, and playing their model."""

import re
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import pandas as pd
import pytest
from helpers import REFERENCE, arena, new_run, team
from hypothesis import given
from hypothesis import strategies as st

from adaptivepac.bench.predict import figures, guesses_at
from adaptivepac.measures.trace import UNKNOWN, trace_of
from adaptivepac.play.stand_in import open_player, player_label
from adaptivepac.players.model.layout import HORIZON, LAG
from adaptivepac.sim import tables
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.rules import ARCADE
from adaptivepac.storage.formats import table_rows
from adaptivepac.storage.formats.play_table import read_play_table, rows_of, split_to_fit, write_play_table
from adaptivepac.storage.formats.replays import REPLAY_FORMAT, Replay
from adaptivepac.storage.profiles import Profiles
from adaptivepac.support.errors import BadInputError

MANUAL = (Path(__file__).parents[2] / "docs" / "player-model.md").read_text(encoding="utf-8")
CLEAN = re.search(r"```csv\n(.*?)```", MANUAL, re.DOTALL)[1]


def table(folder, text, encoding="utf-8"):
    (folder / "table.csv").write_bytes(text.encode(encoding))
    return read_play_table(folder / "table.csv")


def replay_of(log, player=None):
    return Replay.of(
        log, played=datetime.now(UTC), brain="followers", player=player, challenge="balanced", score=0
    )


def games(player, count):
    return [arena(player).record(team("followers"), 4, number) for number in range(count)]


def test_the_manuals_table(tmp_path):
    read = table(tmp_path, CLEAN)
    assert [trace.steps for trace in read.traces] == [5, 1] and not read.notices
    assert [read.rows[3][name] for name in ("x", "move", "g1x", "g4x")] == [6, "down", 6, None]
    assert read.traces[0].pellets.sum() - read.traces[1].pellets.sum() == 4


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN.replace(",", ";"), "utf-8-sig"),
        (CLEAN.replace(",", "\t").replace("\n", "\r\n"), "utf-16"),
        (CLEAN.upper().replace("REFERENCE", "reference").replace("\n", "\r"), "utf-8"),
        ("My games, größte,,\n,,,\n" + CLEAN.replace("\n", "\n,,,\n\n"), "utf-8"),
        ("Partie de Zoé,,\n" + CLEAN, "cp1252"),
        ("sep=;\n" + CLEAN.replace(",", " ; "), "utf-8"),
        (re.sub(r"(?<=,)(\d+)", r"\1.0", CLEAN), "utf-8"),
        (re.sub(r"(?<=,)(\d+)", r"\1E+00", CLEAN), "utf-8"),
        (re.sub(r"[^,\n]+", r'"\g<0>"', CLEAN).replace("\n", ",note\n").replace('"0"', "FALSE"), "utf-8"),
    ],
)
def test_a_table_as_a_spreadsheet_saves_it_reads_like_a_clean_one(tmp_path, text, encoding):
    assert table(tmp_path, text, encoding).rows == table(tmp_path, CLEAN).rows


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (CLEAN, "", "not a play table"),
        (CLEAN, CLEAN.splitlines()[0], "1 to 200,000 rows, not 0"),
        (",move,", ",way,", "line 1: the header lacks move"),
        ("g4edible", "g4edible,x", "x stands twice"),
        ("down", "north", "line 5: move is 'north'"),
        ("0,8,20", "0,8.5,20", "line 3: x is '8.5', not a whole number"),
        ("0,8,20", "2,8,20", "refill is '2', not 0 or 1"),
        ("0,8,20", "0,8,0,20", "line 3: 19 cells under 18 headings"),
        ("2,reference", "0,reference", "line 7: life falls from 1 to 0"),
        ("2,reference", "2,lost.lay", "line 7: .*lost.lay: no such maze file"),
        ("2,reference", "2,../maze.txt", "beside the table"),
        (",20,", ",200,", "most of its moves are impossible"),
        ("down", '"down', "not a CSV file"),
    ],
)
def test_a_bad_table_is_refused_with_the_cause(tmp_path, old, new, cause):
    with pytest.raises(BadInputError, match=cause):
        table(tmp_path, CLEAN.replace(old, new))


def test_a_table_past_the_limit_is_refused(tmp_path):
    with pytest.raises(BadInputError, match="at most 200,000 rows"):
        table(tmp_path, CLEAN + "1\n" * 2 * table_rows.MAX_ROWS)


def test_an_impossible_move_is_passed_over_and_counted(tmp_path):
    read = table(tmp_path, CLEAN.replace("9,20,left", "9,20,up"))
    assert read.traces[0].rows["move"][0] == UNKNOWN
    assert [one.fitted.step for one in guesses_at(read.traces)] == [3, 0]
    assert "impossible are passed over (1); the first is in line 2" in read.notices[0]


@pytest.mark.parametrize("shift", [-1, 1])
def test_moves_that_are_a_row_early_or_late_are_refused(tmp_path, shift):
    write_play_table(tmp_path / "whole.csv", games("casual", 1))
    rows = pd.read_csv(tmp_path / "whole.csv")
    with pytest.raises(BadInputError, match="must lead to the next row's cell"):
        table(tmp_path, rows.assign(move=rows.move.shift(shift)).to_csv(index=False))


def test_the_tables_of_a_maze_are_built_once_however_many_mazes_take_turns(tmp_path, monkeypatch):
    built, fill = [], tables._fill_tables
    monkeypatch.setattr(tables, "_fill_tables", lambda empty: (built.append(empty), fill(empty)))
    names = [f"generated-{9000 + life % 5}" for life in range(20)]
    lives = ["{},{},1,{},{},".format(life, name, *load_maze(name).player) for life, name in enumerate(names)]
    list(guesses_at(table(tmp_path, "\n".join([CLEAN.splitlines()[0], *lives])).traces))
    assert len(built) == 5


@given(
    st.lists(
        st.tuples(st.integers(0, len(CLEAN) - 1), st.sampled_from([*',;"\n\0-9x', "", "99999"])), max_size=4
    )
)
def test_a_damaged_table_is_read_or_refused(tmp_path_factory, edits):
    letters = list(CLEAN)
    for at, replacement in edits:
        letters[at] = replacement
    try:
        read = table(tmp_path_factory.mktemp("table"), "".join(letters))
    except BadInputError as error:
        assert "table.csv" in str(error)
    else:
        assert figures(list(guesses_at(read.traces)))["decisions"] <= len(read.rows)


def test_exported_replays_can_be_predicted_and_no_export_is_overwritten(cli, tmp_path):
    assert "no replays yet" in cli("replays", "export", tmp_path).refusal
    logs, shelf = games("casual", 3), Profiles().current().replays
    for log, player in zip(logs, (None, None, "../=cb"), strict=True):
        shelf.add(replay_of(log, player))
    for names in (["player.csv", "demo-cb.csv"], ["player-2.csv", "demo-cb-2.csv"]):
        paths = [one["table"] for one in cli("replays", "export", tmp_path / "out", "--json").json["tables"]]
        assert paths == [str(tmp_path / "out" / name) for name in names]
    assert read_play_table(paths[0]).rows == rows_of(logs[:2])
    result = cli("bench", "predict", *paths, "--json").json
    assert result["decisions"] == sum(one["decisions"] for one in result["tables"]) > 50
    assert result["log_loss"] < result["prior_log_loss"] and result["accuracy"] > result["prior_accuracy"]


def test_games_on_more_mazes_than_a_table_may_name_are_split(monkeypatch):
    monkeypatch.setattr("adaptivepac.storage.formats.play_table.MAX_MAZES", 2)
    (log,) = games("cb", 1)
    logs = [replace(log, maze=load_maze(f"generated-{seed // 2}")) for seed in range(6)]
    assert [len(part) for part in split_to_fit(logs)] == [4, 2]


def test_a_recording_plays_as_the_model_fitted_to_it(tmp_path):
    logs = games("skilled", 4)
    write_play_table(tmp_path / "ann.csv", logs)
    REPLAY_FORMAT.write(tmp_path / "one.json", replay_of(max(logs, key=lambda log: log.steps)))
    assert open_player(str(tmp_path / "ann.csv"), REFERENCE).weights[0, [LAG, HORIZON]].tolist() == [1, 16]
    assert open_player(tmp_path / "one.json", REFERENCE).weights[0, HORIZON] >= 12
    assert player_label(str(tmp_path / "ann.csv")) == "model of ann"
    table(tmp_path, re.sub("left|right|down", "", CLEAN))
    with pytest.raises(BadInputError, match="nobody plays in it"):
        open_player(str(tmp_path / "table.csv"), REFERENCE)


def test_recorded_people_are_predicted_better_than_by_the_prior_alone(cli, shared):
    result = cli(
        "bench", "predict", *(shared / "people" / f"person-{n}.csv" for n in (2, 3, 5)), "--json"
    ).json
    assert [one["decisions"] for one in result["tables"]] == [50, 41, 117]
    assert result["log_loss"] < min(result["prior_log_loss"], 0.5)


def test_a_table_of_a_run_has_the_pellets_of_each_wave(tmp_path):
    run = new_run("near-optimal", "casual", ARCADE.changed({"lives": 2}), [load_maze("pocket")], seed=2)
    list(run.playing())
    logs = [log for log in run.log.games if not log.rules.magnet]
    write_play_table(tmp_path / "run.csv", logs)
    read = read_play_table(tmp_path / "run.csv").traces
    assert any(log.start.eaten for log in logs) and len(read) > len(logs)
    pellets = [
        [trace.pellets_at(step).tolist() for trace in traces for step in range(trace.steps)]
        for traces in (read, map(trace_of, logs))
    ]
    assert pellets[0] == pellets[1]
