"""Waiting for the compiled game, which only the first launch does for long."""

from collections.abc import Callable, Sequence

from adaptivepac.sim.maze import RIGHT
from adaptivepac.ui.app import App
from adaptivepac.ui.draw import sprites, theme, widgets
from adaptivepac.ui.draw.canvas import Box, Canvas
from adaptivepac.ui.input.menu import Item
from adaptivepac.ui.scene import CALM
from adaptivepac.ui.scenes.base import Card


def when_ready(
    app: App,
    proceed: Callable[[], object],
    brains: Sequence[str | None] = (),
    players: Sequence[str | None] = (),
) -> None:
    """Goes on once the game, and any ghosts and scripted players named here, can run without compiling."""
    if brains or players:
        app.preloader.want(brains, players, app.library)
    if app.preloader.ready:
        proceed()
    else:
        app.push(Loading(app, proceed))


def draw_progress(canvas: Canvas, app: App, box: Box) -> None:
    """The fish keeps swimming, as some stages take many seconds."""
    preloader = app.preloader
    words = "Getting ready. Only the first launch is slow." if preloader.compiling else "Waking the ghosts"
    canvas.text(words, (box.x, box.y + 10), 17, theme.MUTED)
    canvas.text(f"{preloader.progress:.0%}", (box.right, box.y + 10), 17, bold=True, align="right")
    track = Box(box.x, box.y + 38, box.width, 6)
    widgets.bar(canvas, track, preloader.progress, theme.WALL_LINE)
    fish = sprites.player(canvas.length(32), RIGHT, int(app.clock.now() * 12) % sprites.POSES)
    canvas.picture(fish, track.x + 8 + (track.width - 16) * preloader.progress, track.centery)


class Loading(Card):
    title = "One moment"

    def __init__(self, app: App, proceed: Callable[[], object]) -> None:
        super().__init__(app)
        self._proceed = proceed

    @property
    def pace(self) -> int:
        return CALM

    def items(self) -> list[Item]:
        return [Item("Cancel", self.leave, "Esc")]

    def act(self, action: str) -> None:
        if action == "back":  # not Enter, which an impatient player presses twice
            self.leave()

    def advance(self, seconds: float) -> None:
        if self.app.preloader.ready:
            self.app.pop()
            self._proceed()

    def body_height(self) -> float:
        return 62

    def draw_body(self, canvas: Canvas, box: Box) -> None:
        draw_progress(canvas, self.app, box)
