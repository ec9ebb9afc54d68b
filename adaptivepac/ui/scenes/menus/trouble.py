"""Tells of a stored file that cannot be used, and offers its earlier copy."""

from collections.abc import Callable
from functools import partial

from adaptivepac.storage.troubles import Fault, Trouble
from adaptivepac.ui.app import App
from adaptivepac.ui.draw import text, theme
from adaptivepac.ui.draw.canvas import LEADING, Box, Canvas
from adaptivepac.ui.input.menu import Item
from adaptivepac.ui.scenes.base import Card

_SMALL = 15
_TITLES: dict[Fault, str] = {
    "unreadable": "A file cannot be used now",
    "broken": "A file is damaged",
    "newer": "A file is from a newer release",
}
_ADVICE: dict[Fault, str] = {
    "unreadable": "It may well be sound, so nothing will be written over it.",
    "broken": "Whatever you choose, the damaged file is kept.",
    "newer": "Update the game to use it. Nothing will be written over it.",
}


class TroubleCard(Card):
    width = 760
    colour = theme.GOLD

    def __init__(self, app: App, trouble: Trouble) -> None:
        super().__init__(app)
        self.trouble, self.title = trouble, _TITLES[trouble.fault]
        self.message = f"It holds your {trouble.what}. {_ADVICE[trouble.fault]}"
        self._details = f"{trouble.path}: {trouble.cause}"

    def body_height(self) -> float:
        return super().body_height() + 16 + len(self._detail_lines()) * _SMALL * LEADING

    def _detail_lines(self) -> tuple[str, ...]:
        return text.wrap(self._details, _SMALL, self.width - 64, 8)

    def draw_body(self, canvas: Canvas, box: Box) -> None:
        used = canvas.paragraph(self.message, box, 18, theme.INK, "centre") + 12
        details = Box(box.x, box.y + used, box.width, box.height - used)
        canvas.paragraph(self._details, details, _SMALL, theme.MUTED, "centre")

    def items(self) -> list[Item]:
        trouble, waiting = self.trouble, len(self.app.troubles)
        ways = ("Use the earlier copy", trouble.restore), ("Set it aside and start afresh", trouble.set_aside)
        restore, afresh = ([Item(label, partial(self._mend, way))] if way else [] for label, way in ways)
        leave = [Item("Leave it for now", self.leave, "Esc")]
        leave += [Item(f"Leave it, and the {waiting} others", self._leave_all)] * (waiting > 1)
        # A hasty Enter must never move a file that may be sound.
        return restore + leave + afresh if trouble.fault == "broken" else leave + restore + afresh

    def _mend(self, mend: Callable[[], None]) -> None:
        mend()
        self.app.remember()
        if self.trouble.path == self.app.profiles.database.path:
            self.app.switch_to(self.app.profiles.current())
        self.app.read_settings()
        self.leave()

    def _leave_all(self) -> None:
        self.app.troubles.clear()
        self.leave()
