"""What playing, watching and teaching share: a live game with the HUD around it."""

from typing import TYPE_CHECKING

from adaptivepac.storage import replays
from adaptivepac.ui.draw.canvas import Box, Canvas
from adaptivepac.ui.draw.game_view import GameView, Pilot
from adaptivepac.ui.draw.maze_view import MazeView
from adaptivepac.ui.draw.overlays import OVERLAYS, Overlay
from adaptivepac.ui.hud import learning, panels
from adaptivepac.ui.input.menu import Item, next_of
from adaptivepac.ui.scene import FLUID, Scene
from adaptivepac.ui.scenes.base import Card, Prompt
from adaptivepac.ui.scenes.help import Help
from adaptivepac.ui.scenes.settings import SettingsPage

if TYPE_CHECKING:
    from adaptivepac.play.live_session import LiveSession
    from adaptivepac.ui.app import App


class SessionView:
    """One session on one field."""

    def __init__(self, app: "App", live: "LiveSession", pilot: Pilot, area: Box = panels.MAZE_AREA) -> None:
        self._app, self.live = app, live
        self.game_view = GameView(live.session.maze, area, pilot)
        self.game_view.between_steps = self.catch_up
        self.replay: replays.Replay | None = None
        """Of this game, once it has been booked."""
        self._overlay = Overlay(live.session)

    def catch_up(self) -> None:
        self.game_view.renew(self.live.catch_up(self.game_view.frame.step))

    def book_game(self) -> replays.Replay:
        if self.replay is None:
            self.replay = self.live.end_game()
            with self._app.carrying_on("The replay"):
                replays.keep(self.replay)
        return self.replay

    def next_game(self) -> None:
        self.replay = None
        self.live.next_game()
        self.game_view.reset()

    def draw_overlay(self, maze_view: MazeView) -> None:
        self._overlay.draw(maze_view, self._app.settings.overlay, self.game_view.frame.step)


class GameScene(Scene):
    def __init__(self, app: "App", session_view: SessionView) -> None:
        super().__init__(app)
        self.session_view, self.live, self.game_view = session_view, session_view.live, session_view.game_view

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
        self.live.close()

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
            panels.draw_details(canvas, self.live, self.game_view.frame)
        else:
            panels.draw_team(canvas, self.live, self.game_view.renewed)
        learning.draw_interest(canvas, self.live, settings.details)
        learning.draw_learning(canvas, self.live)
        lit = "" if settings.overlay == "off" else self.app.controls.label("overlay")
        panels.draw_keys(canvas, [*more_hints, *self.view_hints()], lit)


def save_item(app: "App", live: "LiveSession", label: str = "Save these ghosts") -> Item:
    def save(name: str) -> None:
        used = live.save(app.library, app.library.free_name(name))
        app.notify(f'Saved as "{used}".')

    def ask() -> None:
        app.push(Prompt(app, "Save these ghosts", "Their name:", app.library.free_name("My ghosts"), save))

    return Item(label, ask)


class Pause(Card):
    title = "Paused"
    width = 400
    shade = 0.4

    def __init__(self, scene: GameScene) -> None:
        super().__init__(scene.app)
        self._scene = scene

    def items(self) -> list[Item]:
        app = self.app
        return [
            Item("Resume", self.leave),
            Item("Settings", lambda: app.push(SettingsPage(app))),
            Item("How to play", lambda: app.push(Help(app))),
            *self._scene.pause_items(),
        ]

    def act(self, action: str) -> None:
        self._scene.change_view(action)
        super().act("back" if action == "pause" else action)
