"""A file that cannot be read now, is broken, or is from a newer release, as the player is told of it."""

import json
import shutil
from dataclasses import replace

import pytest

from adaptivepac.storage.formats.brain_file import BrainFile
from adaptivepac.storage.profiles import Profiles
from adaptivepac.ui.scenes.games.play import PlayScene
from adaptivepac.ui.scenes.menus.title import Title
from adaptivepac.ui.scenes.menus.trouble import TroubleCard
from tools.checks.used_home import OLD_HOME, contents_of_home

pytestmark = pytest.mark.usefixtures("quick_learning")


def truncate(path):
    path.write_bytes(path.read_bytes()[:100])


def make_newer(path):
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"version": 99}))


@pytest.fixture
def team_file():
    """Of the last team played, after 2 games. Its previous copy has 1."""
    profile = Profiles().current()
    team = profile.open_team("neural", name="Night shift")
    for games in (1, 2):
        profile.library.save_team(team, BrainFile.of(replace(team.memory, games=games)))
    profile.note_as_played(team)
    return profile.library.find("Night shift")


@pytest.mark.parametrize(("damage", "told"), [(truncate, "is damaged"), (make_newer, "from a newer release")])
def test_the_last_teams_file_is_named_and_its_previous_copy_offered(sit_down, team_file, damage, told):
    damage(team_file)
    damaged, user = team_file.read_bytes(), sit_down()
    assert user.showing(TroubleCard) and told in user.words and '"Night shift"' in user.words
    user.press("escape", "return")  # Play opens no other team in its place
    assert user.showing(TroubleCard) and team_file.read_bytes() == damaged
    user.choose("Use the earlier copy")
    user.select("Ghosts")
    assert "Night shift" in user.words and "1 game so far" in user.words
    assert damaged in [path.read_bytes() for path in team_file.parent.iterdir()]


def test_a_team_can_be_set_aside_for_a_fresh_one(sit_down, team_file):
    truncate(team_file)
    user = sit_down()
    user.choose("Set it aside")
    assert user.showing(Title) and "Hunters" in user.words and team_file.with_suffix(".json.broken").exists()


def test_a_file_that_cannot_be_read_now_is_left_alone_by_a_hasty_enter(sit_down, team_file, monkeypatch):
    sound, real = team_file.read_bytes(), open

    def failing(path, *more, **options):
        if str(path) == str(team_file):
            raise OSError(5, "Input/output error")
        return real(path, *more, **options)

    with monkeypatch.context() as patch:
        for name in ("builtins.open", "io.open"):
            patch.setattr(name, failing)
        user = sit_down()
        assert "cannot be used now" in user.words and "Use the earlier copy" in user.words
        user.press("return")
    assert team_file.read_bytes() == sound
    user.open("Ghosts")
    assert "2 games" in user.words


def test_restored_settings_take_effect_at_once(sit_down, home):
    for volume in (30, 40):
        Profiles().current().change_settings({"volume": volume})
    truncate(home / "settings.json")
    user = sit_down()
    assert user.app.settings.volume == 70 and "your settings" in user.words
    user.choose("Use the earlier copy")
    assert user.app.settings.volume == 30


def test_a_damaged_database_is_told_and_its_earlier_copy_offered(sit_down, team_file, home):
    truncate(home / "profiles.sqlite")
    user = sit_down()
    assert "It holds your profiles" in user.words and not user.layout_faults()
    user.choose("Use the earlier copy")
    user.select("Ghosts")
    assert "Night shift" in user.words and "2 games so far" in user.words


def test_many_broken_files_need_not_be_answered_one_by_one(sit_down, home):
    (home / "replays").mkdir()
    for number in range(5):
        (home / "replays" / f"{number}.json").write_text("{")
    user = sit_down()
    user.choose("Leave it, and the 4 others")
    user.wait(0.2)
    assert user.showing(Title)


def test_a_game_is_not_stopped_by_a_card(sit_down, team_file, home):
    user = sit_down()
    user.app.settings.seen_help, user.app.settings.maze = True, "pocket"
    user.open("Ghosts", "New team", "Followers", "Play Classic")
    truncate(home / "profiles.sqlite")
    user.press("left")
    user.until(lambda: "your profiles" in user.words)
    assert user.showing(PlayScene)
    user.app.home()
    user.app.frame()
    assert user.showing(TroubleCard)


def test_a_profile_goes_out_and_comes_back_through_the_window(sit_down, home, tmp_path):
    shutil.copytree(OLD_HOME, home, dirs_exist_ok=True)
    user = sit_down()
    user.app.last_folder = tmp_path
    user.open("Player", "Export your profile")
    user.press("return", "return")
    user.choose("Import a profile", "Zoë")
    *_, original, imported = contents_of_home()
    assert imported == original | {"name": "Zoë 猫 (2)"} and user.app.profile.name == "Zoë 猫 (2)"
