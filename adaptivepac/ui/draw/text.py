"""Measuring, wrapping and rendering text. Sizes and widths are in any one unit."""

import unicodedata
from bisect import bisect_right
from functools import lru_cache

import pygame

from adaptivepac.support.reading import is_text
from adaptivepac.ui.draw import fonts
from adaptivepac.ui.draw.theme import Colour

_RULER_SIZE = 200
_LONGEST = 1000
_SMALL = 48


def printable(text: str) -> str:
    whole = unicodedata.normalize("NFC", text[:_LONGEST])
    return "".join(letter if is_text(letter) else " " for letter in whole)


@lru_cache(maxsize=2048)
def width(text: str, size: float, bold: bool = False) -> float:
    spans = fonts.spans(printable(text))
    ruled = sum(fonts.font(span, _RULER_SIZE, bold).size(span.letters)[0] for span in spans)
    return ruled * size / _RULER_SIZE


@lru_cache(maxsize=1024)
def fit(text: str, size: float, room: float, bold: bool = False) -> str:
    """The text, cut short with an ellipsis if it is wider than `room`."""
    text = printable(text)
    if width(text, size, bold) <= room:
        return text
    return text[: _letters_that_fit(text, size, room - size)].rstrip() + "…"


def _letters_that_fit(text: str, size: float, room: float) -> int:
    counts = range(1, len(text) + 1)
    return max(1, bisect_right(counts, room, key=lambda count: width(text[:count], size, True)))


@lru_cache(maxsize=256)
def wrap(text: str, size: float, room: float, most_lines: int = 99) -> tuple[str, ...]:
    lines: list[str] = []
    for word in printable(text).split():
        if lines and width(f"{lines[-1]} {word}", size) <= room:
            lines[-1] += f" {word}"
            continue
        while width(word, size) > room and len(word) > 1:
            count = _letters_that_fit(word, size, room)
            lines.append(word[:count])
            word = word[count:]
        lines.append(word)
    if len(lines) > most_lines:
        lines[most_lines - 1 :] = [fit(" ".join(lines[most_lines - 1 :]), size, room)]
    return tuple(lines)


@lru_cache(maxsize=512)
def render(text: str, pixels: float, colour: Colour, bold: bool) -> pygame.Surface:
    # Small text is drawn large and shrunk, as whole-pixel advances space its letters unevenly.
    zoom = 4 if pixels < _SMALL else 1
    large = _line(printable(text), max(4, round(pixels * zoom)), colour, bold)
    size = max(1, round(width(text, pixels, bold))), max(1, round(large.height / zoom))
    return pygame.transform.smoothscale(large, size) if zoom > 1 and large.width else large


def _line(text: str, size: int, colour: Colour, bold: bool) -> pygame.Surface:
    """All typefaces stand on the baseline of ours, and the line's middle stays where ours has it."""
    ours, spans = fonts.font(fonts.TextSpan(""), size, bold), fonts.spans(text)
    if spans == (fonts.TextSpan(text),) and text.isprintable():
        return ours.render(text, True, colour)
    faces = ((fonts.font(span, size, bold), span.letters) for span in spans)
    parts = [
        (font.render(letters, True, colour), font.get_ascent())
        for font, letters in faces
        if font.size(letters)[0]
    ]
    margin = size // 3
    line = pygame.Surface(
        (sum(part.width for part, _ in parts), ours.get_height() + 2 * margin), pygame.SRCALPHA
    )
    line.fill((*colour, 0))
    x = 0
    for part, ascent in parts:
        line.blit(part, (x, margin + ours.get_ascent() - ascent))
        x += part.width
    return line
