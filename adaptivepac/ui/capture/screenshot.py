"""A picture from the middle of a game whose length is not known beforehand."""

import io
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import pygame

from adaptivepac.storage.atomic import write_atomically

SIGNATURE = "AdaptivePac"
_HEADER_BYTES = 1024  # a GIF's comment follows its palette
_CANDIDATES = 12


def save_screenshot(screen: pygame.Surface, path: Path) -> None:
    from PIL import Image, PngImagePlugin

    picture, notes = io.BytesIO(), PngImagePlugin.PngInfo()
    notes.add_text("Software", SIGNATURE)
    Image.frombytes("RGB", screen.size, pygame.image.tobytes(screen, "RGB")).save(
        picture, "PNG", pnginfo=notes, compress_level=3
    )
    write_atomically(path, picture.getvalue())


def is_replaceable(path: Path) -> bool:
    """Whether this file is empty, or a picture that this program made."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                head = file.read(_HEADER_BYTES)
            return not head or SIGNATURE.encode() in head
    return False


class MiddleFrame:
    """Keeps a few evenly spaced pictures, and thins them out as the game goes on."""

    def __init__(self) -> None:
        self._pictures: list[pygame.Surface] = []
        self._stride = 1

    @property
    def picture(self) -> pygame.Surface | None:
        return self._pictures[(len(self._pictures) - 1) // 2] if self._pictures else None

    def offer(self, step: int, take: Callable[[], pygame.Surface]) -> None:
        if step == 1:
            self._pictures, self._stride = [], 1
        if step % self._stride == 0:
            self._pictures.append(take())
        if len(self._pictures) == _CANDIDATES:
            self._pictures, self._stride = self._pictures[1::2], 2 * self._stride
