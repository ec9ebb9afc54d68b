"""A scripted player against one brain, or against two side by side, at any speed."""

import time
from math import inf
from typing import TYPE_CHECKING

import pygame

from adaptivepac.play.request import FASTEST_DRAWN, Show, short_name
from adaptivepac.sim.rules import STEPS_PER_SECOND, Outcome
from adaptivepac.ui.capture.screenshot import MiddleFrame, save_screenshot
from adaptivepac.ui.draw import theme, widgets
from adaptivepac.ui.draw.canvas import Box, Canvas
from adaptivepac.ui.hud import learning, panels
from adaptivepac.ui.input.menu import Item
from adaptivepac.ui.input.pilots import ScriptPilot
from adaptivepac.ui.scene import CALM, FLUID
from adaptivepac.ui.scenes.game import GameScene, SessionView, save_item

if TYPE_CHECKING:
    from adaptivepac.play.live_session import LiveSession
    from adaptivepac.ui.app import App

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 20, 50, inf)
_LOUDEST_SPEED = 2
_BURST_SECONDS, _BURST_STEPS = 0.012, 50
_SIDES = (Box(20, 16, 610, 640), Box(650, 16, 610, 640))


def speed_label(speed: float) -> str:
    return "fast-forward" if speed > FASTEST_DRAWN else f"{speed:g}×"


def changed_speed(speed: float, step: int) -> float:
    if step > 0:
        return next((faster for faster in SPEEDS if faster > speed), speed)
    return next((slower for slower in reversed(SPEEDS) if slower < speed), speed)


class DemoScene(GameScene):
    def __init__(self, app: "App", sessions: "list[LiveSession]", show: Show) -> None:
        areas = (
            [Box(side.x, side.y + 40, side.width, 452) for side in _SIDES]
            if show.rival
            else [panels.MAZE_AREA]
        )
        self.session_views = [
            SessionView(app, live, ScriptPilot(live.session), area)
            for live, area in zip(sessions, areas, strict=True)
        ]
        super().__init__(app, self.session_views[0])
        self.show, self.speed, self.played = show, show.speed, 0
        self._middle = MiddleFrame()
        self.game_view.sound = self._sound
        self.game_view.between_steps = self._between_steps

    @property
    def pace(self) -> int:
        return FLUID if self._drawn else CALM

    @property
    def _posing(self) -> bool:
        """Whether the screenshot may come from this game."""
        return self.show.screenshot is not None and self.show.games in (None, self.played + 1)

    @property
    def _drawn(self) -> bool:
        return self.speed <= FASTEST_DRAWN or self._posing

    def pause_items(self) -> list[Item]:
        learners = [session_view.live for session_view in self.session_views if session_view.live.learns]
        saves = [save_item(self.app, live, f"Save {short_name(live.request.brain)}") for live in learners]
        return [*saves, *super().pause_items()]

    def act(self, action: str) -> None:
        if action in ("left", "right"):
            self.speed = changed_speed(self.speed, 1 if action == "right" else -1)
        else:
            super().act(action)

    def advance(self, seconds: float) -> None:
        if not self._drawn:
            self._fast_forward()
            return
        for session_view in self.session_views:
            speed = min(self.speed, FASTEST_DRAWN)
            allowed = (
                inf
                if session_view.game_view.over
                else self._steps_allowed(session_view) / (speed * STEPS_PER_SECOND)
            )
            session_view.game_view.advance(min(seconds, allowed), speed)
        if all(session_view.game_view.settled for session_view in self.session_views):
            self._end_game()

    def close(self) -> None:
        for session_view in self.session_views:
            session_view.live.close()
        if self.show.screenshot:
            save_screenshot(self._middle.picture or self.app.canvas.screen, self.show.screenshot)

    def _steps_allowed(self, session_view: SessionView) -> float:
        """A patient demo stops short of a round while the one before is still being worked on."""
        session = session_view.live.session
        if not (self.show.patient and session_view.live.learns):
            return inf
        if session.learning and session.steps_to_next_round == 1:
            session_view.catch_up()
            session_view.game_view.replan()
        return session.steps_to_next_round - session.learning

    def _sound(self, name: str) -> None:
        if self.speed <= _LOUDEST_SPEED:
            self.app.speaker.play(name)

    def _between_steps(self) -> None:
        self.session_view.catch_up()
        if self._posing and not self.game_view.over:
            self._middle.offer(self.game_view.frame.step, self._picture)

    def _picture(self) -> pygame.Surface:
        self.app.draw()
        return self.app.canvas.screen.copy()

    def _fast_forward(self) -> None:
        deadline = time.perf_counter() + _BURST_SECONDS
        while self in self.app.scenes and not self._drawn and time.perf_counter() < deadline:
            for session_view in self.session_views:
                session_view.live.session.run(int(min(self._steps_allowed(session_view), _BURST_STEPS)))
                session_view.game_view.reset()
                session_view.catch_up()
                session_view.game_view.replan()
            if all(session_view.game_view.over for session_view in self.session_views):
                self._end_game()
            elif all(
                session_view.game_view.over or not self._steps_allowed(session_view)
                for session_view in self.session_views
            ):
                return

    def _end_game(self) -> None:
        for session_view in self.session_views:
            session_view.book_game()
        self.played += 1
        if self.played == self.show.games:
            self.app.quit()
            return
        for session_view in self.session_views:
            session_view.next_game()

    def draw(self, canvas: Canvas) -> None:
        request, speed = self.live.request, speed_label(self.speed)
        player, game = short_name(request.player or ""), self.played + 1
        if self.show.rival:
            for session_view, side in zip(self.session_views, _SIDES, strict=True):
                self._draw_side(canvas, session_view, side)
            overlay, _, _, pause = self.view_hints()
            widgets.key_hints(canvas, [("← →", f"Speed: {speed}"), pause, overlay], (24, 686))
            terms = f"Game {game:,}  ·  scripted player {player}  ·  seed {request.seed}"
            canvas.text(terms, (1256, 686), 16, theme.MUTED, align="right", room=600)
            return
        self._draw_field(canvas, self.session_view)
        rows = (("Scripted player", player), ("Ghosts", short_name(request.brain)), ("Game", f"{game:,}"))
        panels.draw_score(canvas, request.maze, self.game_view.frame, "Demo", rows)
        self.draw_hud(canvas, ("← →", f"Speed: {speed}"))

    def _draw_field(self, canvas: Canvas, session_view: SessionView) -> None:
        maze_view = session_view.game_view.maze_view
        if self._drawn:
            session_view.game_view.draw(canvas, session_view.draw_overlay)
            words = "Out of time" if session_view.game_view.frame.outcome == Outcome.TIMED_OUT else ""
        else:
            maze_view.draw(canvas, maze_view.maze.pellets & False)
            words = "Fast-forward"
        if words:
            widgets.banner(canvas, words, canvas.on_page(maze_view.place.center))

    def _draw_side(self, canvas: Canvas, session_view: SessionView, side: Box) -> None:
        live = session_view.live
        name = short_name(live.request.brain)
        canvas.text(name, (side.centerx, side.y + 18), 26, bold=True, align="centre", room=side.width)
        self._draw_field(canvas, session_view)
        inside = panels.panel(canvas, Box(side.x, side.bottom - 140, side.width, 140), "Interest")
        learning.draw_figure(canvas, live, Box(inside.x, inside.y - 2, 234, 0))
        plot = Box(inside.x + 268, inside.y + 4, inside.width - 276, inside.height - 14)
        learning.draw_history(canvas, live, plot)
        news = "These ghosts do not learn" if not live.learns else ""
        if live.reports:
            news = f"#{live.reports[-1].round}  {learning.who_changed(live.reports[-1])}"
        canvas.text(news, (plot.x - 8, inside.y - 20), 15, theme.MUTED, room=plot.width - 90)
        if live.forecast is not None:
            at = plot.right + 8, inside.y - 20
            canvas.text(f"forecast {live.forecast:.2f}", at, 15, theme.FORECAST, align="right")
