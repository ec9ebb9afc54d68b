"""A file that cannot be read now, a broken one and one from a newer release are three things."""

import errno
import os
import shutil
import sys
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from threading import Timer

import pytest
from damage import FAULTS, FILES, Damage, where_it_is_kept

from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.rules import PUBLISHED
from adaptivepac.storage.atomic import write_atomically
from adaptivepac.storage.brain_choice import open_brain
from adaptivepac.storage.formats.brain_file import check_saveable, save_brain
from adaptivepac.storage.profiles import Profiles
from adaptivepac.storage.records import Category
from adaptivepac.support import reading
from adaptivepac.support.errors import AdaptivePacError, BadInputError
from tools.checks.fuzz_readers import READERS, fuzz
from tools.checks.used_home import USED_HOME, use_home

GAME = Category.of(PUBLISHED, "neural", 100), load_maze("pocket"), "gentle"


@pytest.fixture
def damage(monkeypatch):
    return Damage(monkeypatch)


@pytest.mark.parametrize("how", FAULTS)
@pytest.mark.parametrize("file", FILES, ids=Path.as_posix)
def test_a_damaged_file_is_named_and_never_written_over(file, how, home, damage):
    shutil.copytree(USED_HOME, home, dirs_exist_ok=True)
    path = home / file
    data = damage(path, how)
    assert {(trouble.path, trouble.fault) for trouble in use_home()} == {(path, FAULTS[how])}
    assert where_it_is_kept(path, how).read_bytes() == data


def test_a_sound_home_has_no_troubles(home):
    shutil.copytree(USED_HOME, home, dirs_exist_ok=True)
    assert use_home() == use_home() == []


def test_a_passing_read_error_loses_neither_the_old_best_nor_the_new_game(home, damage):
    records = Profiles().current().records
    records.book_game(*GAME, 5000, cleared=True)
    damage(home / "scores.json", "unreadable")
    with pytest.raises(AdaptivePacError, match=r"cannot be read now.*Input/output error"):
        records.book_game(*GAME, 20, cleared=False)
    damage.unreadable.clear()
    records.book_game(*GAME, 30, cleared=False)
    standing = Profiles().current().records.standing(*GAME)
    assert (standing.best_score, standing.games) == (5000, 3)


@dataclass
class History:
    games: list[int]


def test_notes_that_were_begun_without_the_file_do_not_replace_it(home, damage):
    profile = Profiles().current()
    profile.write_notes("meter", History([1, 2, 3]))
    damage(home / "meter.json", "unreadable")
    assert profile.read_notes("meter", History) is None
    damage.unreadable.clear()
    with pytest.raises(AdaptivePacError, match="stays as it is"):
        profile.write_notes("meter", History([4]))
    assert profile.read_notes("meter", History).games == [1, 2, 3]
    profile.write_notes("meter", History([1, 2, 3, 4]))


@pytest.mark.parametrize("how", ["halved", "newer"])
def test_continue_names_its_damaged_team_and_offers_the_previous_copy(how, home, damage):
    profiles = Profiles()
    profile = profiles.current()
    for name in ("Older", "Ours"):
        team = profile.open_team("neural", name=name)
        profile.save_team(team, team.memory)
    profile.save_team(team, team.memory)
    data = damage(home / "brains/Ours.json", how)

    assert (profile.last_team().name, profile.last_team().fault) == ("Ours", FAULTS[how])
    [trouble] = profiles.take_troubles()
    assert 'ghosts "Ours"' in trouble.message and trouble.can_restore
    trouble.restore()
    assert (profile.last_team().name, profile.last_team().fault) == ("Ours", None)
    assert (home / f"brains/Ours.json.{FAULTS[how]}-1").read_bytes() == data


def test_the_previous_copy_of_a_broken_file_outlasts_later_saves(home, damage):
    profiles = Profiles()
    records = profiles.current().records
    for score in (5000, 10):
        records.book_game(*GAME, score, cleared=True)
    damage(home / "scores.json", "garbled")
    for _ in range(3):
        records.book_game(*GAME, 20, cleared=False)
    assert b"5000" in (home / "scores.json.broken-1.bak").read_bytes()
    profiles.take_troubles()[0].restore()
    assert records.standing(*GAME).best_score == 5000


def test_a_damaged_previous_copy_is_not_offered(home):
    for name in ("scores.json", "scores.json.bak"):
        (home / name).write_bytes(b"{")
    profiles = Profiles()
    profiles.current().records.read()
    assert not profiles.take_troubles()[0].can_restore


def test_a_folder_that_cannot_be_listed_is_named_and_its_saves_are_safe(home, monkeypatch):
    profiles, listdir = Profiles(), os.listdir
    library, memory = profiles.current().library, open_brain("followers")[1]
    library.save("Ours", memory)

    def failing(folder):
        if folder == library.folder:
            raise OSError(errno.EIO, "Input/output error")
        return listdir(folder)

    monkeypatch.setattr(os, "listdir", failing)
    with pytest.raises(AdaptivePacError, match="cannot be listed now"):
        library.snapshot("Ours", memory)
    assert [(one.path, one.fault) for one in profiles.take_troubles()] == [(library.folder, "unreadable")]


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
    left, replace = iter(range(denials)), Path.replace

    def denied_at_first(path, target):
        if next(left, None) is not None:
            raise PermissionError(errno.EACCES, "Access denied")
        return replace(path, target)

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
