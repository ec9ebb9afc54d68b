"""Opening the window, and saying plainly why it cannot be opened."""

import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import pygame

from adaptivepac.support.errors import BadInputError
from adaptivepac.ui.draw import icons

Size = tuple[int, int]

_TITLE = "AdaptivePac"
_UNSEEN_DRIVERS = ("offscreen", "dummy", "evdev")
_USUAL_SIZE = (1280, 720)
_WHOLE_DISPLAY = (0, 0)  # of whichever display the window is on
_DESKTOP_SHARE = 0.8
_STDERR = 2


@contextmanager
def quiet_libraries() -> Iterator[None]:
    """Sound and display libraries print their own complaints while SDL looks for a device."""
    try:
        kept = os.dup(_STDERR)
    except OSError:
        yield
        return
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), _STDERR)
        yield
    finally:
        os.dup2(kept, _STDERR)
        os.close(kept)


def connect() -> None:
    advice = "Run it on a desktop, or set SDL_VIDEODRIVER=dummy to run a demo unseen."
    try:
        with quiet_libraries():
            pygame.display.init()
    except pygame.error as error:
        raise BadInputError(f"No display to open a window on ({error}). {advice}") from None
    # With no display SDL falls back on a driver that shows nothing, and the game would seem to hang.
    if is_unseen() and not os.environ.get("SDL_VIDEODRIVER"):
        pygame.display.quit()
        raise BadInputError(f"No display to open a window on. {advice}")
    if pygame.display.get_driver() == "x11":
        # Or SDL sends the whole window through OpenGL for each small patch, which is slow without a GPU.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    pygame.font.init()
    pygame.display.set_caption(_TITLE)
    pygame.display.set_icon(icons.application(128))


def is_unseen() -> bool:
    return pygame.display.get_driver() in _UNSEEN_DRIVERS


class Window:
    """The window, as a surface of the screen's own pixels. Its size and the mouse count in the desktop's."""

    def open(self, size: Size | None, fullscreen: bool) -> None:
        desktop = pygame.display.get_desktop_sizes()[0]
        # The desktop has the last word on the size, and pygame warns when it does.
        with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
            if fullscreen:
                if pygame.display.get_driver() == "x11":  # with no window manager, nothing else moves it
                    pygame.display.set_mode(_WHOLE_DISPLAY, pygame.RESIZABLE)
                pygame.display.set_mode(_WHOLE_DISPLAY, pygame.FULLSCREEN)
                return
            size = _fitting(size, desktop)
            # A window that leaves full screen first keeps the desktop's size.
            if pygame.display.set_mode(size, pygame.RESIZABLE).size != size:
                pygame.display.set_mode(size, pygame.RESIZABLE)

    @property
    def surface(self) -> pygame.Surface:
        surface = pygame.display.get_surface()
        assert surface is not None
        return surface

    @property
    def size(self) -> Size:
        return self.surface.size

    @property
    def fullscreen(self) -> bool:
        return pygame.display.is_fullscreen()

    @property
    def refresh_rate(self) -> int:
        return pygame.display.get_current_refresh_rate()

    def pixel(self, mouse: Size) -> tuple[float, float]:
        scale = self.surface.width / self.size[0]
        return mouse[0] * scale, mouse[1] * scale

    def show(self, patches: list[pygame.Rect]) -> None:
        pygame.display.update(patches)


class _ScaledWindow(Window):
    """Wayland enlarges a window unless it asks for every pixel, which only `pygame.Window` can.

    That kind can show only whole frames, so it is not used elsewhere.
    """

    def __init__(self) -> None:
        self._window: pygame.Window | None = None
        self._fullscreen = False

    @property
    def _opened(self) -> pygame.Window:
        assert self._window is not None
        return self._window

    def open(self, size: Size | None, fullscreen: bool) -> None:
        if self._window is None:
            size = _fitting(size, pygame.display.get_desktop_sizes()[0])
            self._window = pygame.Window(_TITLE, size, resizable=True, allow_high_dpi=True)
        self._fullscreen = fullscreen
        if fullscreen:
            self._window.set_fullscreen(desktop=True)
        else:
            self._window.set_windowed()

    @property
    def surface(self) -> pygame.Surface:
        return self._opened.get_surface()

    @property
    def size(self) -> Size:
        return self._opened.size

    @property
    def fullscreen(self) -> bool:
        return self._fullscreen

    @property
    def refresh_rate(self) -> int:
        return pygame.display.get_desktop_refresh_rates()[0]

    def show(self, patches: list[pygame.Rect]) -> None:
        self._opened.flip()


def new_window() -> Window:
    return _ScaledWindow() if pygame.display.get_driver() == "wayland" else Window()


def _fitting(size: Size | None, desktop: Size) -> Size:
    if is_unseen():
        return size or _USUAL_SIZE
    if size and size[0] <= desktop[0] and size[1] <= desktop[1]:
        return size
    scale = _DESKTOP_SHARE * min(desktop[0] / _USUAL_SIZE[0], desktop[1] / _USUAL_SIZE[1])
    return round(_USUAL_SIZE[0] * scale), round(_USUAL_SIZE[1] * scale)
