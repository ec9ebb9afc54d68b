"""A player's files from every release. If one fails to open, mend the reader, not the file."""

import codecs
import csv
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from adaptivepac.storage.formats import upgrades
from adaptivepac.storage.formats.brain_file import BRAIN_FORMAT
from adaptivepac.storage.formats.ratings import RATINGS_FORMAT
from adaptivepac.storage.formats.replays import REPLAY_FORMAT
from adaptivepac.storage.formats.settings import SETTINGS_FORMAT, Settings
from adaptivepac.storage.profiles import Profiles
from adaptivepac.storage.records import SCORES_FORMAT

FIXTURES = Path(__file__).parents[1] / "fixtures"
UPGRADED = [BRAIN_FORMAT, RATINGS_FORMAT, REPLAY_FORMAT, SCORES_FORMAT, SETTINGS_FORMAT]
FORMATS = {format.stamp["format"]: format for format in UPGRADED}
STORED = {path: json.loads(path.read_bytes()) for path in sorted(FIXTURES.glob("*/*/**/*.json"))}
FILES = [path for path, data in STORED.items() if data.get("format") in FORMATS]

# Upgrades every file of a copy of a home, once for each file operation at which it could be killed.
KILLED_AT_EACH_POINT = """
import os, shutil, sys
from adaptivepac.storage.profiles import Profiles
import filelock

def upgrade():
    profile = Profiles().current()
    team = profile.open_team(profile.last_team().name)
    profile.library.save(team.name, team.memory)
    profile.change_settings({"reduced_motion": True})
    profile.ratings.change(lambda ratings: None)
    profile.records._file.change(lambda scores: None)

def count(event, arguments):
    global left
    if event in ("open", "os.rename", "os.remove", "os.mkdir") and str(arguments[0]).startswith(sys.argv[2]):
        left -= 1
        if left < 0:
            os._exit(9)

os.environ["ADAPTIVEPAC_HOME"] = shutil.copytree(sys.argv[1], f"{sys.argv[2]}/whole")
upgrade()
for left in range(1000):
    os.environ["ADAPTIVEPAC_HOME"] = shutil.copytree(sys.argv[1], f"{sys.argv[2]}/{left}")
    if not os.fork():
        sys.addaudithook(count)
        upgrade()
        os._exit(0)
    if not os.wait()[1]:
        break
"""


@pytest.fixture
def first_home(home):
    """As release 0.1.0 left it."""
    shutil.copytree(FIXTURES / "player-files/0.1.0", home, dirs_exist_ok=True)
    (home / "brains").mkdir()
    shutil.copyfile(FIXTURES / "brains/0.1.0/followers.json", home / "brains/followers autosave.json")
    shutil.copyfile(FIXTURES / "brains/0.1.0/random.json", home / "brains/Imported later.json")
    return home


def holds(new, old):
    """Whether every field of `old` is in `new`, with its value."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def assert_all_in_place():
    profiles = Profiles()
    [profile] = profiles.all()
    [standing] = profile.records.read().standings
    settings = profile.read_settings()
    assert (settings.challenge, settings.maze, settings.keys["pause"]) == ("gentle", "subway", 20)
    assert (standing.best_score, standing.rules.id, standing.ghosts) == (3068, "published", None)
    assert len(profile.ratings.read().ratings) == 2
    assert [entry.replay.score for entry in profile.replays.entries()] == [690]
    assert [entry.games for entry in profile.library.entries() if not entry.shipped] == [4, 4]
    assert profile.last_team().name == "followers autosave"
    assert profiles.take_troubles() == []


@pytest.mark.parametrize("format", UPGRADED, ids=lambda format: format.kind)
def test_each_version_of_each_format_has_a_fixture(format):
    found = {STORED[path]["version"] for path in FILES if FORMATS[STORED[path]["format"]] is format}
    assert found == set(range(1, format.version + 1))


@pytest.mark.parametrize("fixture", FILES, ids=lambda path: "/".join(path.relative_to(FIXTURES).parts[1:]))
def test_an_upgrade_loses_no_field_and_keeps_the_old_file(fixture, tmp_path):
    old, path = STORED[fixture], tmp_path / "file.json"
    format = FORMATS[old["format"]]
    as_saved_on_windows = codecs.BOM_UTF8 + fixture.read_bytes().replace(b"\n", b" \r\n")
    path.write_bytes(as_saved_on_windows)
    for _ in range(3):
        format.write(path, format.read(path))
    assert holds(json.loads(path.read_bytes()), old | {"version": format.version})
    copies = [copy.read_bytes() for copy in tmp_path.glob("*.v*")]
    assert copies == [as_saved_on_windows] * (old["version"] < format.version)


@pytest.mark.parametrize("odd", [None, 1, "x", [1], {"games": 1}, {"games": [1]}])
def test_an_upgrade_passes_on_what_it_does_not_understand(odd):
    data = dict.fromkeys(("recent", "game", "standings", "ratings"), odd)
    for upgrade in (*upgrades.BRAIN, *upgrades.REPLAY, *upgrades.SCORES, *upgrades.RATINGS):
        assert holds(upgrade(data), data)


def test_a_home_of_the_first_release_is_the_first_profile_and_looking_changes_nothing(first_home):
    before = {path: path.read_bytes() for path in first_home.rglob("*.*")}
    assert_all_in_place()
    assert {path: path.read_bytes() for path in first_home.rglob("*.*")} == before


def test_an_import_does_not_change_what_such_a_home_continues(first_home, cli):
    assert cli("brains", "import", FIXTURES / "brains/0.1.0/random.json", "--name", "an autosave").status == 0
    assert Profiles().current().last_team().name == "followers autosave"


@pytest.mark.skipif(sys.platform == "win32", reason="needs fork")
def test_an_upgrade_that_is_killed_at_any_point_loses_nothing(first_home, tmp_path, monkeypatch):
    subprocess.run([sys.executable, "-c", KILLED_AT_EACH_POINT, first_home, tmp_path], check=True)
    versions = set()
    for killed in tmp_path.iterdir():
        monkeypatch.setenv("ADAPTIVEPAC_HOME", str(killed))
        assert_all_in_place()
        kept = {path.read_bytes() for path in killed.rglob("*.json*") if path.suffix != ".bak"}
        assert all(path.read_bytes() in kept for path in first_home.rglob("*.json"))
        versions.add(
            (
                SETTINGS_FORMAT.version_of(killed / "settings.json"),
                SCORES_FORMAT.version_of(killed / "scores.json"),
            )
        )
    assert versions == {(1, 1), (2, 1), (2, 2)}


def test_a_new_action_gets_a_free_key_where_its_own_is_taken():
    keys = Settings(keys={"up": 12}).keys
    assert keys["up"] == 12 and len(set(keys.values())) == len(keys) and "dossier" in keys


def test_a_name_stays_text_in_the_exported_ratings(first_home, tmp_path):
    ratings = Profiles().current().ratings.read()
    ratings.ratings[0].maze, ratings.ratings[1].maze = "=1+1", 'a, "é"'
    ratings.export(tmp_path / "ratings.csv")
    with open(tmp_path / "ratings.csv", encoding="utf-8", newline="") as file:
        assert [row["maze"] for row in csv.DictReader(file)] == ["'=1+1", 'a, "é"']
