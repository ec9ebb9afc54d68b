"""The ways into the window."""

from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

from adaptivepac.support.errors import AdaptivePacError
from adaptivepac.ui import display
from adaptivepac.ui.app import App, Cards
from adaptivepac.ui.capture.film import GIF_RATE, GIF_SIZE, Film
from adaptivepac.ui.clock import SteppedClock
from adaptivepac.ui.scenes.base import Message
from adaptivepac.ui.scenes.loading import Loading
from adaptivepac.ui.scenes.menus.title import Title
from adaptivepac.ui.scenes.menus.trouble import TroubleCard


def open_app(size: display.Size | None = None, profile: str | None = None) -> App:
    return App(Cards(lambda app, cause: Message(app, "That did not work", cause), TroubleCard), size, profile)


def run_menu(profile: str | None = None) -> None:
    with closing(open_app(profile=profile)) as app:
        app.push(Title(app))
        app.run()


def run_straight(
    begin: Callable[[App], object],
    unattended: bool = False,
    gif: Path | None = None,
    profile: str | None = None,
    menu: bool = True,
    brains: Sequence[str | None] = (),
    players: Sequence[str | None] = (),
) -> None:
    """Opens on the scenes that `begin` pushes. If it fails, the program ends as for any other bad argument.

    It is called once `brains` and `players` are compiled. With `menu`, the title lies beneath its scenes.
    Without, the program ends with the last of them.
    """
    film = Film()

    def start() -> None:
        app.unattended = True
        begin(app)
        app.unattended = unattended
        if gif:
            app.use_clock(SteppedClock(paced=not display.is_unseen()), GIF_RATE)
            app.after_draw = record

    def record() -> None:
        film.add(app.canvas.screen)
        if film.full:
            app.quit()

    with closing(open_app(GIF_SIZE if gif else None, profile)) as app:
        if menu:
            app.push(Title(app))
        app.unattended = True
        app.preloader.want(brains, players, app.library)
        app.push(Loading(app, start))
        try:
            app.run()
        finally:
            if gif and film.started:
                film.save(gif)
    # A recording may be ended at any moment, but a set number of games is a job left undone.
    if unattended and app.dismissed and not film.started:
        raise AdaptivePacError("The window was closed before the end.")
