"""The window in a used home with one damaged file. tests/storage tries every damage on every file."""

import shutil
from itertools import cycle

import pytest
from adaptivepac.ui.scenes.games.run import RunScene
from damage import FAULTS, FILES, Damage, where_it_is_kept

from adaptivepac.storage.profiles import Profiles
from adaptivepac.ui.scenes.menus.title import Title
from adaptivepac.ui.scenes.menus.trouble import TroubleCard
from tools.checks.used_home import USED_HOME

CASES = list(zip(FILES, cycle(FAULTS)))


@pytest.mark.parametrize(("file", "how"), CASES, ids=[f"{file.as_posix()} {how}" for file, how in CASES])
def test_the_game_starts_names_the_file_and_plays(file, how, home, sit_down, quick_learning, monkeypatch):
    shutil.copytree(USED_HOME, home, dirs_exist_ok=True)
    profiles = Profiles()
    profiles.choose(profiles.all()[file.parts[0].startswith("profiles")])
    data, told = Damage(monkeypatch)(home / file, how), []
    user = sit_down()

    def read_what_it_says():
        user.wait_for_loading()
        for _ in range(2):
            user.app.frame()
            told.append(user.words)
            if user.showing(TroubleCard):
                user.press("escape")

    read_what_it_says()
    for page in ("Records", "Replays", "Dossier"):
        user.open(page)
        read_what_it_says()
        user.app.home()
    if file.parent.name == "brains":
        user.choose("Ghosts")
        read_what_it_says()
        user.select(file.stem)
        user.app.frame()
        assert f"{file.stem} The file {file.name} cannot be used" in user.words
        told.append(user.words)
        user.app.home()
    read_what_it_says()
    user.top(Title).menu.index = 0
    user.press("return")
    user.wait_for_loading()
    if not user.showing(TroubleCard):  # it is the team's own file
        user.press("left")  # a first run waits for it
        user.until(lambda: user.top(RunScene).live.session.frame.step % 20 == 3)
        told.append(user.words)
    user.app.home()
    read_what_it_says()
    sit_down.close()

    assert file.name.replace(" ", "") in "".join(told).replace(" ", "")
    assert where_it_is_kept(home / file, how).read_bytes() == data
