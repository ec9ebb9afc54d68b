"""The ways into the window."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from adaptivepac.ui import display
from adaptivepac.ui.app import App
from adaptivepac.ui.capture.recorder import GIF_RATE, GIF_SIZE, Recorder
from adaptivepac.ui.clock import SteppedClock
from adaptivepac.ui.scenes.loading import Loading
from adaptivepac.ui.scenes.title import Title


def run_menu() -> None:
    with closing(App()) as app:
        app.push(Title(app))
        app.run()


def run_straight(begin: Callable[[App], object], unattended: bool = False, gif: Path | None = None) -> None:
    """Skips the menu. If `begin` fails, the program ends as for any other bad argument."""
    recorder = Recorder()

    def start() -> None:
        app.unattended = True
        begin(app)
        app.unattended = unattended
        if gif:
            app.use_clock(SteppedClock(paced=not display.is_unseen()), GIF_RATE)
            app.after_draw = record

    def record() -> None:
        recorder.add(app.canvas.screen)
        if recorder.full:
            app.quit()

    with closing(App(size=GIF_SIZE if gif else None)) as app:
        app.push(Title(app))
        app.push(Loading(app, start))
        try:
            app.run()
        finally:
            if gif and recorder.started:
                recorder.save(gif)
