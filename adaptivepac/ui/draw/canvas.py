"""Scenes describe a whole frame on a 1280 x 720 page; the canvas repaints only what changed.

Everything is a cached surface stamped at a place, so two frames can be compared stamp by stamp.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

import pygame

from adaptivepac.ui.draw import shapes, text, theme
from adaptivepac.ui.draw.shapes import Point
from adaptivepac.ui.draw.theme import Colour

PAGE = pygame.FRect(0, 0, 1280, 720)
LEADING = 1.35
_MOST_PATCHES = 120

Box = pygame.FRect
Pixels = tuple[int, int, int, int]
Align = Literal["left", "centre", "right"]
_ANCHORS = {"left": 0.0, "centre": 0.5, "right": 1.0}


class Stamp(NamedTuple):
    surface: pygame.Surface
    place: Pixels
    source: tuple[int, int] = (0, 0)
    alpha: int = 255
    words: str = ""


class _Projection(NamedTuple):
    """Where the page lies on the screen."""

    left: float
    top: float
    scale: float

    def pixel(self, x: float, y: float) -> tuple[int, int]:
        return round(self.left + x * self.scale), round(self.top + y * self.scale)

    def length(self, units: float) -> int:
        return max(1, round(units * self.scale))

    def pixels(self, x: float, y: float, width: float, height: float) -> Pixels:
        return (*self.pixel(x, y), self.length(width), self.length(height))


def _centred(surface: pygame.Surface, x: float, y: float) -> Pixels:
    width, height = surface.size
    return round(x - width / 2), round(y - height / 2), width, height


# Most of a frame is the same words and boxes as in the last one.
@lru_cache(maxsize=256)
def _text_stamp(
    page: _Projection, words: str, at: Point, size: float, colour: Colour, bold: bool, align: Align
) -> Stamp:
    surface, (x, y) = text.render(words, size * page.scale, colour, bold), page.pixel(*at)
    return Stamp(surface, _centred(surface, x + (0.5 - _ANCHORS[align]) * surface.width, y), words=words)


@lru_cache(maxsize=128)
def _box_stamp(page: _Projection, box: tuple[float, ...], colour: Colour, radius: float) -> Stamp:
    place = page.pixels(*box)
    return Stamp(shapes.rounded_box(place[2:], colour, round(radius * page.scale)), place)


class Canvas:
    def __init__(self, screen: pygame.Surface) -> None:
        for cached in (_text_stamp, _box_stamp, *shapes.SIZED_TO_THE_WINDOW):
            cached.cache_clear()
        self.screen = screen
        self.size = screen.size
        self.scale = min(screen.width / PAGE.width, screen.height / PAGE.height)
        margins = (screen.width - PAGE.width * self.scale) / 2, (screen.height - PAGE.height * self.scale) / 2
        self._page = _Projection(*margins, self.scale)
        self.length = self._page.length
        self.shown: list[Stamp] = []
        self._stamps: list[Stamp] = []
        self._stale = [screen.get_rect()]

    def pixels(self, box: Box) -> pygame.Rect:
        return pygame.Rect(self._page.pixels(*box))

    def on_page(self, pixel: Point) -> Point:
        return (pixel[0] - self._page.left) / self.scale, (pixel[1] - self._page.top) / self.scale

    def stamp(
        self,
        surface: pygame.Surface,
        centre: Point,
        opacity: float = 1,
        clip: pygame.Rect | None = None,
        words: str = "",
    ) -> None:
        """Puts a surface's centre on a pixel. `words` are what is written on it."""
        place, source = _centred(surface, *centre), (0, 0)
        if clip is not None and not clip.contains(place):
            seen = clip.clip(place)
            place, source = (seen.x, seen.y, seen.width, seen.height), (seen.x - place[0], seen.y - place[1])
        if opacity > 0 and place[2] and place[3]:
            self._stamps.append(Stamp(surface, place, source, round(255 * min(opacity, 1)), words))

    def fill(self, surface: pygame.Surface, place: pygame.Rect, opacity: float = 1) -> None:
        self.stamp(surface, (place.x + place.width / 2, place.y + place.height / 2), opacity)

    def picture(self, surface: pygame.Surface, x: float, y: float, opacity: float = 1) -> None:
        self.stamp(surface, self._page.pixel(x, y), opacity)

    def box(self, box: Box, colour: Colour = theme.PANEL, radius: float = 14) -> None:
        self._stamps.append(_box_stamp(self._page, tuple(box), colour, radius))

    def shade(self, opacity: float) -> None:
        """Dims all that is drawn so far."""
        self.fill(shapes.sheet(self.size, theme.NIGHT), self.screen.get_rect(), opacity)

    def dot(self, x: float, y: float, diameter: float, colour: Colour, rim: float = 0) -> None:
        self.picture(shapes.disc(self.length(diameter), colour, rim * self.scale), x, y)

    def curve(self, box: Box, shares: Sequence[Point], colour: Colour, thickness: float = 2.4) -> None:
        """A line through points given as shares of the box, from its bottom left corner."""
        margin = 2 * thickness * self.scale
        place = self.pixels(box.inflate(4 * thickness, 4 * thickness))
        width, height = place.width - 2 * margin, place.height - 2 * margin
        points = tuple((margin + x * width, margin + (1 - y) * height) for x, y in shares)
        self.fill(shapes.curve(place.size, points, colour, thickness * self.scale), place)

    def text(
        self,
        words: str,
        at: Point,
        size: float = 18,
        colour: Colour = theme.INK,
        *,
        bold: bool = False,
        align: Align = "left",
        room: float = PAGE.width,
    ) -> float:
        """One line, with its middle at the height of `at`. Returns its width."""
        words = text.fit(words, size, room, bold)
        if not words.strip():
            return 0
        self._stamps.append(_text_stamp(self._page, words, at, size, colour, bold, align))
        return self._stamps[-1].place[2] / self.scale

    def paragraph(
        self, words: str, box: Box, size: float = 18, colour: Colour = theme.MUTED, align: Align = "left"
    ) -> float:
        """Wrapped text, cut short at the bottom of the box. Returns its height."""
        pitch = size * LEADING
        lines = text.wrap(words, size, box.width, max(1, int(box.height / pitch)))
        x = box.x + _ANCHORS[align] * box.width
        for index, line in enumerate(lines):
            self.text(line, (x, box.y + (index + 0.5) * pitch), size, colour, align=align)
        return len(lines) * pitch

    def touch(self, place: pygame.Rect) -> None:
        """Tells that a stamped surface was drawn on there."""
        self._stale.append(place)

    def discard(self) -> None:
        """Drops a frame that was left half described."""
        self._stamps = []

    def paint(self) -> list[pygame.Rect]:
        """Ends the frame, and returns the parts of the screen that changed."""
        stamps, self._stamps = self._stamps, []
        changed = [pygame.Rect(stamp.place) for stamp in set(stamps).symmetric_difference(self.shown)]
        patches = _merged(self._stale + changed, self.screen.get_rect())
        self.shown, self._stale = stamps, []
        places = [stamp.place for stamp in stamps]
        for patch in patches:
            self.screen.set_clip(patch)
            self.screen.fill(theme.NIGHT)
            for index in patch.collidelistall(places):
                surface, place, source, alpha, _ = stamps[index]
                # A surface with no alpha of its own is copied fifty times faster than it is blended.
                surface.set_alpha(alpha if alpha < 255 or surface.get_masks()[3] else None)
                self.screen.blit(surface, place, (*source, *place[2:]))
        self.screen.set_clip(None)
        return patches


def _merged(places: list[pygame.Rect], screen: pygame.Rect) -> list[pygame.Rect]:
    if len(places) > _MOST_PATCHES:
        places = [places[0].unionall(places)]
    patches: list[pygame.Rect] = []
    for place in filter(None, (screen.clip(place) for place in places)):
        while (index := place.collidelist(patches)) >= 0:
            place.union_ip(patches.pop(index))
        patches.append(place)
    return patches
