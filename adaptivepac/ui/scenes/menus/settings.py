"""The settings, and the choice of keys."""

from dataclasses import replace
from functools import partial

import pygame

from adaptivepac.storage.settings import DEFAULT_KEYS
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


def _on_off(on: bool) -> str:
    return "On" if on else "Off"


class _Options(Page):
    def close(self) -> None:
        self.app.remember()

    def draw_side(self, canvas: Canvas) -> None:
        canvas.box(Box(SIDE.x, SIDE.y, SIDE.width, 425))
        inside = SIDE.inflate(-56, -56)
        for title, rows in (("Keys that always work", _ALWAYS), ("Gamepad", _GAMEPAD)):
            widgets.heading(canvas, title, (inside.x, inside.y + 6))
            inside.y += 58 + widgets.facts(canvas, rows, inside.move(0, 24), 18)


class SettingsPage(_Options):
    title = "Settings"

    def items(self) -> list[Item]:
        app, settings = self.app, self.app.settings
        silent = "" if app.speaker.connected else "No sound device was found, so the game is silent."
        pace = "You and the ghosts slow down or speed up together. Each speed has its own records."
        motion = "Calmer effects, and a still picture on the title screen."
        rating = "After each game or run, rate it from 1 to 5. Ratings stay on this computer."
        challenge = challenge_item(app)
        return [
            replace(challenge, hint=f"{challenge.hint} It counts from your next start."),
            Item("Game speed", None, f"{settings.speed}%", self._change_speed, pace),
            Item("Volume", None, f"{settings.volume}%", self._change_volume, silent),
            Item("Sound", None, _on_off(not settings.muted), partial(self._toggle, "muted"), silent),
            Item("Full screen", None, _on_off(settings.fullscreen), lambda _: app.toggle_fullscreen()),
            Item(
                "Reduced motion",
                None,
                _on_off(settings.reduced_motion),
                partial(self._toggle, "reduced_motion"),
                motion,
            ),
            Item(
                "Ask for ratings",
                None,
                _on_off(settings.ask_rating),
                partial(self._toggle, "ask_rating"),
                rating,
            ),
            Item("Keys", lambda: app.push(KeysPage(app)), hint="Choose your own keys."),
        ]

    def _change_speed(self, step: int) -> None:
        self.app.settings.speed = min(max(self.app.settings.speed + 10 * step, 50), 150)

    def _change_volume(self, step: int) -> None:
        self.app.settings.volume = min(max(self.app.settings.volume + 10 * step, 0), 100)

    def _toggle(self, name: str, _: int) -> None:
        setattr(self.app.settings, name, not getattr(self.app.settings, name))


class KeysPage(_Options):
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
