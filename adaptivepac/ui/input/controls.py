"""Keys and gamepads, turned into actions. Keys count by position, so any layout works alike."""

from contextlib import suppress
from typing import Any

import pygame
from pygame._sdl2 import controller

from adaptivepac.sim.maze import DIRECTIONS
from adaptivepac.storage.settings import Settings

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
}
_STICK = {pygame.CONTROLLER_AXIS_LEFTX: ("left", "right"), pygame.CONTROLLER_AXIS_LEFTY: ("up", "down")}
_PUSHED, _RELEASED = 18000, 10000
_REPEAT_AFTER, _REPEAT_EVERY = 0.4, 0.08
_SCANCODES = 512


class Controls:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._pads: list[controller.Controller] = []
        self._stick: dict[int, str] = {}
        self._held: tuple[int, str, float] | None = None
        self._labels = _key_labels()

    def connect(self) -> None:
        """SDL then announces every gamepad, whether it is there already or plugged in later."""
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
                repeats = action is not None and action in (*DIRECTIONS, "erase")
                self._held = (event.key, action, now + _REPEAT_AFTER) if action and repeats else None
                return action
            case pygame.KEYMAPCHANGED:
                self._labels = _key_labels()
            case pygame.CONTROLLERBUTTONDOWN:
                return _BUTTONS.get(event.button)
            case pygame.CONTROLLERAXISMOTION if event.axis in _STICK:
                return self._tilt(event.axis, event.value)
            case pygame.CONTROLLERDEVICEADDED:
                with suppress(pygame.error):
                    self._pads.append(controller.Controller(event.device_index))
            case pygame.CONTROLLERDEVICEREMOVED:
                self._pads = [pad for pad in self._pads if pad.attached()]
                self._stick.clear()
        return None

    def repeated(self, now: float) -> str | None:
        """The action of a key that is being held down, each time that it is due again."""
        if self._held is None or now < self._held[2]:
            return None
        key, action, _ = self._held
        self._held = (key, action, now + _REPEAT_EVERY) if pygame.key.get_pressed()[key] else None
        return action if self._held else None

    def stop_repeating(self) -> None:
        self._held = None

    def _tilt(self, axis: int, value: int) -> str | None:
        """One action for each push: a stick must come most of the way back before it counts again."""
        direction = _STICK[axis][value > 0]
        if abs(value) < _RELEASED:
            self._stick.pop(axis, None)
        elif abs(value) > _PUSHED and self._stick.get(axis) != direction:
            self._stick[axis] = direction
            return direction
        return None


def _key_labels() -> dict[int, str]:
    # pygame offers the layout only through this tuple, which is indexed by key and holds one item for
    # each scancode. Filled with its own indices, it gives each key's position.
    wrapper: Any = pygame.key.ScancodeWrapper
    position_of = wrapper(range(_SCANCODES))
    named = [key for name, key in vars(pygame).items() if name.startswith("K_")]
    labels = {position_of[key]: pygame.key.name(key, use_compat=False) for key in (*range(32, 0x500), *named)}
    return {scancode: label for scancode, label in labels.items() if label}
