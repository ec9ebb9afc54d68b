"""A picture from the middle of a game whose length is not known beforehand."""

import io
from collections.abc import Callable
from pathlib import Path

import pygame

from adaptivepac.storage.atomic import write_atomically

_CANDIDATES = 12


def save_screenshot(screen: pygame.Surface, path: Path) -> None:
    picture = io.BytesIO()
    pygame.image.save(screen, picture, "png")
    write_atomically(path, picture.getvalue())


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
