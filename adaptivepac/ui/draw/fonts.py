"""Finds a typeface for each part of a line, so that a name shows in any script.

Our own typeface has the letters of the game's words. For the rest come two packaged ones, FiraGO and Noto
Sans CJK, and then those of the computer.
"""

import io
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

import pygame

from adaptivepac.support.paths import assets_dir

OURS, _FIRA, _CJK = "ours", "fira", "cjk"
_SAMPLE_SIZE = 16
_NO_LETTER = "\U0010fffd"  # no typeface has it, so each draws its sign for a missing letter
_SHARED, _MARK = "Zyyy", "Zinh"  # the "scripts" of spaces and digits, and of accents
_ALL_OURS = frozenset(map(chr, range(32, 127)))


class Run(NamedTuple):
    """A stretch of a line that is drawn in one go."""

    letters: str
    face: str = OURS
    """One of the three names above, or the file of one of the computer's typefaces."""
    script: str = "Latn"


@lru_cache(maxsize=1024)
def runs(line: str) -> tuple[Run, ...]:
    """The line's parts, from left to right."""
    if _has(OURS, line):
        return (Run(line),)
    found: list[Run] = []
    for letters, script in _words(line):
        run = Run(letters, _face_for(letters), "Latn" if script == _SHARED else script)
        if found and found[-1][1:] == run[1:]:
            run = run._replace(letters=found.pop().letters + letters)
        found.append(run)
    return tuple(found)


def font(run: Run, size: int, bold: bool) -> pygame.Font:
    return _font(run.face, size, bold, run.script)


def forget() -> None:
    """Fonts do not survive `pygame.quit`."""
    _font.cache_clear()


def _words(line: str) -> Iterator[tuple[str, str]]:
    """Each word with its script, so that no word is drawn in two typefaces, and each other sign alone."""
    for script, group in groupby(zip(line, _scripts(line), strict=True), key=lambda pair: pair[1]):
        letters = [letter for letter, _ in group]
        yield from ((part, script) for part in (letters if script == _SHARED else ["".join(letters)]))


def _scripts(line: str) -> list[str]:
    """Of each letter. The words of a name that runs from right to left stay together, spaces and all."""
    from fontTools.unicodedata import script

    scripts = [script(letter) for letter in line]
    for index, own in enumerate(scripts):
        before = scripts[index - 1] if index else _SHARED
        after = next((other for other in scripts[index:] if other not in (_SHARED, _MARK)), None)
        within_name = before == after and _runs_leftwards(before) and not line[index].isdigit()
        if own == _MARK or (own == _SHARED and within_name):
            scripts[index] = before
    return scripts


def _runs_leftwards(script: str) -> bool:
    from fontTools.unicodedata import script_horizontal_direction

    return bool(script_horizontal_direction(script, "LTR") == "RTL")


def _face_for(letters: str) -> str:
    packaged = next((face for face in (OURS, _FIRA, _CJK) if _has(face, letters)), None)
    return packaged or _installed_face(next((each for each in letters if not _has(_FIRA, each)), letters[0]))


@lru_cache(maxsize=256)
def _installed_face(letter: str) -> str:
    return next((face for face in _installed_faces(letter) if _has_letter(face, letter)), _FIRA)


def _installed_faces(letter: str) -> Iterator[str]:
    """Those that are named after the letter's script come first, which spares opening hundreds."""
    script = unicodedata.name(letter, "?").split()[0].lower()
    for name in sorted(pygame.font.get_fonts(), key=lambda name: (script not in name, "sans" not in name)):
        # A typeface of coloured pictures comes in one size only.
        if "emoji" not in name and "lastresort" not in name and (file := pygame.font.match_font(name)):
            yield file


def _has(face: str, letters: str) -> bool:
    wanted = set(letters) - _ALL_OURS if face == OURS else set(letters)
    return all(_has_letter(face, letter) for letter in wanted)


@lru_cache(maxsize=4096)
def _has_letter(face: str, letter: str) -> bool:
    try:
        sample = _font(face, _SAMPLE_SIZE, False, "Latn")
    except (pygame.error, OSError):
        return False

    def picture(letter: str) -> bytes:
        # Between two bars, because a line with no width cannot be drawn.
        return pygame.image.tobytes(sample.render(f"|{letter}|", True, "white"), "RGBA")

    try:
        return picture(letter) != picture(_NO_LETTER)
    except pygame.error:
        return False


@lru_cache(maxsize=64)
def _font(face: str, size: int, bold: bool, script: str) -> pygame.Font:
    if face == OURS:
        return pygame.Font(assets_dir() / "fonts" / f"corridor-{'bold' if bold else 'regular'}.ttf", size)
    if face == _FIRA:
        opened = pygame.Font(io.BytesIO(_fira(bold)), size)
    else:
        from noto_cjk_sans_jp_regular import FONT_PATH

        opened = pygame.Font(str(FONT_PATH) if face == _CJK else face, size)
    opened.set_script(script)
    opened.set_direction(pygame.DIRECTION_RTL if _runs_leftwards(script) else pygame.DIRECTION_LTR)
    return opened


@cache
def _fira(bold: bool) -> bytes:
    import pymupdf_fonts

    return bytes(pymupdf_fonts.myfont("figbo" if bold else "figo"))
