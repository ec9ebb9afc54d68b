import io
import os
import subprocess
import sys
from dataclasses import replace

import pytest

from adaptivepac.storage.brain_choice import open_brain
from adaptivepac.storage.library import Library
from adaptivepac.support.errors import BadInputError

AWKWARD_NAMES = [
    "../x", "=1+1", "..", "/tmp/x", "a\\b:c*?", "[bold]x[/red]", "NUL", "-rf", "50%2F", "Zoë 猫", "🎃" * 48,
    "👨\u200d🎨", "روح\u200cها",
]  # fmt: skip

# Both copies continue from one save, and then save after every game.
ONE_COPY = """
import sys
from dataclasses import replace
from adaptivepac.storage.library import Library
library, name = Library(), "ours"
_, memory = library.open(name)
print(flush=True)
sys.stdin.readline()
for games in range(1, 31):
    name = library.save(name, replace(memory, games=games, rounds=int(sys.argv[1])))
"""

# The limit on file size makes the system itself refuse the write part-way, as a full disk does.
NO_ROOM = """
import resource, sys
from adaptivepac.support.errors import AdaptivePacError
from adaptivepac.storage.library import Library
library = Library()
_, memory = library.open("ours")
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
try:
    library.save("ours", memory)
except AdaptivePacError as error:
    sys.exit(str(error))
"""


@pytest.fixture(scope="module")
def memory():
    return open_brain("followers")[1]


def own(library):
    return {entry.name: entry.games for entry in library.entries() if not entry.shipped}


def test_saving_again_replaces_ones_own_save_but_nobody_elses(memory):
    first, second = Library(), Library()
    assert first.save("ours", memory) == first.save("ours", replace(memory, games=1)) == "ours"
    assert second.save("OURS", replace(memory, games=2)) == "OURS (2)"
    second.open("ours")
    assert second.save("ours", replace(memory, games=3)) == "ours"
    assert first.save("ours", replace(memory, games=4)) == "ours (3)"
    assert own(first) == {"ours": 3, "OURS (2)": 2, "ours (3)": 4}


def test_a_save_never_hides_a_shipped_or_installed_brain(memory):
    library = Library()
    library.open("aggressive")
    assert [library.save(name, memory) for name in ("aggressive", "Neural")] == [
        "aggressive (2)",
        "Neural (2)",
    ]


def test_two_copies_at_once_lose_nothing(memory):
    Library().save("ours", memory)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    copies = [subprocess.Popen([sys.executable, "-c", ONE_COPY, number], **pipes) for number in "12"]
    for copy in copies:
        copy.stdout.readline()
    for copy in copies:
        copy.stdin.close()
    assert [copy.wait(60) for copy in copies] == [0, 0]
    memories = [Library().open(name)[1] for name in own(Library())]
    assert sorted((kept.rounds, kept.games) for kept in memories) == [(1, 30), (2, 30)]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on file size")
def test_a_save_with_no_room_loses_nothing(memory):
    library = Library()
    library.save(library.save("ours", memory), replace(memory, games=1))
    before = {path: path.read_bytes() for path in library.folder.iterdir()}
    finished = subprocess.run([sys.executable, "-c", NO_ROOM], capture_output=True, text=True)
    assert finished.stderr.startswith("Cannot write to") and finished.stderr.count("\n") == 1
    assert {path: path.read_bytes() for path in library.folder.iterdir()} == before


def test_with_no_home_folder_shipped_brains_open_and_saving_names_the_cure(cli, tmp_path, monkeypatch):
    def homeless(*_, **__):
        raise RuntimeError

    monkeypatch.delenv("ADAPTIVEPAC_HOME")
    monkeypatch.setattr("platformdirs.user_data_path", homeless)
    assert cli("brains", "export", "hybrid", tmp_path).status == 0
    assert "no home folder to save in" in cli("brains", "import", tmp_path / "hybrid.json").refusal


def test_a_broken_save_is_listed_left_alone_and_can_be_brought_back(memory, cli):
    library = Library()
    library.save(library.save("ours", replace(memory, games=7)), memory)
    path = library.find("ours")
    path.write_text("{")
    assert "not valid JSON" in next(entry for entry in library.entries() if entry.name == "ours").problem
    with pytest.raises(BadInputError, match=r"previous copy, ours\.json\.bak, can be imported"):
        library.open("ours")
    assert (library.save("ours", memory), path.read_text()) == ("ours (2)", "{")
    restored = cli("brains", "import", f"{path}.bak", "--json").json["name"]
    assert own(library)[restored] == 7


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_a_name_stays_text(name, memory, cli, home, tmp_path):
    library = Library()
    library.save("plain", memory)
    assert cli("brains", "rename", "--", "plain", name).status == 0
    assert cli("brains", "export", "--", name, tmp_path / "out.json").status == 0
    assert cli("brains", "delete", "--yes", "--", name).status == 0
    assert cli("brains", "import", tmp_path / "out.json", "--json").json["name"] == name
    assert own(library) == {name: 0}
    assert f"name    {name}\n" in cli("brains", "show", "--", name).out
    [path] = home.rglob("*.json")
    assert path.parent == library.folder
    assert not set(path.stem) & set('/\\:*?"<>|.=') and path.stem != "NUL"


def test_a_name_survives_a_locale_that_lacks_its_letters(cli, tmp_path):
    file = tmp_path / "out.json"
    cli("brains", "export", "hybrid", file)
    file.write_text(file.read_text().replace('"hybrid"', '"Zoë 猫"'), encoding="utf-8")
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    subprocess.run(
        [sys.executable, "-m", "adaptivepac", "brains", "import", file], env=ascii_only, check=True
    )
    assert own(Library()) == {"Zoë 猫": 0}


def test_a_name_in_a_file_cannot_steer_the_terminal(cli, tmp_path):
    file = tmp_path / "out.json"
    cli("brains", "export", "followers", file)
    file.write_text(
        file.read_text().replace('"name": "followers"', '"name": "a\\u001b[2J\\nb' + "c" * 99 + '"')
    )
    assert cli("brains", "import", file, "--json").json["name"] == "a?[2J b" + "c" * 41


def test_exporting_to_a_folder_writes_a_file_inside_it(memory, cli, tmp_path):
    Library().save("../x", memory)
    for folder in (f"{tmp_path}/new/", tmp_path):
        assert cli("brains", "export", "../x", folder).status == 0
    assert sorted(tmp_path.rglob("*.json")) == [
        tmp_path / "%2E%2E%2Fx.json",
        tmp_path / "new/%2E%2E%2Fx.json",
    ]


def test_renaming_refuses_a_taken_or_impossible_name(memory, cli):
    library = Library()
    library.save("one", memory)
    library.save("two", memory)
    for taken in ("TWO", "neural", "aggressive"):
        assert "already a brain named" in cli("brains", "rename", "one", taken).refusal
    for impossible in (" ", "x" * 49, "a\x1bb"):
        assert "1 to 48 printable" in cli("brains", "rename", "one", impossible).refusal
    assert set(own(library)) == {"one", "two"}


@pytest.mark.skipif(sys.platform == "win32", reason="Wine 8 ignores a renaming that changes only letter case")
def test_renaming_may_change_the_letter_case_alone(memory, cli):
    library = Library()
    library.save("one", memory)
    assert cli("brains", "rename", "one", "One", "--json").json == {"name": "One"}
    assert set(own(library)) == {"One"}


def test_deleting_asks_first(memory, cli, monkeypatch):
    library = Library()
    library.save(library.save("ours", memory), memory)
    monkeypatch.setattr(sys, "stdin", io.StringIO(""))
    assert "--yes" in cli("brains", "delete", "ours").refusal
    monkeypatch.setattr(sys, "stdin", io.StringIO("n\ny\n"))
    assert not cli("brains", "delete", "ours", "--json").json["deleted"]
    assert own(library) == {"ours": 0}
    assert cli("brains", "delete", "ours", "--json").json["deleted"]
    assert not list(library.folder.glob("ours*"))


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
    Library().save("ours", memory)
    script = "import sys; from adaptivepac.storage.profiles import Profiles; one = Profiles().current();"
    script += "one.last_team(), one.replays.entries(), one.records.read(), one.suspended_run();"
    script += "print(one.library.entries()[0].name, 'numba' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["ours", "False"]
