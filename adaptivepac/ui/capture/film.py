"""The window as an animated GIF."""

import io
import zlib
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pygame

from adaptivepac.storage.atomic import write_atomically
from adaptivepac.ui.capture.screenshot import SIGNATURE

if TYPE_CHECKING:
    from PIL.Image import Image as Picture

GIF_RATE = 20
GIF_SIZE = (960, 540)
LONGEST_GIF_SECONDS = 30
_PALETTE_SAMPLES = 12
_COLOURS, _EXACT_COLOURS = 255, 32


class Film:
    """Keeps frames packed until the end, when one palette can be chosen for them all."""

    def __init__(self, *clips: "Film") -> None:
        self._frames: list[bytes] = [frame for clip in clips for frame in clip._frames]

    @property
    def started(self) -> bool:
        return bool(self._frames)

    @property
    def full(self) -> bool:
        return len(self._frames) >= GIF_RATE * LONGEST_GIF_SECONDS

    def add(self, screen: pygame.Surface) -> None:
        if not self.full:
            small = screen if screen.size == GIF_SIZE else pygame.transform.smoothscale(screen, GIF_SIZE)
            self._frames.append(zlib.compress(pygame.image.tobytes(small, "RGB"), 1))

    def save(self, path: Path) -> None:
        from PIL import Image

        # With one palette and no dithering, pixels that stay the same cost nothing in the next frame.
        samples = self._frames[:: len(self._frames) // _PALETTE_SAMPLES + 1]
        palette = _palette(_unpacked(*samples))
        frames = (
            _unpacked(frame).quantize(palette=palette, dither=Image.Dither.NONE) for frame in self._frames
        )
        gif = io.BytesIO()
        next(frames).save(
            gif,
            "GIF",
            save_all=True,
            append_images=frames,
            duration=1000 / GIF_RATE,
            loop=0,
            comment=SIGNATURE,
        )
        write_atomically(path, gif.getvalue())


def _palette(sample: "Picture") -> "Picture":
    """The commonest colours as they are, so that flat areas keep their hue, and a spread of the rest."""
    from PIL import Image

    commonest = sorted(sample.getcolors(1 << 24) or [], reverse=True)[:_EXACT_COLOURS]
    palette = sample.quantize(_COLOURS - _EXACT_COLOURS, Image.Quantize.MAXCOVERAGE)
    exact = np.ravel([colour for _, colour in commonest]).tolist()
    palette.putpalette([*exact, *(palette.getpalette() or [])][: 3 * _COLOURS])
    return palette


def _unpacked(*frames: bytes) -> "Picture":
    """The frames, one below the other."""
    from PIL import Image

    size = GIF_SIZE[0], GIF_SIZE[1] * len(frames)
    return Image.frombytes("RGB", size, b"".join(map(zlib.decompress, frames)))
