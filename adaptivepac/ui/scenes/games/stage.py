"""A live run on its part of the window: the maze, what the ghosts think, and the level's card."""

from typing import TYPE_CHECKING

from adaptivepac.ui.app import App
from adaptivepac.ui.draw.canvas import Box, Canvas
from adaptivepac.ui.draw.game_view import GameView
from adaptivepac.ui.draw.maze_view import MazeView
from adaptivepac.ui.draw.overlays import Overlay
from adaptivepac.ui.hud.panels import MAZE_AREA
from adaptivepac.ui.input.pilots import ScriptPilot
from adaptivepac.ui.scenes.games.level_card import draw_level_card, reading_seconds

if TYPE_CHECKING:
    from adaptivepac.play.live_session import LiveSession


class Stage:
    def __init__(self, app: App, live: "LiveSession", pilot: ScriptPilot, area: Box = MAZE_AREA) -> None:
        self._app, self.live, self._pilot = app, live, pilot
        self.game_view = GameView(live.session.maze, area, pilot, live.session.brain.name)
        self.game_view.between_steps = self.catch_up
        self.overlay = Overlay(live.session)
        self._show_card()

    def _show_card(self) -> None:
        run = self.live.run
        opens_a_level = not self.live.spec.is_classic and run.card.is_new and not run.frame.step
        self.card_seconds = reading_seconds(run.card) if opens_a_level else 0.0

    def after_card(self, seconds: float) -> float:
        """Returns what the level's card leaves of these seconds."""
        shown = min(seconds, self.card_seconds)
        self.card_seconds -= shown
        return seconds - shown

    def catch_up(self) -> None:
        """Takes in what the ghosts have learned, and shows it."""
        if reports := self.live.catch_up():
            self.game_view.learned(reports[-1])

    def show_next_game(self) -> None:
        self._pilot.run = self.live.run
        self.game_view.reset(self.live.session.maze)
        self._show_card()

    def draw(self, canvas: Canvas) -> None:
        self.game_view.maze_view.calm = self._app.settings.reduced_motion
        self.game_view.draw(canvas, self._draw_thoughts)

    def draw_card(self, canvas: Canvas) -> None:
        if self.card_seconds:
            run = self.live.run
            draw_level_card(canvas, run.card, run.status.next_life_at, self.game_view.maze_view.area)

    def _draw_thoughts(self, maze_view: MazeView) -> None:
        if self.game_view.revealing and not self.game_view.over:
            self.overlay.draw(maze_view, self._app.settings.overlay, self.game_view.frame.step)
