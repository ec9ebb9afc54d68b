"""The title, players, teams, records and replays, as a person works them."""

import csv
import shutil
from importlib.metadata import EntryPoint
from pathlib import Path

import pygame
import pytest
from memories import contents
from playing import finish_game, play_until

from adaptivepac.brains import registry
from adaptivepac.learning.memory import new_memory
from adaptivepac.storage import library
from adaptivepac.ui import teams
from adaptivepac.ui.scenes.base import Confirm, Message, Prompt
from adaptivepac.ui.scenes.games.play import PlayScene
from adaptivepac.ui.scenes.games.replay import ReplayScene
from adaptivepac.ui.scenes.games.result import RunOver
from adaptivepac.ui.scenes.menus.files import FilePicker
from adaptivepac.ui.scenes.menus.help import Help
from adaptivepac.ui.scenes.menus.replay_list import ReplaysPage
from adaptivepac.ui.scenes.menus.saves import GhostsPage
from adaptivepac.ui.scenes.menus.title import Title
from tools.window.hands import Hands

pytestmark = pytest.mark.usefixtures("quick_learning")

FIRST_RELEASE = Path(__file__).parents[1] / "fixtures" / "player-files" / "0.1.0"
FAULTY = """
from adaptivepac import Brain

class Fickle(Brain):
    def move(self, *_):
        return 1 / 0
"""


def own_teams(user):
    return [entry.name for entry in user.app.library.entries() if not entry.shipped]


def add_team(user, name, brain="neural"):
    return user.app.library.save(name, new_memory(registry.load_brain(brain)))


def classic_against_followers(user):
    user.open("Ghosts", "New team", "Followers", "Play Classic")
    return user.top(PlayScene)


def test_enter_starts_a_run_and_later_takes_it_up(sit_down):
    user = sit_down()
    assert len(user.top(Title).items()) == 8 and "No rank yet" in user.words
    user.press("return")
    scene = user.top(PlayScene)
    assert scene.live.session.brain.name == "lookahead"
    Hands().play_until(user.app, lambda: scene.live.run.status.steps > 5)
    user = sit_down()
    assert f"level 1, with {scene.live.run.status.score} points" in user.words
    user.choose("New run")
    user.top(Confirm)
    user.choose("Cancel", "Resume your run")
    assert user.top(PlayScene).live.run.status.steps == scene.live.run.status.steps


def test_the_card_explains_classic_once(sit_down):
    for explained in (True, False):
        user = sit_down()
        user.open("Classic", "Start")
        assert user.showing(Help) == explained
        user.press("return")


def test_the_three_learners_are_one_key_apart_and_each_goes_on_with_its_latest_team(user):
    add_team(user, "Night shift")
    user.select("Ghosts")
    seen = []
    for _ in range(4):
        user.press("right")
        seen.append(user.top(Title).menu.selected.value)
    assert seen == ["Night shift", "Copycats", "Hunters", "Night shift"]
    user.choose("Play")
    assert user.top(PlayScene).recorder.team_name == "Night shift"


def test_the_title_says_why_other_ghosts_give_no_rank(user):
    assert "Play a run to earn one" in user.words
    user.dial("Ghosts", "Evolvers")
    assert "Only the Hunters" in user.words


def test_every_team_that_comes_with_the_game_has_a_plain_name(user):
    assert set(teams.KINDS) == {*registry.BUILT_IN, *(entry.name for entry in user.app.library.entries())}


def test_the_last_team_played_goes_on_whatever_was_saved_since(user, sit_down):
    user.open("Classic")
    user.dial("Challenge", "merciless")
    user.choose("Start")
    live = user.top(PlayScene).live
    assert live.session.conditions.challenge == "merciless"
    play_until(user, lambda: live.reports)
    user.app.home()
    add_team(user, "Newer", "lookahead")
    user = sit_down()
    user.open("Classic", "Start")
    assert (
        contents(user.top(PlayScene).live.session.memory)["state"] == contents(live.session.memory)["state"]
    )
    assert sorted(own_teams(user)) == ["Hunters", "Newer"]


def test_a_snapshot_stays_as_it_is_when_it_is_played(user):
    add_team(user, "Team")
    user.open("Ghosts", "Team", "Take a snapshot")
    user.type("Frozen")
    before = user.app.library.existing("Frozen").read_bytes()
    user.press("escape")
    user.choose("Frozen", "Play against them", "Play Classic")
    finish_game(user)
    assert user.app.library.existing("Frozen").read_bytes() == before and len(own_teams(user)) == 3


def test_two_players_share_nothing_but_the_computers_settings(user, sit_down):
    user.app.profile.set("rank", 9.2)
    user.app.settings.challenge, user.app.settings.volume = "fierce", 20
    add_team(user, "First's team")
    user.choose("Add a player")
    user.type("Анна")
    assert user.top(Title).menu.selected.label == "Play" and "No rank yet Анна" in user.words
    assert (user.app.settings.challenge, user.app.settings.volume, own_teams(user)) == ("balanced", 20, [])
    user = sit_down()
    assert user.app.profile.name == "Анна"
    user.select("Player")
    user.press("right")
    assert "Rank 9 of 20 Player 1" in user.words
    assert (user.app.settings.challenge, own_teams(user)) == ("fierce", ["First's team"])


def test_a_player_is_renamed_and_deleted(user):
    user.choose("Add a player")
    user.type("Ann")
    user.choose("Player", "Change your name")
    user.type("player 1")
    assert user.showing(Prompt) and "already a profile" in user.words
    user.press("escape")
    user.choose("Change your name")
    user.type("Bo")
    user.choose("Delete", "Cancel")
    assert [profile.name for profile in user.app.profiles.all()] == ["Player 1", "Bo"]
    user.choose("Delete", "Delete")
    assert [profile.name for profile in user.app.profiles.all()] == [user.app.profile.name] == ["Player 1"]


def test_a_team_is_renamed_exported_deleted_and_imported(user, tmp_path):
    user.app.last_folder = tmp_path
    (tmp_path / "Out").mkdir()
    user.open("Be a ghost", "Copy other ghosts", "Rename")
    user.type("=1+1 ../x")
    user.choose("Export", "Out", "Save here")
    user.type("team")
    user.choose("Export", "team.json")
    user.press("return")
    assert "exists already" in user.words
    user.press("escape", "escape")
    user.choose("Delete", "Cancel")
    assert own_teams(user) == ["=1+1 ../x"]
    user.choose("Delete", "Delete")
    assert own_teams(user) == []
    user.app.home()
    user.open("Ghosts", "Import", "team.json")
    assert user.showing(GhostsPage) and own_teams(user) == ["=1+1 ../x"]
    user.choose("Import", "Type")
    user.type(f'"{tmp_path / "Out" / "team.json"}"')
    user.post(pygame.DROPFILE, file=str(tmp_path / "Out" / "team.json"))
    assert len(own_teams(user)) == 3


def test_the_picker_walks_folders_jumps_to_a_letter_and_survives_a_vanished_folder(user, tmp_path):
    for name in ("b.JSON", "a.json", "notes.txt", ".hidden.json"):
        (tmp_path / name).write_text("{}")
    (tmp_path / "Gone").mkdir()
    user.app.last_folder = tmp_path
    user.open("Ghosts", "Import")
    picker = user.top(FilePicker)
    assert [item.label for item in picker.items()][3:] == ["a.json", "b.JSON", "Gone"]
    user.choose("a.json")
    assert user.showing(Message)
    user.press("return")
    (tmp_path / "Gone").rmdir()
    user.press("g")
    user.press("return")
    assert "This folder cannot be read" in user.words
    user.press("backspace")
    assert picker.folder == tmp_path


def test_the_title_reads_one_save_however_many_there_are(user, monkeypatch):
    first = user.app.library.existing(add_team(user, "Team"))
    user.app.profile.note_as_played(user.app.profile.open_team("Team"))
    for number in range(5):
        add_team(user, f"Team {number}")
    read, real = [], library.read_brain_file
    monkeypatch.setattr(library, "read_brain_file", lambda path: read.append(path) or real(path))
    for _ in range(3):
        user.open("More")
        user.press("escape")
    assert set(read) <= {first}


def test_a_game_shows_in_the_records_and_replays_and_its_rating_is_exported(user, tmp_path):
    user.open("Settings")
    user.dial("Ask for ratings", "On")
    user.app.home()
    game_view = classic_against_followers(user).game_view
    finish_game(user)
    user.press("2", "5")
    user.app.home()
    user.open("Records", "Classic: pocket, balanced")
    assert user.showing(ReplayScene)
    user.press("escape")
    user.choose("Export", "Save here")
    user.type(str(tmp_path))
    (row,) = csv.DictReader((tmp_path / "adaptivepac-ratings.csv").read_text(encoding="utf-8").splitlines())
    assert (row["rating"], row["brain"], row["steps"]) == ("5", "followers", str(game_view.frame.step))
    user.app.home()
    user.open("Replays")
    (entry,), (item,) = user.top(ReplaysPage).entries, user.top(ReplaysPage).items()
    assert (item.label, item.value) == ("Classic: pocket", f"{entry.replay.score:,}, {entry.replay.outcome}")
    for kept in (True, False):
        user.press("tab")
        assert [entry.kept for entry in user.app.profile.replays.entries()] == [kept]


def test_the_files_of_the_first_release_are_in_place(home, sit_down):
    shutil.copytree(FIRST_RELEASE, home, dirs_exist_ok=True)
    user = sit_down()
    user.open("Classic")
    assert "gentle" in user.words and "subway" in user.words
    user.app.home()
    user.open("Records")
    assert "3,068" in user.words and "2 ratings" in user.words
    user.app.home()
    user.open("Replays")
    assert "690, caught" in user.words
    user.press("return", "up", "up", "up")
    user.until(lambda: user.top(ReplayScene).game_view.frame.step == 77)
    assert user.top(ReplayScene).game_view.over


def test_a_run_of_the_second_release_is_finished_under_its_rules_and_its_records_stay(home, sit_down):
    shutil.copytree(FIRST_RELEASE.with_name("0.2.0"), home, dirs_exist_ok=True)
    user = sit_down()
    user.app.switch_to(next(one for one in user.app.profiles.all() if one.suspended_run()))
    user.app.home()
    left = user.app.profile.suspended_run().replay
    user.choose("Resume your run")
    run = user.top(PlayScene).live.run
    assert (run.spec.rules.version, run.status.score) == (1, left.score)
    user.press("left")
    user.idle_until(lambda: user.showing(RunOver))
    user.choose("Back to the menu")
    user.open("Records", "Top ten, old rules")
    best = max(
        (record for top in user.app.profile.records.read().runs for record in top.records),
        key=lambda record: record.score,
    )
    assert f"{best.score:,}" in user.words
    user.press("return")
    replay = user.top(ReplayScene)
    while not replay.paused:
        replay.advance(1)
    assert replay.pilot.moment.status.score == best.score


def test_a_plug_in_is_in_the_menu_and_is_named_when_it_fails(user, tmp_path, monkeypatch):
    (tmp_path / "fickle_ghosts.py").write_text(FAULTY)
    monkeypatch.syspath_prepend(tmp_path)
    fickle = EntryPoint("fickle", "fickle_ghosts:Fickle", registry.GROUP)
    installed = registry._entry_points() | {"fickle": fickle}
    monkeypatch.setattr(registry, "_entry_points", lambda: installed)
    user.open("Ghosts", "New team")
    user.select("fickle")
    assert "plug-in fickle" in user.words
    user.choose("fickle", "Play Classic")
    user.until(lambda: user.showing(Message), lambda: user.press("left"))
    user.app.frame()
    assert "The brain fickle" in user.words and "ZeroDivisionError" in user.words
    user.press("return")
    assert user.showing(Title)


@pytest.mark.parametrize("still", [False, True])
def test_reduced_motion_stills_the_title(user, still):
    user.app.settings.reduced_motion = still
    user.wait(0.2)
    before = pygame.image.tobytes(user.app.canvas.screen, "RGB")
    user.wait(0.5)
    assert (pygame.image.tobytes(user.app.canvas.screen, "RGB") == before) == still
