import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays
from memories import contents, played

from adaptivepac.storage.brain_choice import open_brain
from adaptivepac.storage.formats.brain_file import MAX_BYTES, save_brain
from adaptivepac.storage.formats.stored_array import StoredArray

REMOVED = object()

MARKING_BRAIN = """
from pathlib import Path
from adaptivepac import Brain
Path(__file__).with_name("ran").touch()
class Mine(Brain):
    def move(self, senses, weights):
        return senses.legal[0]
"""


@pytest.fixture(scope="module")
def memory():
    return played(*open_brain("neural"), games=4)


@pytest.fixture
def file(memory, tmp_path):
    save_brain(tmp_path / "team.json", memory, measures={"interest": 0.625})
    return tmp_path / "team.json"


def edit(file, place, value, keep_checksum=False):
    data = parent = json.loads(file.read_text())
    if not keep_checksum:
        data.pop("checksum", None)
    *steps, last = (int(part) if part.isdigit() else part for part in place.split("."))
    for step in steps:
        parent = parent[step]
    if value is REMOVED:
        del parent[last]
    else:
        parent[last] = value
    file.write_text(json.dumps(data))


def refusal(cli, file):
    """The one line with which the file is refused, after checking that nothing was changed or kept."""
    before = file.read_bytes()
    message = cli("brains", "import", file).refusal
    assert cli("brains", "check", file).refusal == message
    assert (file.read_bytes(), list(file.parent.iterdir())) == (before, [file])
    assert cli("brains", "show", "team").refusal
    return message


def test_a_memory_comes_back_bit_for_bit(memory, file):
    assert memory.player_model and len(memory.logs) == 4
    assert contents(open_brain(file)[1]) == contents(memory)


@given(
    st.sampled_from(["?", "i1", "u2", "i8", "u8", "f2", "f4", "f8"]).flatmap(
        lambda dtype: arrays.arrays(
            dtype,
            arrays.array_shapes(min_dims=0, min_side=0),
            elements={"allow_nan": False, "allow_infinity": False},
        )
    )
)
def test_any_array_comes_back_bit_for_bit(array):
    back = StoredArray.model_validate(json.loads(json.dumps(StoredArray.fields_of(array.T)))).array
    assert (back.dtype, back.shape, back.tobytes()) == (array.dtype, array.T.shape, array.T.tobytes())


def test_a_file_says_where_it_came_from(file, cli):
    facts = cli("brains", "show", file, "--json").json
    expected = {
        "name": "team",
        "brain": "neural",
        "maze": "pocket",
        "games": 4,
        "measures": {"interest": 0.625},
    }
    assert {key: facts[key] for key in expected} == expected


def test_reformatting_and_renaming_do_no_harm(memory, file):
    data = json.loads(file.read_text()) | {"name": "Zoë", "brain": "Neural "}
    file.write_bytes(json.dumps(data, indent=4, sort_keys=True).replace("\n", " \r\n").encode("utf-8-sig"))
    assert contents(open_brain(file)[1]) == contents(memory)


def test_an_accent_stored_as_a_character_of_its_own_joins_its_letter(file, cli):
    edit(file, "origin.maze", "cafe\u0301")
    assert cli("brains", "show", file, "--json").json["maze"] == "caf\u00e9"


def test_an_edited_weight_is_refused_until_the_checksum_is_removed(file, cli):
    edit(file, "state.weights.values.0", 0.25, keep_checksum=True)
    assert "no longer matches its checksum" in refusal(cli, file)
    edit(file, "state.weights.values.0", 0.25)
    assert open_brain(file)[1].weights[0, 0] == 0.25


@pytest.mark.parametrize(
    ("place", "value", "cause"),
    [
        ("version", 99, "version 99 is newer"),
        ("recent.games.0.rules.version", 99, "lacks version 99 of the rules 'published'"),
        ("recent.games.0.start", {"eaten": [[1, 1]]}, "only an arcade game"),
        ("brain", "neural(a=print(1))", "plain values"),
        ("version", "1", "must be a whole number from 1 up, not '1'"),
        ("format", "adaptivepac-replay", "not a brain file"),
        ("brain", "os:system", "'os:system', which is not installed"),
        ("brain", "followers", "not a state that followers can use"),
        ("gaems", 1, "gaems: unknown key"),
        ("games", REMOVED, "games: Field required"),
        ("games", -1, "games: Input should be greater than or equal to 0"),
        ("rounds", 10**30, "rounds: Input should be less"),
        ("steps", 1, "do not agree"),
        ("state.weights", REMOVED, "state.weights must be float32"),
        ("state.weights.values.0", float("nan"), "NaN is not a finite number"),
        ("state.weights.values.0", 1e39, "not a finite float32"),
        ("state.weights.values.0", 10**400, "not a finite float32"),
        ("state.weights.values.0", "1", "not of the type float32"),
        ("state.weights.values.0", REMOVED, "195 values do not fill the shape [4, 49]"),
        ("state.weights.dtype", "object", "state.weights.dtype"),
        ("state.weights.shape", [2, 98], "one row for each of 4 ghosts"),
        ("state.weights", {"dtype": "float32", "shape": [4, 1], "values": [0] * 4}, "(4, 1), not (4, 49)"),
        ("portrait.traits.values.0", 1000, "out of range"),
        ("portrait.counters", REMOVED, "wrong shape"),
        ("portrait.counters.values.0", 2**63, "not a finite int64"),
        ("recent.games.0.moves.0", "UX", "recent.games.0.moves.0"),
        ("recent.games.0.moves.0", "U", "differ in length"),
        ("recent.maze.rows.0", "#", "rows differ in length"),
        ("recent.maze.rows.5", "#" * 15, "walled off"),
        ("recent.maze.player", [-1, 500], "not an empty cell"),
    ],
    ids=lambda value: "removed" if value is REMOVED else str(value)[:24],
)
def test_a_hand_edited_file_is_refused_with_the_cause(place, value, cause, file, cli):
    edit(file, place, value)
    assert cause in refusal(cli, file)


@pytest.mark.parametrize("share", [0.001, 0.3, 0.6, 0.999])
def test_a_truncated_file_is_refused(share, file, cli):
    data = file.read_bytes().rstrip()
    file.write_bytes(data[: int(share * len(data))])
    assert "not valid JSON" in refusal(cli, file)


def test_an_oversized_file_is_refused(file, cli):
    file.write_bytes(file.read_bytes().ljust(MAX_BYTES + 1))
    assert "at most 16 MB" in refusal(cli, file)


def test_code_runs_only_when_the_user_names_it(tmp_path, cli, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text(MARKING_BRAIN)
    save_brain("team.json", open_brain("followers")[1])
    edit(tmp_path / "team.json", "brain", "mine.py:Mine")

    assert cli("brains", "import", "team.json", "--name", "mine.py:Mine").status == 0
    for saved in ("team.json", "mine.py:Mine"):
        assert cli("brains", "show", saved, "--json").json["brain"] == "mine.py:Mine"
        assert "--code" in cli("brains", "check", saved).refusal
    assert not (tmp_path / "ran").exists()

    brain, memory = open_brain("team.json", code="mine.py:Mine")
    assert (type(brain).__name__, (tmp_path / "ran").exists()) == ("Mine", True)
    save_brain("again.json", memory)
    assert json.loads((tmp_path / "again.json").read_text())["brain"] == "mine.py:Mine"


def test_a_brain_that_is_not_there_gets_one_line(cli):
    assert "Did you mean 'followers'?" in cli("brains", "show", "folowers").refusal
    assert "Did you mean 'aggressive'?" in cli("brains", "show", "agressive").refusal
    assert "no such brain file" in cli("brains", "show", "gone.json").refusal
    assert "--code goes with a saved brain" in cli("brains", "check", "random", "--code", "a.py:B").refusal
