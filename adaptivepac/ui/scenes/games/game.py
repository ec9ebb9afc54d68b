"""What playing and watching a live game share: the keys that change the view, and the pause."""

from typing import TYPE_CHECKING

from adaptivepac.ui.app import App
from adaptivepac.ui.draw.canvas import Canvas
from adaptivepac.ui.draw.game_view import GameView
from adaptivepac.ui.draw.overlays import OVERLAYS
from adaptivepac.ui.hud.hud import draw_hud
from adaptivepac.ui.hud.panels import Rows
from adaptivepac.ui.input.menu import Item, next_of
from adaptivepac.ui.scene import FLUID, Scene
from adaptivepac.ui.scenes.base import Card, Prompt
from adaptivepac.ui.scenes.games.stage import Stage
from adaptivepac.ui.scenes.menus.help import Help
from adaptivepac.ui.scenes.menus.settings import SettingsPage

if TYPE_CHECKING:
    from adaptivepac.play.live_session import LiveSession


class GameScene(Scene):
    def __init__(self, app: App, stage: Stage) -> None:
        self.app = app
        self.stage, self.live, self.game_view = stage, stage.live, stage.game_view

    @property
    def pace(self) -> int:
        return FLUID

    @property
    def on_top(self) -> bool:
        return self.app.scenes[-1] is self

    def pause(self) -> None:
        self.app.push(Pause(self))

    def pause_items(self) -> list[Item]:
        return [Item("Back to the menu", self.app.home)]

    def act(self, action: str) -> None:
        if action in ("pause", "back"):
            self.pause()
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

    def keys(self) -> list[tuple[str, str]]:
        label, settings = self.app.controls.label, self.app.settings
        keys = [(label("mute"), "Sound is off" if settings.muted else "Mute"), (label("pause"), "Pause")]
        if not self.game_view.revealing:
            return keys
        details = "Hide details" if settings.details else "Details"
        return [(label("overlay"), OVERLAYS[settings.overlay]), (label("details"), details), *keys]

    def draw_hud(self, canvas: Canvas, title: str, rows: Rows, shown: GameView | None = None) -> None:
        live, status = self.live, self.live.run.status
        draw_hud(
            canvas,
            shown or self.game_view,
            title if live.spec.is_classic else f"Level {status.level} · {title}",
            status.score,
            None if live.spec.is_classic else status,
            rows,
            self.keys(),
            live if self.game_view.revealing else None,
            self.app.settings.details,
        )


def snapshot_item(app: App, live: "LiveSession", label: str = "Save a snapshot") -> Item:
    def save(name: str) -> None:
        app.notify(f'Saved as "{live.snapshot(app.library, name)}".')

    def ask() -> None:
        question = "A snapshot keeps these ghosts just as they are now. Their name:"
        app.push(Prompt(app, "Save a snapshot", question, app.library.free_name("My ghosts"), save))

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
            Item("How to play", lambda: app.push(Help(app, not self._scene.live.spec.is_classic))),
            *self._scene.pause_items(),
        ]

    def act(self, action: str) -> None:
        self._scene.change_view(action)
        super().act("back" if action == "pause" else action)
