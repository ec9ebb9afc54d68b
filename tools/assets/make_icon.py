"""Write the application's icon for a build: python -m tools.assets.make_icon FILE.ico (or .icns, or .png)"""

import sys
from pathlib import Path

import pygame
from PIL import Image

from adaptivepac.ui.draw import icons

SIZE = 1024  # pixels; Pillow shrinks it to the sizes that a format holds


def write_icon(path: Path) -> None:
    Image.frombytes("RGBA", (SIZE, SIZE), pygame.image.tobytes(icons.application(SIZE), "RGBA")).save(path)


if __name__ == "__main__":
    write_icon(Path(sys.argv[1]))
