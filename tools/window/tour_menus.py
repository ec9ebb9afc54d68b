"""The part of the tour that goes through the pages outside a game."""

import tempfile
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path

from adaptivepac.brains.registry import load_brain
from adaptivepac.learning.memory import new_memory
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.rules import ARCADE
from adaptivepac.storage.formats.scores import Category, RunRecord
from adaptivepac.ui.scenes.loading import Loading
from tools.window.driver import Driver
from tools.window.hands import play_as_the_person

LONG_NAME = "Анастасия-Александра Wolfeschlegelsteinhausen 山田"
NAMES = (LONG_NAME, "محمد عبد الله", "प्रिया शर्मा", "김민준 さくら")
_RUNS = Category.of(ARCADE, "lookahead", 100)


def tour(user: Driver, games: int = 6) -> Iterator[str]:
    """From the title of an empty home, and back to it. `games` on each of two mazes fill the dossier."""
    yield "title"
    user.app.push(Loading(user.app, lambda: None))
    yield "loading"
    user.app.frame()
    user.open("Dossier")
    yield "dossier-blank"
    user.press("escape")
    yield from _players(user)
    _furnish(user, games)
    yield "title-ranked"
    for part in (_dossier, _ghosts, _records, _setups, _troubles):
        yield from part(user)
        user.app.home()
        user.wait(12 * len(user.app.notices.waiting))


def _players(user: Driver) -> Iterator[str]:
    user.choose("Add a player")
    yield "add-player"
    user.type(NAMES[-1])
    for name in NAMES[-2::-1]:
        user.choose("Player", "Add a player")
        user.type(name)
    user.choose("Player")
    yield "players"
    user.choose("Delete")
    yield "delete-player"
    user.press("escape", "escape")


def _furnish(user: Driver, games: int) -> None:
    """Made-up records, and a scripted player's games in place of a person's."""
    profile, now = user.app.profile, datetime.now().astimezone()
    for maze in map(load_maze, ("harbour", user.app.settings.maze)):
        play_as_the_person(profile, maze, games)
    for place in range(7):
        played, score = now - timedelta(days=place * 2), 1_284_500 // 3**place
        run = RunRecord(
            played=played,
            score=score,
            levels=14 - 2 * place,
            rank=20 - 2 * place,
            challenge="merciless",
            replay=None,
        )
        profile.records.book_run(str(place), _RUNS, run)
    profile.set("rank", 7.4)
    memory = new_memory(load_brain("lookahead"))
    profile.library.snapshot("Ночная смена 夜勤", memory)
    profile.note_as_played(profile.open_team(profile.library.save("Hunters", memory)))
    user.app.home()


def _dossier(user: Driver) -> Iterator[str]:
    user.open("Dossier")
    yield "dossier"
    user.press("right")
    yield "dossier-other-maze"
    user.press("up")
    yield "dossier-last-habit"


def _ghosts(user: Driver) -> Iterator[str]:
    user.open("Ghosts")
    user.select("Ноч")
    yield "ghosts"
    user.choose("New team")
    yield "new-team"
    user.choose("Copycats")
    yield "start-card"
    user.press("escape", "escape")
    user.choose("Hunters")
    yield "team"
    user.choose("Take a snapshot")
    yield "snapshot"
    user.press("escape")
    with tempfile.TemporaryDirectory() as folder:
        user.app.last_folder = Path(folder)
        for name in ("Holiday pictures", "Документы"):
            Path(folder, name).mkdir()
        user.choose("Export")
        yield "export"
        user.press("return", "return", "escape")
        user.choose("Import")
        yield "import"
        user.choose("Type")
        user.type("no such file.json")
        yield "import-refused"


def _records(user: Driver) -> Iterator[str]:
    user.open("Records")
    user.press("down")
    yield "records"
    user.choose("Top ten")
    yield "top-ten"
    user.app.home()
    user.open("Replays")
    user.press("tab")
    yield "replays"


def _setups(user: Driver) -> Iterator[str]:
    for page in ("Classic", "More", "Watch a demo", "Be a ghost", "How to play", "Settings"):
        user.app.home()
        user.open(page)
        yield page.lower().replace(" ", "-")
    user.choose("Keys")
    yield "keys"
    user.choose("Pause")
    yield "new-key"


def _troubles(user: Driver) -> Iterator[str]:
    library = user.app.library
    library.save_team(user.app.profile.open_team("Hunters"), library.read("Hunters"))
    path = library.existing("Hunters")
    path.write_bytes(path.read_bytes()[:200])
    user.app.home()
    user.app.frame()
    yield "broken-file"
    user.app.home()
    library.delete("Hunters")
    name = library.snapshot("Gone", new_memory(load_brain("lookahead")))
    user.app.home()
    user.open("Ghosts")
    library.delete(name)  # as another copy of the game might
    user.choose(name)
    yield "message"
