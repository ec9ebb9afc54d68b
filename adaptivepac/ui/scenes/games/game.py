"""What playing, watching and teaching share: a live game with the HUD around it."""

from typing import TYPE_CHECKING

from adaptivepac.brains.report import Report
from adaptivepac.ui.app import App
from adaptivepac.ui.draw.canvas import Box, Canvas
from adaptivepac.ui.draw.game_view import GameView, Pilot
from adaptivepac.ui.draw.maze_view import MazeView
from adaptivepac.ui.draw.overlays import OVERLAYS, Overlay
from adaptivepac.ui.hud import guesses, interest, learning, lineage, panels
from adaptivepac.ui.hud.level_card import draw_level_card
from adaptivepac.ui.input.menu import Item, next_of
from adaptivepac.ui.scene import FLUID, Scene
from adaptivepac.ui.scenes.base import Card, Prompt
from adaptivepac.ui.scenes.menus.help import Help
from adaptivepac.ui.scenes.menus.settings import SettingsPage

if TYPE_CHECKING:
    from adaptivepac.play.live_session import LiveSession

_CARD_SECONDS = 3


class SessionView:
    """One session in one part of the window."""

    def __init__(self, app: App, live: "LiveSession", pilot: Pilot, area: Box = panels.MAZE_AREA) -> None:
        self._app, self.live = app, live
        self.game_view = GameView(live.session.maze, area, pilot)
        self.game_view.between_steps = self.catch_up
        self._overlay = Overlay(live.session)
        self._latest_report: Report | None = None
        self._reported_at = 0.0
        self._show_card()

    def _show_card(self) -> None:
        run = self.live.run
        self.card_seconds = (
            _CARD_SECONDS if not run.spec.is_classic and run.card.is_new and not run.frame.step else 0.0
        )
        """For how much longer a new level's card shows."""

    def after_card(self, seconds: float) -> float:
        """Returns what the card leaves of these seconds."""
        shown = min(seconds, self.card_seconds)
        self.card_seconds -= shown
        return seconds - shown

    def catch_up(self) -> None:
        self.game_view.renew(self.live.catch_up())
        if self.live.reports and self.live.reports[-1] is not self._latest_report:
            self._latest_report, self._reported_at = self.live.reports[-1], self._app.clock.now()

    def next_game(self, advance: bool = True) -> None:
        if advance:
            self.live.next_game()
        self.game_view.reset(self.live.session.maze)
        self._show_card()

    def draw(self, canvas: Canvas, overlaid: bool = True) -> None:
        self.game_view.maze_view.calm = self._app.settings.reduced_motion
        self.game_view.draw(canvas, self._draw_thoughts if overlaid else None)

    def draw_card(self, canvas: Canvas, remark: str = "") -> None:
        if (run := self.live.run) and self.card_seconds:
            draw_level_card(canvas, run.card, run.status.next_life_at, remark, self.game_view.maze_view.area)

    def _draw_thoughts(self, maze_view: MazeView) -> None:
        game_view, reports = self.game_view, self.live.reports
        if game_view.over:
            return
        self._overlay.draw(maze_view, self._app.settings.overlay, game_view.frame.step)
        age = self._app.clock.now() - self._reported_at
        if reports and 0 <= age < lineage.SHOWN_SECONDS and not maze_view.calm:
            lineage.draw_on_maze(maze_view, reports[-1], game_view.motion.places[1:], age)


class GameScene(Scene):
    app: App

    def __init__(self, app: App, session_view: SessionView) -> None:
        self.app = app
        self.session_view, self.live, self.game_view = session_view, session_view.live, session_view.game_view

    @property
    def pace(self) -> int:
        return FLUID

    @property
    def beside_a_card(self) -> bool:
        return isinstance(self.app.scenes[-1], SideCard)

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

    def view_hints(self) -> list[tuple[str, str]]:
        label, settings = self.app.controls.label, self.app.settings
        return [
            (label("overlay"), OVERLAYS[settings.overlay]),
            (label("details"), "Hide details" if settings.details else "Details"),
            (label("mute"), "Sound is off" if settings.muted else "Mute"),
            (label("pause"), "Pause"),
        ]

    def draw_score(self, canvas: Canvas, title: str, rows: panels.Rows, who: str = "") -> None:
        """A run has its level for a title, and room for the first two rows."""
        maze, frame = self.live.session.maze, self.game_view.frame
        if not self.live.spec.is_classic:
            panels.draw_standing(canvas, maze, frame, self.live.run.status, rows[:2], who)
        else:
            panels.draw_score(canvas, maze, frame, self.live.run.status.score, title, rows, who)

    def draw_team(self, canvas: Canvas, shown: GameView, *more_hints: tuple[str, str]) -> None:
        settings = self.app.settings
        if settings.details:
            panels.draw_details(canvas, self.live, shown.frame)
        else:
            panels.draw_team(canvas, self.live, shown.frame, shown.renewed)
        lit = "" if settings.overlay == "off" else self.app.controls.label("overlay")
        panels.draw_keys(canvas, [*more_hints, *self.view_hints()], lit)

    def draw_right_side(self, canvas: Canvas) -> None:
        details = self.app.settings.details
        guesses.draw_guesses(canvas, self.live.run.latest_guesses, self.live.session.brain.learns)
        interest.draw_interest(canvas, self.live, details)
        learning.draw_learning(canvas, self.live, details)


def save_item(app: App, live: "LiveSession", label: str = "Save a snapshot") -> Item:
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
        app, arcade = self.app, not self._scene.live.spec.is_classic
        return [
            Item("Resume", self.leave),
            Item("Settings", lambda: app.push(SettingsPage(app))),
            Item("How to play", lambda: app.push(Help(app, arcade))),
            *self._scene.pause_items(),
        ]

    def act(self, action: str) -> None:
        self._scene.change_view(action)
        super().act("back" if action == "pause" else action)


class SideCard(Card):
    """The card at the end of a game. It stands beside the maze, so that it hides nothing of the ending."""

    width = panels.LEFT_SIDE.width

    def draw(self, canvas: Canvas) -> None:
        card, rows = panels.LEFT_SIDE, len(self.items()) * 40
        canvas.box(card.inflate(4, 4), self.colour, 16)
        canvas.box(card)
        at = card.centerx, card.y + 38
        canvas.text(self.title, at, 26, self.colour, bold=True, align="centre", room=card.width - 20)
        self.draw_body(canvas, Box(card.x + 18, card.y + 68, card.width - 36, card.height - rows - 92))
        self.menu.draw(canvas, Box(card.x + 8, card.bottom - 12 - rows, card.width - 16, rows + 1), 40, 19)
