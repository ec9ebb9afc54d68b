"""A file that cannot be read now, a broken one and one from a newer release are three things."""

import errno
import shutil
import sqlite3
import sys
from contextlib import closing, nullcontext
from dataclasses import replace
from itertools import cycle
from pathlib import Path
from threading import Timer

import pytest
from damage import FAULTS, FILES, Damage

from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.rules import PUBLISHED
from adaptivepac.storage.atomic import write_atomically
from adaptivepac.storage.brain_choice import open_brain
from adaptivepac.storage.formats.brain_file import BrainFile, check_saveable, save_brain
from adaptivepac.storage.formats.scores import Category
from adaptivepac.storage.profiles import Profiles
from adaptivepac.support import reading
from adaptivepac.support.errors import AdaptivePacError, BadInputError
from tools.checks.fuzz_readers import READERS, fuzz
from tools.checks.used_home import OLD_HOME, contents_of_home, use_home

GAME = Category.of(PUBLISHED, "neural", 100), load_maze("pocket"), "gentle"


@pytest.fixture
def damage(monkeypatch):
    return Damage(monkeypatch)


@pytest.mark.parametrize(("file", "how"), list(zip(FILES * 2, cycle(FAULTS))), ids=str)
def test_a_damaged_file_of_an_earlier_release_is_named_and_stays(file, how, home, damage):
    shutil.copytree(OLD_HOME, home, dirs_exist_ok=True)
    path = home / file
    data = damage(path, how)
    assert {(trouble.path, trouble.fault) for trouble in use_home()} == {(path, FAULTS[how])}
    is_rewritten = path == home / "settings.json" and FAULTS[how] == "broken"
    assert (home / "settings.json.broken-1" if is_rewritten else path).read_bytes() == data


def test_a_sound_home_has_no_troubles(home):
    shutil.copytree(OLD_HOME, home, dirs_exist_ok=True)
    assert use_home() == use_home() == []


def test_an_old_file_that_could_not_be_read_is_taken_in_on_a_later_day(home, damage):
    shutil.copytree(OLD_HOME, home, dirs_exist_ok=True)
    damage(home / "profiles/2/scores.json", "unreadable")
    assert Profiles().current().records.read().runs == []
    damage.unreadable.clear()
    for _ in range(2):
        assert [len(top.records) for top in Profiles().current().records.read().runs] == [1]


def test_the_previous_copy_of_a_damaged_old_file_stands_in_for_it(home, damage):
    shutil.copytree(OLD_HOME, home, dirs_exist_ok=True)
    shutil.copyfile(home / "profiles/2/run.json", home / "profiles/2/run.json.bak")
    damage(home / "profiles/2/run.json", "halved")
    profiles = Profiles()
    assert profiles.current().suspended_run().replay.score == 13320
    assert "Its previous copy is used" in profiles.take_troubles()[0].message


@pytest.mark.parametrize("how", ["emptied", "halved", "garbled", "a byte of a record", "deleted"])
def test_a_damaged_database_is_told_and_its_copy_has_everything(how, home, damage, cli):
    shutil.copytree(OLD_HOME, home, dirs_exist_ok=True)
    Profiles().current().records.book_game(*GAME, 5000, cleared=True)
    before, path = contents_of_home(), home / "profiles.sqlite"
    if how == "deleted":
        path.unlink()
    elif how == "a byte of a record":
        data, value = bytearray(path.read_bytes()), Profiles().current().rows.select("standings")[0]["value"]
        data[data.index(value) + 20] ^= 1
        path.write_bytes(data)
    else:
        damage(path, how)
    damaged = path.read_bytes() if path.exists() else None

    assert "is damaged" in cli("profiles", "list").refusal and "earlier copy" in cli("brains", "list").refusal
    profiles = Profiles()
    [trouble] = profiles.take_troubles()
    with pytest.raises(AdaptivePacError, match="is damaged"):
        profiles.current().records.book_game(*GAME, 20, cleared=True)
    trouble.restore()
    assert contents_of_home() == before and len(profiles.all()) == 2
    assert damaged is None or (home / "profiles.sqlite.broken-1").read_bytes() == damaged


def test_with_no_sound_copy_a_fresh_start_deletes_nothing(home):
    Profiles().current().library.snapshot("Ours", open_brain("followers")[1])
    team = Profiles().current().library.find("Ours")
    for path in home.glob("*.sqlite"):
        path.write_bytes(b"garbage" * 100)
    profiles = Profiles()
    [trouble] = profiles.take_troubles()
    assert trouble.restore is None
    trouble.set_aside()
    profiles.current().records.book_game(*GAME, 20, cleared=True)
    assert team.exists() and len(list(home.glob("*.broken-1"))) == 2


def test_a_newer_database_is_left_as_it_is(home, cli):
    Profiles().add("Ann")
    with closing(sqlite3.connect(home / "profiles.sqlite")) as connection:
        connection.execute("PRAGMA user_version = 99")
    data = (home / "profiles.sqlite").read_bytes()
    assert "newer release" in cli("profiles", "list").refusal
    with pytest.raises(AdaptivePacError, match="newer release"):
        Profiles().add("Bob")
    assert (home / "profiles.sqlite").read_bytes() == data


@pytest.mark.parametrize("how", ["halved", "newer"])
def test_the_last_team_is_named_if_damaged_and_its_earlier_copy_offered(how, damage):
    profiles = Profiles()
    profile = profiles.current()
    team = profile.open_team("neural", name="Ours")
    for games in (1, 2):
        profile.library.save_team(team, BrainFile.of(replace(team.memory, games=games)))
    profile.note_as_played(team)
    data = damage(path := profile.library.find("Ours"), how)

    assert (profile.last_team().name, profile.last_team().fault) == ("Ours", FAULTS[how])
    [trouble] = profiles.take_troubles()
    assert 'ghosts "Ours"' in trouble.message
    trouble.restore()
    assert (profile.last_team().name, profile.last_team().games) == ("Ours", 1)
    assert path.with_suffix(f".json.{FAULTS[how]}").read_bytes() == data


@pytest.mark.parametrize(
    "held", [b"#P.G#", b'{"format": "adaptivepac-brain", "version": 99}', b'{"format": "ad']
)
def test_a_brain_is_never_saved_over_another_kind_of_file(held, tmp_path, cli):
    path, memory = tmp_path / "m.txt", open_brain("followers")[1]
    path.write_bytes(held)
    for attempt in (check_saveable, save_brain):
        with pytest.raises(BadInputError, match="Will not write over"):
            attempt(path, memory)
    assert "Will not write over" in cli("brains", "export", "followers", path).refusal
    assert path.read_bytes() == held


@pytest.mark.parametrize(("denials", "saved"), [(3, b"new"), (10**9, b"old")])
def test_a_save_waits_a_while_for_a_file_that_is_held_open(denials, saved, tmp_path, monkeypatch):
    left, rename = iter(range(denials)), Path.replace

    def denied_at_first(path, target):
        if next(left, None) is not None:
            raise PermissionError(errno.EACCES, "Access denied")
        return rename(path, target)

    write_atomically(tmp_path / "a", "old")
    monkeypatch.setattr(Path, "replace", denied_at_first)
    monkeypatch.setattr(reading, "_PATIENCE_SECONDS", 60 if saved == b"new" else 0.05)
    with nullcontext() if saved == b"new" else pytest.raises(BadInputError, match="Access denied"):
        write_atomically(tmp_path / "a", "new")
    assert (tmp_path / "a").read_bytes() == saved


def test_a_save_succeeds_while_another_program_has_the_file_for_a_moment(tmp_path):
    """Only Windows minds."""
    write_atomically(tmp_path / "a", "old")
    with (tmp_path / "a").open() as held:
        closing = Timer(0.3 if sys.platform == "win32" else 0, held.close)
        closing.start()
        write_atomically(tmp_path / "a", "new")
        closing.join()
    assert (tmp_path / "a").read_bytes() == b"new"


@pytest.mark.parametrize("reader", READERS)
def test_a_little_fuzzing_finds_no_traceback(reader, tmp_path):
    assert "refused" in (outcomes := set(fuzz(reader, 12, 0, tmp_path)))
    assert outcomes <= {"accepted", "refused"}
