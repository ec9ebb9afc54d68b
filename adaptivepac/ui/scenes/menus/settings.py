"""The settings, and the choice of keys."""

from dataclasses import replace
from functools import partial

import pygame

from adaptivepac.storage.formats.settings import DEFAULT_KEYS
from adaptivepac.ui.app import App
from adaptivepac.ui.draw import theme, widgets
from adaptivepac.ui.draw.canvas import Box, Canvas
from adaptivepac.ui.input.controls import FIXED_KEYS
from adaptivepac.ui.input.menu import Item
from adaptivepac.ui.scenes.base import SIDE, Card, Page
from adaptivepac.ui.scenes.menus.choices import challenge_item

_ACTION_NAMES = {
    "up": "Up",
    "down": "Down",
    "left": "Left",
    "right": "Right",
    "pause": "Pause",
    "overlay": "What the ghosts think",
    "dossier": "Dossier",
    "details": "Details",
    "mute": "Mute",
    "fullscreen": "Full screen",
}
_ALWAYS = (("Steer, move in menus", "Arrow keys"), ("Choose", "Enter"), ("Back, pause", "Esc"))
_GAMEPAD = (
    ("Steer, move in menus", "Left stick or pad"),
    ("Choose", "A"),
    ("Back", "B"),
    ("Details", "X"),
    ("What the ghosts think", "Y"),
    ("Dossier", "Select"),
    ("Pause", "Start"),
)


class SettingsPage(Page):
    title = "Settings"

    def items(self) -> list[Item]:
        app, challenge = self.app, challenge_item(self.app)
        silent = "" if app.speaker.connected else "No sound device was found, so the game is silent."
        pace = "You and the ghosts slow down or speed up together. Each speed has its own records."
        motion = "Calmer effects, and a still picture on the title screen."
        rating = "After each game or run, rate it from 1 to 5. Ratings stay on this computer."
        return [
            replace(challenge, hint=f"{challenge.hint} It counts from your next start."),
            self._percentage("Game speed", "speed", 50, 150, pace),
            self._percentage("Volume", "volume", 0, 100, silent),
            self._switch("Mute", "muted", silent),
            replace(self._switch("Full screen", "fullscreen"), adjust=lambda _: app.toggle_fullscreen()),
            self._switch("Reduced motion", "reduced_motion", motion),
            self._switch("Ask for ratings", "ask_rating", rating),
            Item("Keys", lambda: app.push(KeysPage(app)), hint="Choose your own keys."),
        ]

    def _percentage(self, label: str, name: str, least: int, most: int, hint: str) -> Item:
        value = getattr(self.app.settings, name)

        def change(step: int) -> None:
            setattr(self.app.settings, name, min(max(value + 10 * step, least), most))

        return Item(label, None, f"{value}%", change, hint)

    def _switch(self, label: str, name: str, hint: str = "") -> Item:
        on = getattr(self.app.settings, name)
        return Item(
            label, None, "On" if on else "Off", lambda _: setattr(self.app.settings, name, not on), hint
        )

    def close(self) -> None:
        self.app.remember()

    def draw_side(self, canvas: Canvas) -> None:
        _draw_fixed_keys(canvas)


def _draw_fixed_keys(canvas: Canvas) -> None:
    canvas.box(Box(SIDE.x, SIDE.y, SIDE.width, 425))
    inside = SIDE.inflate(-56, -56)
    for title, rows in (("Keys that always work", _ALWAYS), ("Gamepad", _GAMEPAD)):
        widgets.heading(canvas, title, (inside.x, inside.y + 6))
        inside.y += 58 + widgets.facts(canvas, rows, inside.move(0, 24), 18)


class KeysPage(Page):
    title = "Keys"

    def items(self) -> list[Item]:
        hint = "Keys count by their place on the keyboard, whatever its layout."
        rows = [
            Item(name, partial(self._ask, action), self.app.controls.label(action), hint=hint)
            for action, name in _ACTION_NAMES.items()
        ]
        return [*rows, Item("Reset all keys", lambda: self.app.settings.keys.update(DEFAULT_KEYS))]

    def _ask(self, action: str) -> None:
        self.app.push(KeyRequest(self.app, action))

    def draw_side(self, canvas: Canvas) -> None:
        _draw_fixed_keys(canvas)


class KeyRequest(Card):
    colour = theme.ACCENT
    message = "Press the new key. If another action has it, the two actions swap their keys."

    def __init__(self, app: App, action: str) -> None:
        super().__init__(app)
        self.title = _ACTION_NAMES[action]
        self._action = action

    def items(self) -> list[Item]:
        return [Item("Cancel", self.leave, "Esc")]

    def intercept(self, event: pygame.Event) -> bool:
        if event.type != pygame.KEYDOWN or not event.scancode or event.scancode in FIXED_KEYS:
            return False
        keys = self.app.settings.keys
        for action, scancode in keys.items():
            if scancode == event.scancode:
                keys[action] = keys[self._action]
        keys[self._action] = event.scancode
        self.leave()
        return True
