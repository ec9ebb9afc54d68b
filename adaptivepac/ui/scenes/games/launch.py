"""Starts a game of any kind, as soon as the code for its ghosts and its player has been loaded."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from adaptivepac.play.run.spec import RunSpec
from adaptivepac.sim.rules import ARCADE
from adaptivepac.storage.brain_choice import open_brain
from adaptivepac.storage.formats import replays
from adaptivepac.storage.profile import Suspended
from adaptivepac.support.errors import BadInputError
from adaptivepac.ui.app import App
from adaptivepac.ui.scenes.games.demo import DemoScene
from adaptivepac.ui.scenes.games.play import PlayScene
from adaptivepac.ui.scenes.games.replay import ReplayScene
from adaptivepac.ui.scenes.games.run import RunScene
from adaptivepac.ui.scenes.games.summary import Summary
from adaptivepac.ui.scenes.games.teach import TeachScene
from adaptivepac.ui.scenes.loading import when_ready
from adaptivepac.ui.scenes.menus.help import Help
from adaptivepac.ui.show import Show
from adaptivepac.ui.teams import plain_name

if TYPE_CHECKING:
    from adaptivepac.play.live_session import LiveSession
    from adaptivepac.play.recorder import Recorder


def _when_prepared(app: App, request: RunSpec, start: Callable[[], object], rival: str | None = None) -> None:
    app.remember()
    for notice in request.maze_of(1).notices:
        app.notify(notice)
    when_ready(app, start, [request.brain, request.code, rival], [request.player])


def _open_session(app: App, request: RunSpec) -> "LiveSession":
    """For a scripted player, whose games teach no team of the profile's."""
    from adaptivepac.play.live_session import LiveSession

    team = open_brain(request.brain, request.seed, request.code, app.library)
    return LiveSession(request, *team, notify=app.notify)


def _open_books(app: App, request: RunSpec, resumed: Suspended | None = None) -> "Recorder":
    from adaptivepac.play.recorder import Recorder

    name = plain_name(request.brain).removesuffix(".json")
    return Recorder(app.profile, request, name, app.notify, resumed, app.settings.speed)


def play(app: App, request: RunSpec) -> None:
    """A person's Classic games, or an arcade run, as the request's rules say."""

    def start() -> None:
        books = _open_books(app, request)

        def finish() -> None:
            app.home()
            if books.live.games:
                app.push(Summary(app, books.live))

        app.push(PlayScene(app, books.live, finish, books))
        if not app.settings.seen_help:
            app.push(Help(app))

    if not request.is_classic:
        arcade(app, request)
    else:
        _when_prepared(app, request, start)


def arcade(app: App, request: RunSpec) -> None:
    """A new run. One that was suspended ends as it stands, and counts for the top ten."""
    request = replace(request, rules=ARCADE) if request.is_classic else request

    def start() -> None:
        books = _open_books(app, request)
        _show_run(app, books)

    _when_prepared(app, request, start)


def resume(app: App) -> None:
    """Takes up the suspended run."""
    suspended = app.profile.suspended_run()
    if suspended is None:
        return
    replay = suspended.replay
    request = RunSpec.of(replay, suspended.team)

    def start() -> None:
        _show_run(app, _open_books(app, request, suspended))

    _when_prepared(app, request, start)


def _show_run(app: App, books: "Recorder") -> None:
    app.push(RunScene(app, books, lambda: arcade(app, books.again())))


def teach(app: App, request: RunSpec, taught: Callable[[str], object]) -> None:
    """Be a ghost. `taught` gets the name under which the new team was saved."""
    _when_prepared(
        app, request, lambda: app.push(TeachScene(app, _open_session(app, request), taught)), "imitation"
    )


def watch(app: App, path: Path, replay: replays.Replay) -> ReplayScene:
    """Call it once the preloader is ready."""
    from adaptivepac.play.run.playback import verify_run

    replays.verify(replay, path)
    try:
        verify_run(replay.run_log)
    except ValueError as error:
        raise BadInputError(f"{path}: {error}.") from None
    scene = ReplayScene(app, replay)
    app.push(scene)
    return scene


def demo(app: App, request: RunSpec, show: Show) -> None:
    request = replace(request, from_first_game=show.rival is not None)
    requests = [request, replace(request, brain=show.rival, code=None)] if show.rival else [request]

    def start() -> None:
        with ExitStack() as on_failure:
            sessions = []
            for each in requests:
                sessions.append(_open_session(app, each))
                on_failure.callback(sessions[-1].close)
            app.push(DemoScene(app, sessions, show))
            on_failure.pop_all()

    _when_prepared(app, request, start, show.rival)
