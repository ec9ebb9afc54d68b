"""What playing, watching and teaching share: a live game with the HUD around it."""

from typing import TYPE_CHECKING

from adaptivepac.storage import replays
from adaptivepac.ui.draw.canvas import Box, Canvas
from adaptivepac.ui.draw.game_view import Field, Pilot
from adaptivepac.ui.draw.maze_view import Board
from adaptivepac.ui.draw.overlays import OVERLAYS, Overlay
from adaptivepac.ui.hud import learning, panels
from adaptivepac.ui.input.menu import Item, next_of
from adaptivepac.ui.scene import FLUID, Scene
from adaptivepac.ui.scenes.base import Card, Prompt
from adaptivepac.ui.scenes.help import Help
from adaptivepac.ui.scenes.settings import SettingsPage

if TYPE_CHECKING:
    from adaptivepac.play.live_session import Sitting
    from adaptivepac.ui.app import App


class Table:
    """One sitting on one field."""

    def __init__(self, app: "App", sitting: "Sitting", pilot: Pilot, area: Box = panels.MAZE_AREA) -> None:
        self._app, self.sitting = app, sitting
        self.field = Field(sitting.session.maze, area, pilot)
        self.field.between_steps = self.catch_up
        self.replay: replays.Replay | None = None
        """Of this game, once it has been booked."""
        self._overlay = Overlay(sitting.session)

    def catch_up(self) -> None:
        self.field.renew(self.sitting.catch_up(self.field.frame.step))

    def book_game(self) -> replays.Replay:
        if self.replay is None:
            self.replay = self.sitting.end_game()
            with self._app.carrying_on("The replay"):
                replays.keep(self.replay)
        return self.replay

    def next_game(self) -> None:
        self.replay = None
        self.sitting.next_game()
        self.field.reset()

    def draw_overlay(self, board: Board) -> None:
        self._overlay.draw(board, self._app.settings.overlay, self.field.frame.step)


class Match(Scene):
    def __init__(self, app: "App", table: Table) -> None:
        super().__init__(app)
        self.table, self.sitting, self.field = table, table.sitting, table.field

    @property
    def pace(self) -> int:
        return FLUID

    def pause_items(self) -> list[Item]:
        return [Item("Back to the menu", self.app.home)]

    def act(self, action: str) -> None:
        if action in ("pause", "back"):
            self.app.push(Pause(self))
        else:
            self.change_view(action)

    def change_view(self, action: str) -> None:
        settings = self.app.settings
        if action == "overlay":
            settings.overlay = next_of(list(OVERLAYS), settings.overlay)
        elif action == "details":
            settings.details = not settings.details

    def close(self) -> None:
        self.sitting.close()

    def view_hints(self) -> list[tuple[str, str]]:
        label, settings = self.app.controls.label, self.app.settings
        return [
            (label("overlay"), OVERLAYS[settings.overlay]),
            (label("details"), "Hide details" if settings.details else "Details"),
            (label("mute"), "Sound is off" if settings.muted else "Mute"),
            (label("pause"), "Pause"),
        ]

    def draw_hud(self, canvas: Canvas, *more_hints: tuple[str, str]) -> None:
        settings = self.app.settings
        if settings.details:
            panels.draw_details(canvas, self.sitting, self.field.frame)
        else:
            panels.draw_team(canvas, self.sitting, self.field.renewed)
        learning.draw_interest(canvas, self.sitting, settings.details)
        learning.draw_learning(canvas, self.sitting)
        lit = "" if settings.overlay == "off" else self.app.controls.label("overlay")
        panels.draw_keys(canvas, [*more_hints, *self.view_hints()], lit)


def save_item(app: "App", sitting: "Sitting", label: str = "Save these ghosts") -> Item:
    def save(name: str) -> None:
        used = sitting.save(app.library, app.library.free_name(name))
        app.notify(f'Saved as "{used}".')

    def ask() -> None:
        app.push(Prompt(app, "Save these ghosts", "Their name:", app.library.free_name("My ghosts"), save))

    return Item(label, ask)


class Pause(Card):
    title = "Paused"
    width = 400
    shade = 0.4

    def __init__(self, match: Match) -> None:
        super().__init__(match.app)
        self._match = match

    def items(self) -> list[Item]:
        app = self.app
        return [
            Item("Resume", self.leave),
            Item("Settings", lambda: app.push(SettingsPage(app))),
            Item("How to play", lambda: app.push(Help(app))),
            *self._match.pause_items(),
        ]

    def act(self, action: str) -> None:
        self._match.change_view(action)
        super().act("back" if action == "pause" else action)
