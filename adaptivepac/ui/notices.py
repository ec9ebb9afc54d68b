"""Short messages that show over any screen for a few seconds, one at a time."""

from adaptivepac.ui.draw import text, theme
from adaptivepac.ui.draw.canvas import LEADING, PAGE, Box, Canvas

_SIZE = 17
_WIDTH = 640


class Notices:
    def __init__(self) -> None:
        self.waiting: list[str] = []
        self._shown_for = 0.0
        self._passing = ""

    def add(self, message: str) -> None:
        if message not in self.waiting:
            self.waiting.append(message)

    def replace(self, message: str) -> None:
        """Shows the state of a switch at once, in place of the last such message."""
        self.waiting = [message, *(other for other in self.waiting if other != self._passing)]
        self._passing, self._shown_for = message, 0

    def advance(self, seconds: float) -> bool:
        """Whether a notice has just come or gone."""
        if not self.waiting:
            return False
        new = self._shown_for == 0
        self._shown_for += seconds
        if self._shown_for < min(2 + len(self.waiting[0]) / 20, 10):
            return new
        self.waiting.pop(0)
        self._shown_for = 0
        return True

    def draw(self, canvas: Canvas) -> None:
        if self.waiting:
            lines = text.wrap(self.waiting[0], _SIZE, _WIDTH, 4)
            words = Box(0, 22, _WIDTH, len(lines) * _SIZE * LEADING + 1)
            words.centerx = PAGE.centerx
            card = words.inflate(max(text.width(line, _SIZE) for line in ("", *lines)) + 40 - _WIDTH, 20)
            canvas.box(card.inflate(4, 4), theme.GOLD, 16)
            canvas.box(card, theme.RAISED)
            canvas.paragraph(self.waiting[0], words, _SIZE, theme.INK, "centre")
