"""Starts a session of any kind. Call these once the preloader is ready."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from adaptivepac.brains.registry import brain_names
from adaptivepac.play.request import Request, Show, short_name
from adaptivepac.storage import replays
from adaptivepac.storage.brain_choice import open_brain
from adaptivepac.ui.scenes.demo import DemoScene
from adaptivepac.ui.scenes.help import Help
from adaptivepac.ui.scenes.play import PlayScene
from adaptivepac.ui.scenes.replay import ReplayScene
from adaptivepac.ui.scenes.summary import Summary
from adaptivepac.ui.scenes.teach import TeachScene

if TYPE_CHECKING:
    from adaptivepac.play.live_session import LiveSession
    from adaptivepac.ui.app import App

AUTOSAVE = "autosave"
_NAME_ROOM = 32


def open_session(app: "App", request: Request) -> "LiveSession":
    from adaptivepac.play.live_session import LiveSession

    app.remember()
    for notice in request.maze.notices:
        app.notify(notice)
    if _is_saved(app, request.brain):
        return LiveSession(request, *app.library.open(request.brain, request.code))
    return LiveSession(request, *open_brain(request.brain, request.seed, request.code))


def _is_saved(app: "App", choice: str) -> bool:
    return choice.lower() not in brain_names() and app.library.find(choice) is not None


def _autosave_slot(app: "App", choice: str) -> str:
    """An autosave is carried on. Anything else stays as it is, and gets an autosave beside it."""
    if _is_saved(app, choice) and AUTOSAVE in choice.lower():
        return choice
    return app.library.free_name(f"{short_name(choice).removesuffix('.json')[:_NAME_ROOM]} {AUTOSAVE}")


def play(app: "App", request: Request) -> None:
    live = open_session(app, request)

    def finish() -> None:
        app.home()
        if live.games:
            app.push(Summary(app, live))

    app.push(PlayScene(app, live, finish, _autosave_slot(app, request.brain) if live.learns else None))
    if not app.settings.seen_help:
        app.push(Help(app))


def teach(app: "App", request: Request, taught: Callable[[str], object]) -> None:
    """Be a ghost. `taught` gets the name under which the new team was saved."""
    app.push(TeachScene(app, open_session(app, request), taught))


def watch(app: "App", path: Path, replay: replays.Replay) -> ReplayScene:
    replays.verify(replay, path)
    scene = ReplayScene(app, replay)
    app.push(scene)
    return scene


def demo(app: "App", request: Request, show: Show) -> None:
    request = replace(request, from_first_game=show.rival is not None)
    requests = [request, replace(request, brain=show.rival, code=None)] if show.rival else [request]
    with ExitStack() as on_failure:
        sessions = []
        for each in requests:
            sessions.append(open_session(app, each))
            on_failure.callback(sessions[-1].close)
        app.push(DemoScene(app, sessions, show))
        on_failure.pop_all()
