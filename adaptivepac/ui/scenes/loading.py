"""Waiting for the compiled game, which only the first launch does for long."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from adaptivepac.ui import theme, widgets
from adaptivepac.ui.canvas import Box, Canvas
from adaptivepac.ui.engine import Engine
from adaptivepac.ui.menu import Item
from adaptivepac.ui.scene import CALM
from adaptivepac.ui.scenes.base import Card

if TYPE_CHECKING:
    from adaptivepac.ui.app import App


def when_ready(app: "App", proceed: Callable[[], object]) -> None:
    if app.engine.ready:
        proceed()
    else:
        app.push(Loading(app, proceed))


def draw_progress(canvas: Canvas, engine: Engine, box: Box) -> None:
    words = "First launch: building the game, this once" if engine.compiling else "Waking the ghosts"
    canvas.text(words, (box.x, box.y + 10), 17, theme.MUTED)
    canvas.text(f"{engine.progress:.0%}", (box.right, box.y + 10), 17, bold=True, align="right")
    widgets.bar(canvas, Box(box.x, box.y + 30, box.width, 8), engine.progress, theme.ACCENT)


class Loading(Card):
    title = "One moment"

    def __init__(self, app: "App", proceed: Callable[[], object]) -> None:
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
        if self.app.engine.ready:
            self.app.pop()
            self._proceed()

    def body_height(self) -> float:
        return 48

    def draw_body(self, canvas: Canvas, box: Box) -> None:
        draw_progress(canvas, self.app.engine, box)
