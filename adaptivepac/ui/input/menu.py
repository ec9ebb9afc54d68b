"""A list of choices for the keyboard, the gamepad and the mouse."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from adaptivepac.ui.draw import theme
from adaptivepac.ui.draw.canvas import Box, Canvas
from adaptivepac.ui.draw.shapes import Point
from adaptivepac.ui.sound import Speaker

Option = TypeVar("Option")
_PADDING = 20
_DIAL_SHARE = 0.52


@dataclass(frozen=True)
class Item:
    label: str
    choose: Callable[[], object] | None = None
    value: str = ""
    adjust: Callable[[int], object] | None = None
    """Called with -1 or 1 for left or right."""
    hint: str = ""
    marked: bool = False


def next_of(options: Sequence[Option], current: Option, step: int = 1) -> Option:
    index = options.index(current) + step if current in options else 0
    return options[index % len(options)]


class Menu:
    def __init__(self, items: Callable[[], list[Item]], speaker: Speaker) -> None:
        self._items = items
        self._speaker = speaker
        self.index = 0
        self._first = 0
        self.rows: dict[int, Box] = {}

    @property
    def selected(self) -> Item:
        items = self._items()
        self.index = min(self.index, len(items) - 1)
        return items[self.index]

    def select(self, label: str) -> None:
        """The item of that label, or else the first."""
        self.index = next((index for index, item in enumerate(self._items()) if item.label == label), 0)

    def act(self, action: str) -> None:
        item = self.selected
        if action in ("up", "down"):
            self.index = (self.index + (1 if action == "down" else -1)) % len(self._items())
            self._speaker.play("move")
        elif action == "confirm" and item.choose:
            self._speaker.play("choose")
            item.choose()
        elif action in ("left", "right", "confirm") and item.adjust:
            item.adjust(-1 if action == "left" else 1)
            self._speaker.play("move")

    def point(self, at: Point, clicked: bool) -> None:
        for index, row in self.rows.items():
            if row.collidepoint(at) and index < len(self._items()):
                self.index = index
                if clicked:
                    arrows = (
                        {"left": _dial(row).left, "right": _dial(row).right} if self.selected.adjust else {}
                    )
                    hit = (side for side, x in arrows.items() if abs(at[0] - x) < 2 * _PADDING)
                    self.act(next(hit, "confirm"))
                return

    def draw(self, canvas: Canvas, area: Box, pitch: float = 44, size: float = 21) -> None:
        items = self._items()
        self.index = min(self.index, len(items) - 1)
        fitting = int(area.height / pitch)
        self._first = max(min(self._first, self.index, len(items) - fitting), self.index - fitting + 1, 0)
        shown = range(self._first, min(self._first + fitting, len(items)))
        self.rows = {
            index: Box(area.x, area.y + (index - self._first) * pitch, area.width, pitch) for index in shown
        }
        for index, row in self.rows.items():
            _draw_item(canvas, items[index], row, size, index == self.index)
        if len(items) > fitting:
            track = Box(area.right + 8, area.y, 5, fitting * pitch)
            share = track.height / len(items)
            canvas.box(track, theme.PANEL)
            canvas.box(Box(track.x, track.y + self._first * share, 5, max(fitting * share, 5)), theme.FAINT)


def _dial(row: Box) -> Box:
    width = row.width * _DIAL_SHARE
    return Box(row.right - _PADDING - width, row.y, width, row.height)


def _draw_item(canvas: Canvas, item: Item, row: Box, size: float, selected: bool) -> None:
    y, room = row.centery, row.width - 2 * _PADDING
    if selected:
        canvas.box(row.inflate(0, -4), theme.RAISED, 12)
    if item.marked:
        canvas.dot(row.x + _PADDING / 2, y, 7, theme.GOLD)
    quiet = theme.INK if selected else theme.MUTED
    if item.adjust:
        dial = _dial(row)
        arrows = theme.ACCENT if selected else theme.FAINT
        canvas.text("‹", dial.midleft, size, arrows, bold=True)
        canvas.text(item.value, dial.center, size - 1, quiet, align="centre", room=dial.width - 36)
        canvas.text("›", dial.midright, size, arrows, bold=True, align="right")
        room -= dial.width + 8
    elif item.value:
        at = row.right - _PADDING, y
        room -= canvas.text(item.value, at, size - 4, quiet, align="right", room=room * 0.6) + 14
    colour = theme.ACCENT if selected else theme.INK
    canvas.text(item.label, (row.x + _PADDING, y), size, colour, bold=selected, room=room)
