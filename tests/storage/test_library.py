import io
import os
import subprocess
import sys
from dataclasses import replace

import pytest

from adaptivepac.storage.brain_choice import open_brain
from adaptivepac.storage.formats.brain_file import BrainFile
from adaptivepac.storage.profiles import Profiles

AWKWARD_NAMES = [
    "../x", "=1+1", "..", "/tmp/x", "a\\b:c*?", "[bold]x[/red]", "NUL", "-rf", "50%2F", "Zoë 猫", "🎃" * 48,
    "👨\u200d🎨", "روح\u200cها",
]  # fmt: skip

# Both windows go on from one save, and then save after every game.
ONE_WINDOW = """
import sys
from dataclasses import replace
from adaptivepac.storage.formats.brain_file import BrainFile
from adaptivepac.storage.profiles import Profiles
profile = Profiles().current()
team = profile.open_team("ours")
print(flush=True)
sys.stdin.readline()
for games in range(1, 16):
    profile.library.save_team(team, BrainFile.of(replace(team.memory, games=games, rounds=int(sys.argv[1]))))
"""


@pytest.fixture(scope="module")
def memory():
    return open_brain("followers")[1]


def own(library):
    return {entry.name: entry.games for entry in library.entries() if not entry.shipped}


def save(name, memory):
    return current().save(name, memory)


def current():
    return Profiles().current().library


def test_saving_again_replaces_ones_own_save_but_nobody_elses(memory):
    def saved(team, games):
        return current().save_team(team, BrainFile.of(replace(memory, games=games)))

    first, second = (Profiles().current().open_team("neural", name=name) for name in ("ours", "OURS"))
    assert [saved(first, 0), saved(first, 1), saved(second, 2)] == ["ours", "ours", "OURS (2)"]
    assert [saved(Profiles().current().open_team("ours"), 3), saved(first, 4)] == ["ours", "ours (3)"]
    assert own(current()) == {"ours": 3, "OURS (2)": 2, "ours (3)": 4}


def test_a_save_never_hides_a_shipped_or_installed_brain(memory):
    assert [save(name, memory) for name in ("aggressive", "Neural")] == ["aggressive (2)", "Neural (2)"]


def test_two_windows_at_once_lose_nothing(memory):
    save("ours", memory)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    windows = [subprocess.Popen([sys.executable, "-c", ONE_WINDOW, number], **pipes) for number in "12"]
    for window in windows:
        window.stdout.readline()
    for window in windows:
        window.stdin.close()
    assert [window.wait(60) for window in windows] == [0, 0]
    files = [current().read(name) for name in own(current())]
    assert sorted((file.rounds, file.games) for file in files) == [(1, 15), (2, 15)]


def test_with_no_home_folder_shipped_brains_open_and_saving_names_the_cure(cli, tmp_path, monkeypatch):
    def homeless(*_, **__):
        raise RuntimeError

    monkeypatch.delenv("ADAPTIVEPAC_HOME")
    monkeypatch.setattr("platformdirs.user_data_path", homeless)
    assert cli("brains", "export", "hybrid", tmp_path).status == 0
    assert "no home folder to save in" in cli("brains", "import", tmp_path / "hybrid.json").refusal


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_a_name_stays_text(name, memory, cli, tmp_path):
    library = current()
    save("plain", memory)
    assert cli("brains", "rename", "--", "plain", name).status == 0
    assert cli("brains", "export", "--", name, tmp_path / "out.json").status == 0
    assert cli("brains", "delete", "--yes", "--", name).status == 0
    assert cli("brains", "import", tmp_path / "out.json", "--json").json["name"] == name
    assert own(library) == {name: 0}
    assert f"name    {name}\n" in cli("brains", "show", "--", name).out
    assert cli("brains", "export", "--", name, f"{tmp_path}/out/").status == 0
    [path] = (tmp_path / "out").iterdir()
    assert not set(path.stem) & set('/\\:*?"<>|.=') and path.stem != "NUL"


def test_a_name_survives_a_locale_that_lacks_its_letters(cli, tmp_path):
    file = tmp_path / "out.json"
    cli("brains", "export", "hybrid", file)
    file.write_text(file.read_text().replace('"hybrid"', '"Zoë 猫"'), encoding="utf-8")
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    subprocess.run(
        [sys.executable, "-m", "adaptivepac", "brains", "import", file], env=ascii_only, check=True
    )
    assert own(current()) == {"Zoë 猫": 0}


def test_a_name_in_a_file_cannot_steer_the_terminal(cli, tmp_path):
    file = tmp_path / "out.json"
    cli("brains", "export", "followers", file)
    file.write_text(
        file.read_text().replace('"name": "followers"', '"name": "a\\u001b[2J\\nb' + "c" * 99 + '"')
    )
    assert cli("brains", "import", file, "--json").json["name"] == "a?[2J b" + "c" * 41


def test_exporting_to_a_folder_writes_a_file_inside_it(memory, cli, tmp_path):
    save("../x", memory)
    for folder in (f"{tmp_path}/new/", tmp_path):
        assert cli("brains", "export", "../x", folder).status == 0
    assert sorted(tmp_path.rglob("*.json")) == [
        tmp_path / "%2E%2E%2Fx.json",
        tmp_path / "new/%2E%2E%2Fx.json",
    ]


def test_renaming_refuses_a_taken_or_impossible_name(memory, cli):
    library = current()
    save("one", memory)
    save("two", memory)
    for taken in ("TWO", "neural", "aggressive"):
        assert "already a brain named" in cli("brains", "rename", "one", taken).refusal
    for impossible in (" ", "x" * 49, "a\x1bb"):
        assert "1 to 48 printable" in cli("brains", "rename", "one", impossible).refusal
    assert set(own(library)) == {"one", "two"}


def test_renaming_may_change_the_letter_case_alone(memory, cli):
    library = current()
    save("one", memory)
    assert cli("brains", "rename", "one", "One", "--json").json == {"name": "One"}
    assert set(own(library)) == {"One"}


def test_deleting_asks_first(memory, cli, home, monkeypatch):
    library = current()
    save("ours", memory)
    monkeypatch.setattr(sys, "stdin", io.StringIO(""))
    assert "--yes" in cli("brains", "delete", "ours").refusal
    monkeypatch.setattr(sys, "stdin", io.StringIO("n\ny\n"))
    assert not cli("brains", "delete", "ours", "--json").json["deleted"]
    assert own(library) == {"ours": 0}
    assert cli("brains", "delete", "ours", "--json").json["deleted"]
    assert not list(home.rglob("*.json"))


def test_what_is_shipped_cannot_be_deleted(cli):
    for name in ("aggressive", "neural"):
        assert "part of the installation" in cli("brains", "delete", name, "--yes").refusal
    assert "Did you mean 'aggressive'?" in cli("brains", "delete", "agressive").refusal


def test_everything_shipped_is_listed_and_opens(cli):
    listed = cli("brains", "list", "--json").json
    assert [one["problem"] for one in listed["brains"] + listed["saved"] if one["problem"]] == []
    assert {"blocking", "aggressive", "hybrid"} <= {one["name"] for one in listed["saved"]}
    for saved in listed["saved"]:
        assert open_brain(saved["name"])[0].name == saved["brain"]


def test_listing_needs_no_numba(memory):
    save("ours", memory)
    script = "import sys; from adaptivepac.storage.profiles import Profiles; one = Profiles().current();"
    script += "one.last_team(), one.replays.entries(), one.records.read(), one.suspended_run();"
    script += "print(one.library.entries()[0].name, 'numba' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["ours", "False"]
