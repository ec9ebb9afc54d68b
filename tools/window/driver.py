"""Works the real event loop as a person would, for the tests and the pictures."""

import os
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import combinations
from typing import TypeVar

import psutil
import pygame

from adaptivepac.sim.rules import STEPS_PER_SECOND
from adaptivepac.support.paths import cache_dir
from adaptivepac.ui.clock import SteppedClock
from adaptivepac.ui.main import open_app
from adaptivepac.ui.preload import compiler
from adaptivepac.ui.scene import Scene
from adaptivepac.ui.scenes.base import MenuScene
from adaptivepac.ui.scenes.loading import Loading
from adaptivepac.ui.scenes.menus.title import Title

SceneT = TypeVar("SceneT", bound=Scene)
_PATIENCE_SECONDS = 300


@contextmanager
def scratch_home() -> Iterator[None]:
    """Leaves the user's saves and settings alone, but shares their compiled code."""
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(ADAPTIVEPAC_CACHE=str(cache_dir()), ADAPTIVEPAC_HOME=home)
        yield


class Driver:
    """Game time passes only in `wait`, as fast as the frames can be drawn."""

    def __init__(
        self, size: tuple[int, int] | None = (1366, 768), frame_rate: int = 30, profile: str | None = None
    ) -> None:
        self.app = open_app(size, profile)
        self.app.use_clock(SteppedClock(), frame_rate)
        self.app.push(Title(self.app))
        self.app.start()

    def close(self) -> None:
        self.app.close()

    def top(self, kind: type[SceneT]) -> SceneT:
        if kind is not Loading:
            self.wait_for_loading()
        scene = self.app.scenes[-1]
        assert isinstance(scene, kind), f"{type(scene).__name__} is showing: {self.words}"
        return scene

    def showing(self, kind: type[Scene]) -> bool:
        if kind is not Loading:
            self.wait_for_loading()
        return isinstance(self.app.scenes[-1], kind)

    @property
    def words(self) -> str:
        return " ".join(stamp.words for stamp in self.app.canvas.shown if stamp.words)

    def post(self, kind: int, **details: object) -> None:
        pygame.event.post(pygame.Event(kind, details))
        self.app.frame()

    def press(self, *keys: str) -> None:
        for key in keys:
            pygame.event.post(pygame.Event(pygame.KEYDOWN, _key(key)))
            self.let_go(key)

    def hold(self, key: str) -> None:
        self.post(pygame.KEYDOWN, **_key(key))

    def let_go(self, key: str) -> None:
        self.post(pygame.KEYUP, **_key(key))

    def type(self, text: str) -> None:
        self.post(pygame.TEXTINPUT, text=text)
        self.press("return")

    def select(self, label: str) -> None:
        scene = self.top(MenuScene)
        for _ in scene.items():
            if scene.menu.selected.label.startswith(label):
                return
            self.press("down")
        raise AssertionError(f"no {label!r} among {[item.label for item in scene.items()]}")

    def choose(self, *labels: str) -> None:
        for label in labels:
            self.select(label)
            self.press("return")
            self.wait_for_loading()

    def wait_for_loading(self) -> None:
        while self.app.scenes and isinstance(self.app.scenes[-1], Loading):
            time.sleep(0.02)
            self.app.frame()

    def open(self, label: str, *labels: str) -> None:
        """Goes from the title to a page, wherever it is, and on through `labels`."""
        on_the_title = any(item.label.startswith(label) for item in self.top(Title).items())
        self.choose(*([] if on_the_title else ["More"]), label, *labels)

    def dial(self, label: str, value: str) -> None:
        self.select(label)
        self.until(lambda: self.top(MenuScene).menu.selected.value == value, lambda: self.press("right"))

    def click(self, words: str) -> None:
        place = next(stamp.place for stamp in reversed(self.app.canvas.shown) if stamp.words == words)
        self.post(pygame.MOUSEBUTTONDOWN, button=pygame.BUTTON_LEFT, pos=pygame.Rect(place).center)

    def redraw_at(self, size: tuple[int, int]) -> None:
        """Resizes the window, with no time passing."""
        if size != self.app.canvas.size:
            pygame.display.set_mode(size, pygame.RESIZABLE)
        self.app.draw()

    def wait(self, seconds: float) -> None:
        end = self.app.clock.now() + seconds
        self.until(lambda: self.app.clock.now() >= end)

    def until(self, done: Callable[[], object], meanwhile: Callable[[], None] | None = None) -> None:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not done():
            assert time.monotonic() < deadline, f"still waiting at: {self.words}"
            (meanwhile or self.app.frame)()

    def idle_until(self, done: Callable[[], object]) -> None:
        """Presses no key, and draws only at the end."""
        self.until(done, lambda: self.app.scenes[-1].advance(1 / STEPS_PER_SECOND))
        self.app.draw()

    def wake(self) -> None:
        self.until(lambda: self.app.preloader.ready, lambda: time.sleep(0.02))
        self.app.frame()

    def fill_the_cache(self) -> None:
        """Also waits for the brains that a first launch goes on compiling during play."""
        self.wake()
        self.until(lambda: not any(map(_is_compiling, psutil.Process().children())), lambda: time.sleep(0.05))

    def layout_faults(self) -> list[str]:
        """Text that overlaps other text, leaves the window, or was cut short."""
        stamps = self.app.canvas.shown
        screen = self.app.canvas.screen.get_rect()
        shaded = max((index for index, stamp in enumerate(stamps) if stamp.place == tuple(screen)), default=0)
        texts = [
            (stamp.words, stamp.surface.get_bounding_rect().move(stamp.place[:2]))
            for stamp in stamps[shaded:]
            if stamp.words
        ]
        return [
            *(
                f"{a!r} overlaps {b!r}"
                for (a, one), (b, other) in combinations(texts, 2)
                if one.colliderect(other)
            ),
            *(f"{words!r} leaves the window" for words, place in texts if not screen.contains(place)),
            *(
                f"{words!r} is cut short"
                for words, _ in texts
                if words.endswith("…") and not self._is_a_name(words[:-1])
            ),
        ]

    def _is_a_name(self, beginning: str) -> bool:
        """A player's name may be cut short, as it can be of any length."""
        return any(profile.name.startswith(beginning) for profile in self.app.profiles.all())


def _is_compiling(child: psutil.Process) -> bool:
    with suppress(psutil.Error):
        return compiler.__name__ in " ".join(child.cmdline())
    return False


def _key(key: str) -> dict[str, int]:
    code = getattr(pygame, f"K_{key.upper()}", None) or pygame.key.key_code(key)
    return {"scancode": getattr(pygame, f"KSCAN_{key.upper()}"), "key": code, "mod": 0}
