from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np
import pytest
from numpy.typing import NDArray

from adaptivepac.measures.meter import MeterRecord
from adaptivepac.storage import library as library_module
from adaptivepac.storage.brain_choice import open_brain
from adaptivepac.storage.database import pack
from adaptivepac.storage.formats.brain_file import BrainFile, save_brain
from adaptivepac.storage.profiles import Profiles
from adaptivepac.support.errors import AdaptivePacError, BadInputError

NAMES = ["Zoë 猫", "مريم", "../..", "NUL", "🎃" * 48, "Player 1 of 2"]

PLUG_IN = """
from pathlib import Path
from adaptivepac import Brain
class Mine(Brain):
    def __init__(self, way="up", rival=None):
        self.way = way
    def move(self, senses, weights):
        return senses.legal[0]
    def learn(self, state, lesson):
        return state
"""


@pytest.fixture
def profile():
    return Profiles().current()


def play(profile, choice, **options):
    """Opens a team, and saves it one game older."""
    team = profile.open_team(choice, **options)
    if team.brain.learns:
        profile.library.save_team(team, BrainFile.of(replace(team.memory, games=team.memory.games + 1)))
    profile.note_as_played(team)
    return team


def own(profile):
    return {entry.name: entry.games for entry in profile.library.entries() if not entry.shipped}


def test_a_lone_player_has_a_profile_without_making_one(home):
    [profile] = Profiles().all()
    assert (profile.name, profile.is_named, profile.rank, profile.last_team()) == (
        "Player 1",
        False,
        None,
        None,
    )
    assert not list(home.iterdir())


def test_two_profiles_share_the_computers_settings_and_nothing_else():
    profiles = Profiles()
    first, second = profiles.current(), profiles.add("Ann")
    play(first, "neural", name="Ours")
    first.set("rank", 7.5)
    first.change_settings({"challenge": "merciless", "volume": 10})
    second.change_settings({"challenge": "gentle", "hints_seen": ["prize"], "muted": True})
    profiles.choose(second)

    first, second = Profiles().all()
    assert Profiles().current().name == "Ann"
    assert (own(first), first.rank, first.last_team().name) == ({"Ours": 1}, 7.5, "Ours")
    assert (own(second), second.rank, second.last_team()) == ({}, None, None)
    settings = [profile.read_settings() for profile in (first, second)]
    assert [(one.challenge, one.hints_seen, one.volume, one.muted) for one in settings] == [
        ("merciless", [], 10, True),
        ("gentle", ["prize"], 10, True),
    ]


def test_any_name_will_do_but_not_twice(home):
    profiles = Profiles()
    for name in NAMES:
        profiles.add(name)
    assert [profile.name for profile in Profiles().all()] == ["Player 1", *NAMES]
    assert all(str(path.relative_to(home)).isascii() for path in home.rglob("*"))
    for bad, cause in (
        ("ZOE\u0308 猫", "already"),
        ("player 1", "already"),
        (" ", "1 to 48"),
        ("x" * 49, "1 to 48"),
    ):
        with pytest.raises(BadInputError, match=cause):
            profiles.add(bad)
    profiles.rename(profiles.find("nul"), "Nul")
    assert profiles.named("NUL").name == "Nul"


def test_a_first_launch_by_name_leaves_no_empty_profile_behind():
    Profiles().named("Ann").change_settings({"volume": 0})
    assert [profile.name for profile in Profiles().all()] == ["Ann"]


@pytest.mark.parametrize("leaving", [0, 1])
def test_deleting_a_profile_leaves_the_other_whole(leaving):
    profiles = Profiles()
    both = [profiles.current(), profiles.add("Ann")]
    for profile in both:
        play(profile, "neural", name=profile.name)
        profile.change_settings({"volume": 5})
    profiles.choose(both[leaving])
    profiles.delete(both.pop(leaving))
    assert profiles.all() == both == [profiles.current()]
    assert (own(both[0]), both[0].read_settings().volume) == ({both[0].name: 1}, 5)
    with pytest.raises(BadInputError, match="only profile"):
        profiles.delete(both[0])


def test_the_brains_commands_take_a_profile(cli):
    profiles = Profiles()
    play(profiles.add("Ann"), "neural", name="Hers")
    assert "Hers" not in cli("brains", "list").out and "Hers" in cli("brains", "list", "--profile", "ann").out
    assert "Choose from: Player 1, Ann." in cli("brains", "list", "--profile", "Bob").refusal
    profiles.choose(profiles.find("Ann"))
    assert cli("brains", "show", "Hers", "--json").json["games"] == 1


def test_continue_is_the_team_last_played_whatever_came_since(profile, cli, tmp_path):
    team = play(profile, "neural")
    profile.library.snapshot("Then", team.memory)
    profile.library.export(team.name, tmp_path / "out.json")
    profile.library.import_file(tmp_path / "out.json")
    profile.open_team("imitation")  # left before it was ever saved
    assert profile.last_team().name == "neural ghosts"
    cli("brains", "rename", "neural ghosts", "Night shift")
    assert profile.last_team().name == "Night shift"
    play(profile, "Followers")
    assert profile.last_team().name == "followers"


def test_what_refers_to_a_team_follows_its_name_and_ends_with_it(profile):
    key = profile.team_key(play(profile, "neural", name="Ours"))
    profile.write_notes("meter", MeterRecord(), key)
    profile.library.rename("Ours", "Theirs")
    assert (profile.library.key_of("Theirs"), profile.last_team().name) == (key, "Theirs")
    profile.library.delete("Theirs")
    profile.library.snapshot("Theirs", open_brain("followers")[1])
    assert (profile.last_team(), profile.rows.select("notes")) == (None, [])


def test_a_deleted_profiles_window_leaves_nothing_to_a_newcomer():
    paused, other = Profiles().named("Ann"), Profiles()
    other.add("Bob")
    other.delete(other.find("Ann"))
    newcomer = other.add("Ann")
    with pytest.raises(AdaptivePacError, match="has been deleted"):
        play(paused, "neural")
    assert own(newcomer) == {}


def test_a_named_team_goes_on_under_its_name_and_a_snapshot_stays(profile):
    play(profile, "neural", name="Ours")
    profile.library.snapshot_of("Ours", "Monday")
    play(Profiles().current(), "ours")
    play(profile, "Monday")
    assert own(profile) == {"Ours": 2, "Monday": 1, "Monday ghosts": 2}
    assert [entry.name for entry in profile.library.entries() if entry.snapshot] == ["Monday"]
    assert play(profile, "hybrid").name == "hybrid ghosts"


def test_a_save_keeps_its_brains_arguments_and_continue_never_runs_code(profile, tmp_path):
    (tmp_path / "mine.py").write_text(PLUG_IN, encoding="utf-8")
    code = f"{tmp_path}/mine.py:Mine"
    team = play(profile, f"{code}(way='Left  a/b')")
    assert (team.name, profile.last_team()) == ("Mine ghosts", None)
    assert profile.library.entry(team.name).brain == "mine.py:Mine(way='Left  a/b')"
    assert profile.open_team(team.name, code=code).brain.way == "Left  a/b"
    assert profile.open_team(team.name, code=f"{code}(way='down')").brain.way == "down"

    profile.set("team", code)
    assert profile.last_team() is None


@pytest.mark.parametrize("code", [None, "mine.py:Mine"])
def test_an_argument_in_a_save_cannot_name_code(code, tmp_path):
    memory = replace(open_brain("followers")[1], brain="followers(rival=['theirs.py:Brain'])")
    save_brain(tmp_path / "a.json", memory)
    with pytest.raises(BadInputError, match="--code"):
        open_brain(tmp_path / "a.json", code=code)


def test_however_many_saves_there_are_each_is_read_once(profile, monkeypatch):
    team = play(profile, "neural", name="Ours")
    plain, reads = BrainFile.of(open_brain("followers")[1]), []
    with profile.changing():
        for number in range(30):
            profile.library.add(plain, str(number))
    read = library_module.read_brain_file
    monkeypatch.setattr(library_module, "read_brain_file", lambda path: reads.append(path) or read(path))
    assert (profile.last_team().name, len(reads)) == (team.name, 1)
    assert profile.library.entries() == profile.library.entries()
    assert len(reads) == len(set(reads)) > 30


class Pair(NamedTuple):
    count: int
    word: str | None


@dataclass(frozen=True)
class Inner:
    share: float

    def __post_init__(self):
        if self.share > 1:
            raise ValueError("a share is at most 1")


@dataclass(frozen=True)
class Notes:
    arrays: dict[str, NDArray[Any]]
    pairs: tuple[Pair, ...]
    inner: Inner | None = None
    later: list[Inner] = field(default_factory=list)


def test_notes_come_back_as_they_were_and_are_checked():
    profiles = Profiles()
    profile = profiles.current()
    assert profile.read_notes("meter", Notes) is None
    notes = Notes({"a": np.eye(2, dtype="f4")}, (Pair(np.int64(3), None),), Inner(0.25), [Inner(0.5)])
    profile.write_notes("meter", notes)
    back = profile.read_notes("meter", Notes)
    np.testing.assert_array_equal(back.arrays["a"], notes.arrays["a"], strict=True)
    assert replace(back, arrays={}) == replace(notes, arrays={}) and back.pairs[0].count == 3

    stored = profile.rows.note("meter") | {"inner": {"share": 2}}
    profile.rows.put("notes", kind="meter", team="", value=pack(stored))
    assert profile.read_notes("meter", Notes) is None
    assert [trouble.cause for trouble in profiles.take_troubles()] == ["inner: a share is at most 1."]
