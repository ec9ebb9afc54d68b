"""Puts a line in the order in which it is seen, and finds a typeface for each of its words.

Our own typeface has the letters of the game's words. Any others come from the computer's typefaces.
"""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import pygame
import pygame.freetype
from bidi.algorithm import get_display
from fontTools.unicodedata import script_extension

from adaptivepac.support.paths import assets_dir
from adaptivepac.support.reading import JOINERS

_OURS = str(assets_dir() / "fonts" / "corridor-regular.ttf")
# Plain typefaces of many scripts that come with Linux, Windows or macOS.
_PREFERRED = ("notosans", "dejavusans", "segoeui", "nirmalaui", "yugothic", "helveticaneue", "arial")
# The bidi algorithm drops the joiners that Persian and Indian words are spelled with, so two marks stand in.
_MARKS = "\U000e01ee\U000e01ef"
_INHERITED = "Zinh"  # the script of a mark that goes with any letter


class TextSpan(NamedTuple):
    """A stretch of a line that SDL_ttf shapes in one go. Its letters are in the order of reading."""

    letters: str
    file: str | None = _OURS
    """None is pygame's own typeface."""
    script: str = "Latn"
    leftwards: bool = False


@lru_cache(maxsize=1024)
def spans(line: str) -> tuple[TextSpan, ...]:
    """The line's parts, from left to right."""
    if _has(_OURS, line):
        return (TextSpan(line),)
    seen = str(get_display(line.translate(str.maketrans(JOINERS, _MARKS))))
    found, script, leftwards = [], "Latn", False

    def kind(letter: str) -> tuple[str, bool]:
        nonlocal script, leftwards
        if _INHERITED not in (scripts := script_extension(letter)):
            script = script if script in scripts else min(scripts)
            side = unicodedata.bidirectional(letter)
            leftwards = side in ("R", "AL") or (side == "NSM" and script in ("Arab", "Hebr"))
        return script, leftwards

    for writing, group in groupby(seen.translate(str.maketrans(_MARKS, JOINERS)), kind):
        letters = "".join(group)[:: -1 if writing[1] else 1]
        found.append(TextSpan(letters, _file_for(letters), *writing))
    return tuple(found)


def font(span: TextSpan, size: int, bold: bool) -> pygame.Font:
    opened = _open(span.file, size, bold)
    opened.set_script(span.script)
    opened.set_direction(pygame.DIRECTION_RTL if span.leftwards else pygame.DIRECTION_LTR)
    return opened


def forget() -> None:
    """Fonts do not survive `pygame.quit`."""
    _open.cache_clear()


@lru_cache(maxsize=64)
def _open(file: str | None, size: int, bold: bool) -> pygame.Font:
    if file == _OURS:
        return pygame.Font(_OURS.removesuffix("regular.ttf") + ("bold.ttf" if bold else "regular.ttf"), size)
    return pygame.Font(file, size)


def _file_for(letters: str) -> str | None:
    visible = "".join(letter for letter in letters if letter not in JOINERS)
    if _has(_OURS, visible):
        return _OURS
    # A letter that no typeface has must not cost the rest of its word theirs.
    files = [file for file in map(_installed_with, visible) if file]
    return next((file for file in files if _has(file, visible)), files[0] if files else None)


@lru_cache(maxsize=1024)
def _installed_with(letter: str) -> str | None:
    return next((file for file in _installed() if _has(file, letter)), None)


def _installed() -> Iterator[str]:
    names = sorted(
        pygame.font.get_fonts(), key=lambda name: (name not in _PREFERRED, "sans" not in name, name)
    )
    # Emoji come in one size only, and the last resort has a box for every letter.
    usable = (name for name in names if "emoji" not in name and "lastresort" not in name)
    return filter(None, map(pygame.font.match_font, usable))


def _has(file: str, letters: str) -> bool:
    pygame.freetype.init()
    try:
        return all(pygame.freetype.Font(file, 12).get_metrics(letters))
    except (pygame.error, OSError):
        return False
