"""The homes of every release open whole. If one does not, mend the reader, not the files."""

import json
import shutil
from dataclasses import replace

import pytest
from faults import at_each_write, can_inject

from adaptivepac.play.player_history import PlayerHistory
from adaptivepac.play.recorder import Recorder
from adaptivepac.play.run.spec import RunSpec
from adaptivepac.storage.profiles import Profiles
from tools.checks.used_home import FIXTURES, OLD_HOME, contents_of_home


def copy_home(release, home):
    shutil.copytree(FIXTURES / "player-files" / release, home, dirs_exist_ok=True)
    if release == "0.1.0":
        (home / "brains").mkdir()
        shutil.copyfile(FIXTURES / "brains/0.1.0/neural.json", home / "brains/neural autosave.json")
        shutil.copyfile(FIXTURES / "brains/0.1.0/random.json", home / "brains/Imported later.json")
    return {path: path.read_bytes() for path in home.rglob("*.json")}


def stored(name):
    return json.loads((OLD_HOME / "profiles/2" / name).read_bytes())


def test_the_first_releases_home_is_the_first_profile(home):
    copy_home("0.1.0", home)
    [profile] = contents_of_home()
    [standing], settings = profile["standings"], profile["settings"]
    assert (settings.challenge, settings.maze, settings.keys["pause"]) == ("gentle", "subway", 20)
    assert (standing["best_score"], standing["rules"]["id"], standing["ghosts"]) == (3068, "published", None)
    assert (len(profile["ratings"].ratings), profile["replays"]) == (2, [(690, False, False)])
    assert (set(profile["teams"]), profile["last team"]) == (
        {"neural autosave", "Imported later"},
        "neural autosave",
    )
    assert profile["model"] == json.loads((home / "brains/neural autosave.json").read_bytes())["portrait"]


def test_the_second_releases_home_opens_whole_and_its_run_goes_on(home, cli):
    copy_home("0.2.0", home)
    first, second = contents_of_home()
    assert (first["name"], set(first["teams"])) == ("Player 1", {"Night shift", "After one game"})
    assert (first["last team"], len(first["ratings"].ratings), first["settings"].speed) == (
        "Night shift",
        1,
        120,
    )
    assert [record for _, _, record in first["replays"] + second["replays"]] == [True, True]
    assert (second["model"], second["settings"].hints_seen) == (stored("model.json")["arrays"], ["prize"])
    assert cli("profiles", "list", "--json").json["profiles"][1] | {"settings": ""} == {
        "name": "Zoë 猫",
        "rank": stored("profile.json")["rank"],
        "teams": 1,
        "replays": 1,
        "top_scores": [stored("scores.json")["runs"][0]["records"][0]["score"]],
        "suspended_score": 13320,
        "settings": "",
    }
    profile = Profiles().current()
    run = profile.suspended_run()
    recorder = Recorder(profile, replace(RunSpec.of(run.replay, run.team), repeatable=True), resumed=run)
    recorder.close()
    assert (recorder.team_name, recorder.live.run.status.score) == ("Watchers", 13320)
    assert len(recorder.live.session.meter.history) == len(
        stored("meter.json")["teams"]["Watchers"]["history"]
    )
    assert [list(game) for game in PlayerHistory(profile).guess_history()] == stored("dossier.json")["games"]


def test_the_third_releases_home_and_export_open_whole_and_the_run_goes_on(home):
    copy_home("0.3.0", home)
    first, second = contents_of_home()
    assert (set(first["teams"]), len(first["ratings"].ratings)) == ({"Night shift", "After one game"}, 1)
    assert second["model"] and second["runs"] == [score for score, _, _ in second["replays"]]
    profile = Profiles().import_file(FIXTURES / "exports/0.3.0.json")
    assert contents_of_home()[2] == second | {"name": "Zoë 猫 (2)"}
    run = profile.suspended_run()
    recorder = Recorder(profile, replace(RunSpec.of(run.replay, run.team), repeatable=True), resumed=run)
    recorder.close()
    assert (recorder.team_name, recorder.live.run.status.score) == second["suspended"][:2]


@pytest.mark.skipif(not can_inject(), reason="needs Linux, and SQLite's interface for tests")
@pytest.mark.parametrize(
    ("release", "fault", "stride"), [("0.1.0", "kill", 1), ("0.2.0", "kill", 7), ("0.2.0", "full", 11)]
)
def test_an_upgrade_that_is_cut_short_at_any_write_loses_nothing(
    release, fault, stride, home, tmp_path, monkeypatch
):
    """Cutting the larger home at every one of its writes, with a stride of 1, takes a minute."""
    old = copy_home(release, home)
    with monkeypatch.context() as patch:
        patch.setenv("ADAPTIVEPAC_HOME", str(shutil.copytree(home, tmp_path / "whole")))
        whole = contents_of_home()
    for _ in at_each_write(lambda: not Profiles().take_troubles(), fault, home, stride):
        assert contents_of_home() == whole
        assert {path: path.read_bytes() for path in old} == old


def test_deleting_a_profile_takes_its_own_files_and_no_others(home):
    copy_home("0.2.0", home)
    (home / "brains.backup").mkdir()
    others = ["ratings.csv", "model.py", "brains.backup/a.json", "brains/notes.txt", "run.json.mine"]
    for name in [*others, "scores.json.bak"]:
        (home / name).write_text("the user's")
    profiles = Profiles()
    before = contents_of_home()
    profiles.delete(profiles.all()[0])
    left = {path.relative_to(home).as_posix() for path in home.rglob("*.*") if path.is_file()}
    assert {name for name in left if not name.startswith(("profiles", "files/", "settings", "."))} == set(
        others
    )
    assert contents_of_home() == before[1:]
    assert not any(b"Night shift" in (home / name).read_bytes() for name in left)


def test_a_profiles_folder_from_another_computer_is_taken_in(home):
    Profiles().named("Ann")
    shutil.copytree(OLD_HOME / "profiles/2", home / "profiles/7")
    assert [(one["name"], len(one["runs"])) for one in contents_of_home()] == [("Ann", 0), ("Zoë 猫", 1)]


def test_an_export_moves_a_whole_profile_and_an_import_replaces_nobody(home, cli, tmp_path, monkeypatch):
    copy_home("0.2.0", home)
    before = contents_of_home()
    monkeypatch.setenv("ADAPTIVEPAC_HOME", str(home))
    for one in before:
        assert cli("profiles", "export", one["name"].upper(), f"{tmp_path}/out/").status == 0
    monkeypatch.setenv("ADAPTIVEPAC_HOME", str(tmp_path / "new"))
    Profiles().current().change_settings({"reduced_motion": True})
    files = sorted((tmp_path / "out").iterdir())
    names = [cli("profiles", "import", file, "--json").json["name"] for file in [*files, files[1]]]
    assert names == ["Player 1", "Zoë 猫", "Zoë 猫 (2)"]
    assert contents_of_home() == [*before, before[1] | {"name": "Zoë 猫 (2)"}]


def test_a_bad_export_is_refused_whole_and_no_other_file_is_written_over(home, cli, tmp_path):
    copy_home("0.2.0", home)
    before, file = contents_of_home(), tmp_path / "a.json"
    file.write_text("my notes")
    assert "Will not write over" in cli("profiles", "export", "Zoë 猫", file).refusal
    assert "Choose from" in cli("profiles", "export", "nobody", tmp_path / "b.json").refusal
    file.unlink()
    cli("profiles", "export", "Zoë 猫", file)
    exported = json.loads(file.read_bytes())
    exported["run"]["speed"] = "fast"
    file.write_text(json.dumps(exported))
    assert "the suspended run: speed" in cli("profiles", "import", file).refusal
    assert contents_of_home() == before
