"""The part of the tour that goes through games: a stop at each screen, from the title and back to it."""

from collections.abc import Iterator
from dataclasses import replace

from adaptivepac.play.run.events import EventKind
from adaptivepac.play.run.spec import RunSpec
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.ui.draw.overlays import OVERLAYS
from adaptivepac.ui.scenes.games import launch
from adaptivepac.ui.scenes.games.demo import DemoScene
from adaptivepac.ui.scenes.games.play import PlayScene, Result
from adaptivepac.ui.scenes.games.run import RunOver, RunScene
from adaptivepac.ui.scenes.games.teach import TeachResult, TeachScene
from adaptivepac.ui.show import Show
from tools.window.driver import Driver
from tools.window.hands import Hands


def tour(user: Driver) -> Iterator[str]:
    request = RunSpec("lookahead", mazes=(load_maze(user.app.settings.maze),), seed=1)
    for part in (_run, _classic, _demos, _be_a_ghost):
        yield from part(user, request)
        user.app.home()


def _wait_unseen(user: Driver, kind: type) -> None:
    """With no key pressed."""
    while not isinstance(user.app.scenes[-1], kind):
        user.app.scenes[-1].advance(0.5)
    user.app.draw()


def _run(user: Driver, request: RunSpec) -> Iterator[str]:
    app, hands = user.app, Hands()
    app.settings.hints_seen = []
    launch.arcade(app, request)
    scene = user.top(RunScene)
    user.wait(0.1)
    yield "level card"
    user.press("return")
    yield "first hint"
    hands.play_until(app, lambda: any(event.kind == EventKind.POWER_PELLET for event in scene.run.events))
    user.wait(0.3)
    yield "fright"
    user.press("p")
    yield "run paused"
    user.press("p")
    while not scene.recap:
        scene.advance(0.25)
    user.wait(1)
    yield "last seconds"
    _wait_unseen(user, RunOver)
    yield "run over"
    user.choose("Watch the replay")
    user.wait(1)
    yield "replay of a run"
    user.press("escape")
    user.choose("Top ten")
    yield "top ten after a run"


def _classic(user: Driver, request: RunSpec) -> Iterator[str]:
    app = user.app
    app.settings.seen_help = app.settings.ask_rating = True
    launch.play(app, request)
    scene = user.top(PlayScene)
    user.wait(0.1)
    yield "count"
    Hands().play_until(app, lambda: scene.game_view.frame.step >= 16)
    for overlay in list(OVERLAYS)[1:]:
        user.press("o")
        yield f"overlay {overlay}"
    user.press("o", "tab")
    yield "details"
    user.press("tab")
    _wait_unseen(user, Result)
    yield "result"
    user.choose("Watch the replay")
    user.wait(0.5)
    yield "replay of a game"
    user.press("escape")
    user.choose("Finish")
    yield "summary"


def _demos(user: Driver, request: RunSpec) -> Iterator[str]:
    watched = replace(request, player="casual", rules="arcade")
    for name, show in (("demo of a run", Show()), ("side by side", Show("followers"))):
        launch.demo(user.app, watched, show)
        scene = user.top(DemoScene)
        for _ in range(10):
            scene.advance(0.5)
        user.app.draw()
        yield name
        user.app.home()


def _be_a_ghost(user: Driver, request: RunSpec) -> Iterator[str]:
    launch.teach(user.app, replace(request, brain="followers", player="novice"), lambda _: None)
    user.top(TeachScene)
    user.wait(0.1)
    yield "be a ghost"
    _wait_unseen(user, TeachResult)
    yield "end of being a ghost"
