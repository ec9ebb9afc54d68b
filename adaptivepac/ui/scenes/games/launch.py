"""Starts a game of any kind, once its code is loaded and any question about it is answered."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from adaptivepac.brains.registry import brain_names
from adaptivepac.play.run.spec import RunSpec
from adaptivepac.storage.brain_choice import open_brain
from adaptivepac.storage.formats.replays import Replay
from adaptivepac.support.errors import BadInputError
from adaptivepac.ui.app import App
from adaptivepac.ui.scenes.base import Confirm
from adaptivepac.ui.scenes.games.demo import DemoScene, Show
from adaptivepac.ui.scenes.games.play import PlayScene
from adaptivepac.ui.scenes.games.replay import ReplayScene
from adaptivepac.ui.scenes.games.teach import TeachScene
from adaptivepac.ui.scenes.loading import when_ready
from adaptivepac.ui.scenes.menus.help import Help
from adaptivepac.ui.scenes.menus.trouble import TroubleCard
from adaptivepac.ui.teams import plain_name

if TYPE_CHECKING:
    from adaptivepac.play.live_session import LiveSession
    from adaptivepac.storage.profile import Suspended


def play(app: App, spec: RunSpec) -> None:
    """A person's Classic games or arcade run. It asks first if that would end a suspended run."""
    if _tells_of_trouble(app, spec.brain):
        return
    if not spec.is_classic and app.profile.suspended_run():
        warning = "The run that you left will end. Its score so far counts for your top ten."
        app.push(Confirm(app, "Start a new run", warning, lambda: _play(app, spec)))
    else:
        _play(app, spec)


def resume(app: App) -> None:
    """Takes up the suspended run."""
    if (suspended := app.profile.suspended_run()) and not _tells_of_trouble(app, suspended.team):
        _play(app, RunSpec.of(suspended.replay, suspended.team), suspended)


def _play(app: App, spec: RunSpec, suspended: "Suspended | None" = None) -> None:
    def start() -> None:
        from adaptivepac.play.recorder import Recorder

        team_name = plain_name(spec.brain).removesuffix(".json")
        recorder = Recorder(app.profile, spec, team_name, app.notify, suspended, app.settings.speed)
        app.picked_team = None  # the profile now knows them as the last played
        app.push(PlayScene(app, recorder.live, recorder))
        if spec.is_classic and not app.settings.seen_help:
            app.push(Help(app))

    _when_prepared(app, spec, start)


def teach(app: App, spec: RunSpec, taught: Callable[[str], object]) -> None:
    """Be a ghost. `taught` gets the name under which the new team was saved."""
    _when_prepared(
        app, spec, lambda: app.push(TeachScene(app, _open_session(app, spec), taught)), "imitation"
    )


def demo(app: App, spec: RunSpec, show: Show) -> None:
    spec = replace(spec, from_first_game=show.rival is not None)
    specs = [spec, replace(spec, brain=show.rival, code=None)] if show.rival else [spec]

    def start() -> None:
        with ExitStack() as on_failure:
            sessions = []
            for each in specs:
                sessions.append(_open_session(app, each))
                on_failure.callback(sessions[-1].close)
            app.push(DemoScene(app, sessions, show))
            on_failure.pop_all()

    _when_prepared(app, spec, start, show.rival)


def watch(app: App, path: Path, replay: Replay, stop_at_end: bool = False) -> None:
    def start() -> None:
        from adaptivepac.play.run.playback import verify_run

        try:
            verify_run(replay.run_log)
        except ValueError as error:
            raise BadInputError(f"{path}: {error}.") from None
        app.push(ReplayScene(app, replay, stop_at_end))

    when_ready(app, start)


def _tells_of_trouble(app: App, choice: str) -> bool:
    """A team whose file cannot be used is never replaced by another in silence."""
    is_saved = choice not in brain_names() and app.library.find(choice)
    if trouble := is_saved and app.library.trouble(choice):
        app.troubles = [other for other in app.troubles if other != trouble]
        app.push(TroubleCard(app, trouble))
    return bool(trouble)


def _when_prepared(app: App, spec: RunSpec, start: Callable[[], object], rival: str | None = None) -> None:
    app.remember()
    for maze in spec.mazes:
        for notice in maze.notices:
            app.notify(notice)
    when_ready(app, start, [spec.brain, spec.code, rival], [spec.player])


def _open_session(app: App, spec: RunSpec) -> "LiveSession":
    """A scripted player's games teach no team of the profile's."""
    from adaptivepac.play.live_session import LiveSession

    return LiveSession(spec, *open_brain(spec.brain, spec.seed, spec.code, app.library), notify=app.notify)
