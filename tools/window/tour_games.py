"""The part of the tour that goes through games: a stop at each screen, from the title and back to it."""

from collections.abc import Iterator
from dataclasses import replace

from adaptivepac.play.run.spec import RunSpec
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.rules import ARCADE
from adaptivepac.ui.draw.overlays import OVERLAYS
from adaptivepac.ui.scenes.games import launch
from adaptivepac.ui.scenes.games.demo import DemoScene, Show
from adaptivepac.ui.scenes.games.hints import HINTS
from adaptivepac.ui.scenes.games.perk_pick import PerkPick
from adaptivepac.ui.scenes.games.play import PlayScene
from adaptivepac.ui.scenes.games.result import Result, RunOver
from adaptivepac.ui.scenes.games.teach import TeachResult, TeachScene
from tools.window.driver import Driver
from tools.window.hands import Hands


def tour(user: Driver) -> Iterator[str]:
    spec = RunSpec("lookahead", mazes=(load_maze(user.app.settings.maze),), seed=1)
    for part in (_run, _classic, _demos, _be_a_ghost):
        yield from part(user, spec)
        user.app.home()


def _run(user: Driver, spec: RunSpec) -> Iterator[str]:
    app, hands = user.app, Hands("tour")
    app.settings.hints_seen = []
    launch.play(app, replace(spec, rules=ARCADE.changed({"lives": 5}), mazes=(), first_rank=7))
    scene = user.top(PlayScene)
    user.wait(0.1)
    yield "level card"
    user.press("return")
    yield "first hint"
    seen = {"steering"}

    def news() -> object:
        return set(app.settings.hints_seen) - seen or not scene.on_top

    while hands.play_until(app, news) and scene.on_top:
        seen.update(app.settings.hints_seen)
        user.wait(0.5)
        yield f"hint {app.settings.hints_seen[-1]}"
    user.top(PerkPick)
    yield "perks"
    app.settings.hints_seen = list(HINTS)
    user.wait(1)
    user.press("return")
    yield "second level card"
    user.press("return", "p")
    yield "run paused"
    user.press("p")
    user.idle_until(lambda: scene.recap)
    user.wait(1)
    yield "last seconds"
    user.idle_until(lambda: user.showing(RunOver))
    yield "run over"
    user.choose("Watch the replay")
    user.wait(1)
    yield "replay of a run"
    user.press("escape")
    user.choose("Top ten")
    yield "top ten after a run"


def _classic(user: Driver, spec: RunSpec) -> Iterator[str]:
    app = user.app
    app.settings.seen_help = app.settings.ask_rating = True
    launch.play(app, spec)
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
    user.idle_until(lambda: user.showing(Result))
    yield "result"
    user.choose("Watch the replay")
    user.wait(0.5)
    yield "replay of a game"
    user.press("escape")
    user.choose("Finish")
    yield "summary"


def _demos(user: Driver, spec: RunSpec) -> Iterator[str]:
    watched = replace(spec, brain="neural", player="casual", rules=ARCADE)
    for name, show in (("demo of a run", Show()), ("side by side", Show("imitation"))):
        launch.demo(user.app, watched, show)
        user.idle_until(lambda: user.top(DemoScene).game_view.frame.step > 16)
        yield name
        user.app.home()


def _be_a_ghost(user: Driver, spec: RunSpec) -> Iterator[str]:
    launch.teach(user.app, replace(spec, brain="followers", player="novice"), lambda _: None)
    user.top(TeachScene)
    user.wait(0.1)
    yield "be a ghost"
    user.idle_until(lambda: user.showing(TeachResult))
    yield "end of being a ghost"
