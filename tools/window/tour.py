"""Walk through every screen, and keep a picture of each.

python -m tools.window.tour FOLDER [PART] [WIDTHxHEIGHT ...]

PART is `menus`, `games`, `study`, or `all`, which is the default. Each picture has a twin that simulates
red-green colour blindness.
"""

import os
import pkgutil
import sys
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

import numpy as np
import pygame

from adaptivepac.ui import scenes
from adaptivepac.ui.capture.screenshot import save_screenshot
from adaptivepac.ui.scene import Scene
from adaptivepac.ui.scenes.games.play import PlayScene
from tools.window.driver import Driver, scratch_home

PARTS = ("menus", "games", "study")
_SMALL = (640, 360)
# Deuteranopia in linear RGB, after Machado, Oliveira and Fernandes (2009).
_DEUTERANOPIA = np.array([[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]], np.float32)
_GAMMA = 2.2


def _colour_blind(screen: pygame.Surface) -> pygame.Surface:
    linear = (np.arange(256, dtype=np.float32) / 255) ** _GAMMA
    seen = np.clip(linear[pygame.surfarray.array3d(screen)] @ _DEUTERANOPIA.T, 0, 1)
    return pygame.surfarray.make_surface((255 * seen ** (1 / _GAMMA)).astype(np.uint8))


def every_screen() -> set[type[Scene]]:
    """The scenes of the game that are shown, and are not only built on."""
    for module in pkgutil.walk_packages(scenes.__path__, f"{scenes.__name__}."):
        import_module(module.name)
    found: list[type[Scene]] = [Scene]
    for kind in found:
        found += [child for child in kind.__subclasses__() if child.__module__.startswith(scenes.__name__)]
    return {kind for kind in found if not set(kind.__subclasses__()) & set(found)} | {PlayScene}


def tour(user: Driver, part: str) -> Iterator[str]:
    """Stops at each screen of a part, and names it. It begins at the title, in an empty home."""
    user.wake()
    yield from import_module(f"tools.window.tour_{part}").tour(user)


def _take_pictures(folder: Path, part: str, sizes: tuple[str, ...]) -> None:
    user = Driver(_SMALL)
    try:
        for number, name in enumerate(tour(user, part)):
            for size in sizes:
                width, height = map(int, size.split("x"))
                user.redraw_at((width, height))
                screen, stem = user.app.canvas.screen, f"{size}-{part}-{number:02}-{name.replace(' ', '-')}"
                save_screenshot(screen, folder / f"{stem}.png")
                save_screenshot(_colour_blind(screen), folder / "colour-blind" / f"{stem}.png")
                for fault in user.layout_faults():
                    print(f"{name} at {size}: {fault}")
            user.redraw_at(_SMALL)
    finally:
        user.close()


def main(folder: str, part: str = "all", *sizes: str) -> None:
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    for each in PARTS if part == "all" else (part,):
        with scratch_home():
            _take_pictures(Path(folder), each, sizes or ("1366x768", "1920x1080"))


if __name__ == "__main__":
    main(*sys.argv[1:])
