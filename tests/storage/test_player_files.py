"""A player's files from every release. If one fails to open, mend the reader, not the file."""

import codecs
import csv
import json
from pathlib import Path

import pytest

from adaptivepac.storage.formats import upgrades
from adaptivepac.storage.formats.brain_file import BRAIN_FORMAT
from adaptivepac.storage.formats.ratings import RATINGS_FORMAT
from adaptivepac.storage.formats.replays import REPLAY_FORMAT
from adaptivepac.storage.formats.scores import SCORES_FORMAT
from adaptivepac.storage.formats.settings import SETTINGS_FORMAT, Settings

FIXTURES = Path(__file__).parents[1] / "fixtures"
UPGRADED = [BRAIN_FORMAT, RATINGS_FORMAT, REPLAY_FORMAT, SCORES_FORMAT, SETTINGS_FORMAT]
FORMATS = {format.stamp["format"]: format for format in UPGRADED}
STORED = {path: json.loads(path.read_bytes()) for path in sorted(FIXTURES.glob("*/*/**/*.json"))}
FILES = [path for path, data in STORED.items() if data.get("format") in FORMATS]


def holds(new, old):
    """Whether every field of `old` is in `new`, with its value."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.mark.parametrize("format", UPGRADED, ids=lambda format: format.kind)
def test_each_version_of_each_format_has_a_fixture(format):
    found = {STORED[path]["version"] for path in FILES if FORMATS[STORED[path]["format"]] is format}
    assert found == set(range(1, format.version + 1))


@pytest.mark.parametrize("fixture", FILES, ids=lambda path: "/".join(path.relative_to(FIXTURES).parts[1:]))
def test_an_upgrade_loses_no_field(fixture, tmp_path):
    old, path = STORED[fixture], tmp_path / "file.json"
    format = FORMATS[old["format"]]
    as_saved_on_windows = codecs.BOM_UTF8 + fixture.read_bytes().replace(b"\n", b" \r\n")
    path.write_bytes(as_saved_on_windows)
    for _ in range(3):
        format.write(path, format.read(path))
    assert holds(json.loads(path.read_bytes()), old | {"version": format.version})


@pytest.mark.parametrize("odd", [None, 1, "x", [1], {"games": 1}, {"games": [1]}])
def test_an_upgrade_passes_on_what_it_does_not_understand(odd):
    data = dict.fromkeys(("recent", "game", "standings", "ratings"), odd)
    for upgrade in (*upgrades.BRAIN, *upgrades.REPLAY, *upgrades.SCORES, *upgrades.RATINGS):
        assert holds(upgrade(data), data)


def test_a_new_action_gets_a_free_key_where_its_own_is_taken():
    keys = Settings(keys={"up": 12}).keys
    assert keys["up"] == 12 and len(set(keys.values())) == len(keys) and "dossier" in keys


def test_a_name_stays_text_in_the_exported_ratings(tmp_path):
    ratings = RATINGS_FORMAT.read(FIXTURES / "player-files/0.1.0/ratings.json")
    ratings.ratings[0].maze, ratings.ratings[1].maze = "=1+1", 'a, "é"'
    ratings.export(tmp_path / "ratings.csv")
    with open(tmp_path / "ratings.csv", encoding="utf-8", newline="") as file:
        assert [row["maze"] for row in csv.DictReader(file)] == ["'=1+1", 'a, "é"']
