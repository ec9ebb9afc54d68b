"""Walk through every screen, and keep a picture of each.

python -m tools.window.tour FOLDER [MAZE] [WIDTHxHEIGHT ...]
"""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

from adaptivepac.sim.rules import Outcome
from adaptivepac.ui.capture.screenshot import save_screenshot
from adaptivepac.ui.scenes.demo import DemoScene
from adaptivepac.ui.scenes.loading import Loading
from adaptivepac.ui.scenes.play import PlayScene
from adaptivepac.ui.scenes.teach import TeachScene
from tools.window.driver import Driver, scratch_home


def tour(user: Driver, maze: str) -> Iterator[str]:
    """Stops at each screen, and names it. It begins at the title, in an empty home."""
    user.wake()
    user.dial("Maze", maze)
    user.select("Play")
    user.wait(1.5)
    yield "title"
    user.app.push(Loading(user.app, lambda: None))
    yield "loading"
    user.app.frame()
    for part in (_first_session, _victory, _saves, _demos, _teaching, _other_menus):
        yield from part(user)


def _to_the_end(user: Driver) -> None:
    user.until(lambda: not (user.showing(PlayScene) or user.showing(TeachScene)))


def _first_session(user: Driver) -> Iterator[str]:
    user.press("return")
    yield "help"
    user.press("return")
    yield "count-in"
    play = user.top(PlayScene)
    while not play.live.reports or play.game_view.over:
        user.steer()
        if user.showing(PlayScene):
            user.let_them_think()
        else:
            user.choose("Play again")
    user.wait(0.1)
    yield "play"
    for overlay in ("heading", "expected", "trail"):
        user.press("o")
        yield f"overlay-{overlay}"
    user.press("o", "tab")
    yield "details"
    user.press("tab")
    user.until(lambda: play.game_view.since_end > 0.5)
    yield "capture"
    _to_the_end(user)
    user.press("4")
    yield "result"
    user.choose("Watch the replay")
    user.wait(2)
    yield "replay"
    user.press("escape")
    user.choose("Play again")
    user.press("p")
    yield "pause"
    user.choose("Save these ghosts")
    yield "save"
    user.press("return")
    yield "notice"
    user.wait(4)
    user.choose("Resume")
    _to_the_end(user)
    user.choose("Finish", "Rematch")
    user.wait(2)
    yield "rematch"
    _to_the_end(user)
    user.choose("Finish")
    yield "summary"
    user.choose("Back")
    user.select("Continue")
    yield "continue"


def _victory(user: Driver) -> Iterator[str]:
    user.choose("New ghosts")
    yield "new-ghosts"
    user.choose("random")
    game_view = user.top(PlayScene).game_view
    while game_view.frame.outcome != Outcome.CLEARED or game_view.since_end < 0.6:
        if user.showing(PlayScene):
            user.steer()
        else:
            user.choose("Play again")
    yield "victory"
    _to_the_end(user)
    yield "result-cleared"
    user.choose("Finish", "Back")


def _saves(user: Driver) -> Iterator[str]:
    user.choose("Saved ghosts")
    yield "saves"
    user.press("return")
    yield "one-save"
    for action in ("Export", "Rename", "Delete"):
        user.choose(action)
        yield action.lower()
        user.press("escape")
    user.press("escape")
    user.choose("Import")
    user.type("/no/such/file.json")
    yield "import"
    user.press("escape", "escape")


def _demos(user: Driver) -> Iterator[str]:
    user.choose("Watch a demo")
    user.dial("Ghosts", "imitation")
    user.dial("Speed", "8×")
    yield "demo-setup"
    user.choose("Start")
    demo = user.top(DemoScene)
    while not demo.live.reports or demo.game_view.over:
        user.app.frame()
        user.let_them_think()
    yield "population"
    user.press("right", "right", "right")
    user.until(lambda: demo.played > 60)
    yield "fast-forward"
    user.press("escape")
    user.choose("Back", "Watch a demo")
    user.dial("Beside them", "followers")
    user.dial("Speed", "50×")
    user.choose("Start")
    demo = user.top(DemoScene)
    user.until(lambda: demo.played > 5 and demo.game_view.frame.step > 12)
    user.let_them_think()
    yield "side-by-side"
    user.press("escape")
    user.choose("Back")


def _teaching(user: Driver) -> Iterator[str]:
    user.choose("Be a ghost")
    yield "teach-setup"
    user.choose("Start")
    user.wait(2.5)
    yield "teach"
    _to_the_end(user)
    yield "teach-result"
    user.choose("Make ghosts")
    user.wait(6)
    user.press("escape")


def _other_menus(user: Driver) -> Iterator[str]:
    for page in ("Replays", "Scores"):
        user.choose(page)
        yield page.lower()
        user.press("escape")
    user.choose("Settings")
    yield "settings"
    user.choose("Keys")
    yield "keys"
    user.choose("Pause")
    yield "new-key"
    user.press("escape", "escape", "escape")
    user.choose("Saved ghosts")
    user.app.library.delete(user.app.library.entries()[0].name)  # as another copy of the game might
    user.press("return")
    yield "message"
    user.press("return", "escape")


def main(folder: str, maze: str = "reference", *sizes: str) -> None:
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    with scratch_home():
        user = Driver()
        try:
            for number, name in enumerate(tour(user, maze)):
                for size in sizes or ("1366x768", "1920x1080"):
                    width, height = map(int, size.split("x"))
                    user.redraw_at((width, height))
                    save_screenshot(
                        user.app.canvas.screen, Path(folder, f"{maze}-{size}-{number:02}-{name}.png")
                    )
                    for fault in user.layout_faults():
                        print(f"{name} at {size}: {fault}")
                user.redraw_at((640, 360))
        finally:
            user.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
