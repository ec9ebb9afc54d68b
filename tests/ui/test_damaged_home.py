"""The window in an earlier release's home with one damaged file. tests/storage tries every file."""

import shutil

import pytest
from damage import Damage

from adaptivepac.ui.scenes.games.play import PlayScene
from adaptivepac.ui.scenes.menus.title import Title
from adaptivepac.ui.scenes.menus.trouble import TroubleCard
from tools.checks.used_home import OLD_HOME

CASES = {
    "run.json": "halved",
    "model.json": "garbled",
    "brains/Watchers.json": "newer",
    "scores.json": "unreadable",
}


@pytest.mark.parametrize(("file", "how"), CASES.items())
def test_the_game_starts_names_the_file_and_plays(file, how, home, sit_down, quick_learning, monkeypatch):
    shutil.copytree(OLD_HOME, home, dirs_exist_ok=True)
    data = Damage(monkeypatch)(path := home / "profiles/2" / file, how)
    user = sit_down()
    assert user.showing(TroubleCard) and path.name in user.words.replace(" ", "")
    user.press("escape")
    for page in ("Records", "Replays", "Dossier"):
        user.open(page)
        user.app.home()
    user.top(Title).menu.index = 0
    user.press("return")
    user.wait_for_loading()
    steps = (run := user.top(PlayScene).live.run).status.steps
    user.until(lambda: run.status.steps > steps + 3, lambda: user.press("left"))
    sit_down.close()
    assert path.read_bytes() == data
