"""Measuring, wrapping and rendering text. Sizes and widths are in any one unit."""

from functools import lru_cache

import pygame

from adaptivepac.support.paths import assets_dir
from adaptivepac.ui.draw.theme import Colour

_RULER_SIZE = 200
_LONGEST = 1000
_FALLBACK_SCALE = 1.35  # pygame shrinks its built-in font
_SMALL = 48


@lru_cache(maxsize=64)
def _font(size: int, bold: bool, fallback: bool) -> pygame.Font:
    if fallback:
        return pygame.Font(None, round(size * _FALLBACK_SCALE))
    return pygame.Font(assets_dir() / "fonts" / f"corridor-{'bold' if bold else 'regular'}.ttf", size)


def _font_for(text: str, size: int, bold: bool) -> pygame.Font:
    """Our typeface, or pygame's wider-ranging one for a text with a letter that ours lacks."""
    boxes = _font(_RULER_SIZE, bold, False).metrics(text.replace(" ", ""))
    return _font(size, bold, not all(box and any(box[:4]) for box in boxes))


def printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text[:_LONGEST])


@lru_cache(maxsize=2048)
def width(text: str, size: float, bold: bool = False) -> float:
    return _font_for(text, _RULER_SIZE, bold).size(text)[0] * size / _RULER_SIZE


@lru_cache(maxsize=1024)
def fit(text: str, size: float, room: float, bold: bool = False) -> str:
    """The text, cut short with an ellipsis if it is wider than `room`."""
    text = printable(text)
    if width(text, size, bold) <= room:
        return text
    return text[: _letters_that_fit(text, size, room - size)].rstrip() + "…"


def _letters_that_fit(text: str, size: float, room: float) -> int:
    count = 1
    while count < len(text) and width(text[: count + 1], size, True) <= room:
        count += 1
    return count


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
    large = _font_for(text, max(4, round(pixels * zoom)), bold).render(text, True, colour)
    size = max(1, round(width(text, pixels, bold))), max(1, round(large.height / zoom))
    return pygame.transform.smoothscale(large, size) if zoom > 1 and large.width else large


def forget_fonts() -> None:
    """Fonts do not survive `pygame.quit`."""
    _font.cache_clear()
