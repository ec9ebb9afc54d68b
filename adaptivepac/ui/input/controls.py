"""Keys and gamepads, turned into actions. Keys count by position, so any layout works alike."""

import ctypes
import sys
from contextlib import suppress
from typing import Any

import pygame
from pygame._sdl2 import controller

from adaptivepac.sim.maze import DIRECTIONS, STAY
from adaptivepac.storage.formats.settings import Settings

RATINGS = ("1", "2", "3", "4", "5")

# These cannot be rebound, so that no choice of keys locks anybody out of the menus.
FIXED_KEYS = {
    pygame.KSCAN_UP: "up",
    pygame.KSCAN_DOWN: "down",
    pygame.KSCAN_LEFT: "left",
    pygame.KSCAN_RIGHT: "right",
    pygame.KSCAN_RETURN: "confirm",
    pygame.KSCAN_KP_ENTER: "confirm",
    pygame.KSCAN_ESCAPE: "back",
    pygame.KSCAN_BACKSPACE: "erase",
}
_SPARE_KEYS = {
    pygame.KSCAN_SPACE: "confirm",
    **{pygame.KSCAN_1 + index: rating for index, rating in enumerate(RATINGS)},
    **{pygame.KSCAN_KP_1 + index: rating for index, rating in enumerate(RATINGS)},
}
_BUTTONS = {
    pygame.CONTROLLER_BUTTON_DPAD_UP: "up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "down",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "right",
    pygame.CONTROLLER_BUTTON_A: "confirm",
    pygame.CONTROLLER_BUTTON_B: "back",
    pygame.CONTROLLER_BUTTON_X: "details",
    pygame.CONTROLLER_BUTTON_Y: "overlay",
    pygame.CONTROLLER_BUTTON_START: "pause",
    pygame.CONTROLLER_BUTTON_BACK: "dossier",
}
_STICK = {pygame.CONTROLLER_AXIS_LEFTX: ("left", "right"), pygame.CONTROLLER_AXIS_LEFTY: ("up", "down")}
_PUSHED, _RELEASED = 18000, 10000
_STICKINESS = 1.2  # so that a stick on a diagonal does not flutter between two directions
_REPEAT_AFTER, _REPEAT_EVERY = 0.4, 0.08
_SCANCODES = 512

_Source = tuple[str, int]
_THE_STICK = ("stick", 0)


class Controls:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._pads: list[controller.Controller] = []
        self._stick = dict.fromkeys(_STICK, 0)
        self._down: dict[_Source, str] = {}
        """The action of each thing that is held down, the latest last."""
        self._repeating: tuple[_Source, float] | None = None
        self._labels = _key_labels()

    def connect(self) -> None:
        """SDL then announces every gamepad, whether it is there already or plugged in later."""
        if sys.platform == "win32":
            with suppress(OSError):  # kept loaded for good, as Wine 8 crashes if SDL unloads it on quitting
                ctypes.WinDLL("xinput1_4")
        with suppress(pygame.error):
            pygame.joystick.init()
            controller.init()

    def disconnect(self) -> None:
        """`pygame.quit` does this only the first time, and a later window would get no buttons."""
        self._pads.clear()
        controller.quit()

    def label(self, action: str) -> str:
        """What is printed on the action's key in the present layout."""
        scancode = self._settings.keys[action]
        return self._labels.get(scancode, f"Key {scancode}")

    def action(self, event: pygame.Event, now: float, typing: bool = False) -> str | None:
        match event.type:
            case pygame.KEYDOWN:
                bound = {scancode: action for action, scancode in self._settings.keys.items()}
                action = (FIXED_KEYS if typing else _SPARE_KEYS | bound | FIXED_KEYS).get(event.scancode)
                return self._press(("key", event.scancode), action, now)
            case pygame.KEYUP:
                self._down.pop(("key", event.scancode), None)
            case pygame.KEYMAPCHANGED:
                self._labels = _key_labels()
            case pygame.CONTROLLERBUTTONDOWN:
                return self._press(("button", event.button), _BUTTONS.get(event.button), now)
            case pygame.CONTROLLERBUTTONUP:
                self._down.pop(("button", event.button), None)
            case pygame.CONTROLLERAXISMOTION if event.axis in _STICK:
                self._stick[event.axis] = event.value
            case pygame.CONTROLLERDEVICEADDED:
                with suppress(pygame.error):
                    self._pads.append(controller.Controller(event.device_index))
            case pygame.CONTROLLERDEVICEREMOVED:
                self._pads = [pad for pad in self._pads if pad.attached()]
                self._let_go()
            case pygame.WINDOWFOCUSLOST:
                self._let_go()
        return None

    def held(self) -> int:
        """The latest direction that is still held down on the keys, the pad or the stick, or else STAY."""
        actions = reversed(self._down.values())
        return next((DIRECTIONS.index(action) for action in actions if action in DIRECTIONS), STAY)

    def tilted(self, now: float) -> str | None:
        """The stick points one way at a time, and gives an action whenever that way changes.

        Ask after all waiting events. Each tells of one axis, so between two the stick seems to point astray.
        """
        pointing = self._down.get(_THE_STICK)
        pushes = {_STICK[axis][value > 0]: abs(value) for axis, value in self._stick.items()}
        direction = max(pushes, key=pushes.__getitem__)
        present = pushes.get(pointing or "", 0)
        if pushes[direction] > max(_PUSHED, _STICKINESS * present):
            return self._press(_THE_STICK, direction, now)
        if present < _RELEASED:
            self._down.pop(_THE_STICK, None)
        return None

    def repeated(self, now: float) -> str | None:
        """The action of what is being held down, each time that it is due again."""
        if self._repeating is None or now < self._repeating[1]:
            return None
        source = self._repeating[0]
        self._repeating = (source, now + _REPEAT_EVERY) if source in self._down else None
        return self._down.get(source)

    def stop_repeating(self) -> None:
        self._repeating = None

    def _let_go(self) -> None:
        self._down.clear()
        self._stick = dict.fromkeys(_STICK, 0)

    def _press(self, source: _Source, action: str | None, now: float) -> str | None:
        self._down.pop(source, None)
        self._repeating = None
        if action is not None and action in (*DIRECTIONS, "erase"):
            self._down[source], self._repeating = action, (source, now + _REPEAT_AFTER)
        return action


def _key_labels() -> dict[int, str]:
    # pygame offers the layout only through this tuple, which is indexed by key and holds one item for
    # each scancode. Filled with its own indices, it gives each key's position.
    wrapper: Any = pygame.key.ScancodeWrapper
    position_of = wrapper(range(_SCANCODES))
    named = [key for name, key in vars(pygame).items() if name.startswith("K_")]
    labels = {position_of[key]: pygame.key.name(key, use_compat=False) for key in (*range(32, 0x500), *named)}
    return {scancode: label for scancode, label in labels.items() if label}
