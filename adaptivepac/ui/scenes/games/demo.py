"""A scripted player against one brain, or against two side by side, at any speed."""

import time
from dataclasses import dataclass
from math import inf
from typing import TYPE_CHECKING

import pygame

from adaptivepac.sim.rules import STEPS_PER_SECOND, Outcome
from adaptivepac.ui.app import App
from adaptivepac.ui.capture.screenshot import MiddleFrame, save_screenshot
from adaptivepac.ui.draw import theme, widgets
from adaptivepac.ui.draw.canvas import Box, Canvas
from adaptivepac.ui.hud import interest, panels
from adaptivepac.ui.input.menu import Item
from adaptivepac.ui.input.pilots import ScriptPilot
from adaptivepac.ui.scene import CALM, FLUID
from adaptivepac.ui.scenes.games.game import GameScene, SessionView, save_item
from adaptivepac.ui.show import FASTEST_DRAWN, Show
from adaptivepac.ui.teams import plain_name

if TYPE_CHECKING:
    from adaptivepac.play.live_session import LiveSession

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 20, 50, inf)
_FASTEST_CARD = 4  # any faster, and the card of a level would flash
_BURST_SECONDS, _BURST_STEPS = 0.012, 50
_SIDES = (Box(20, 16, 610, 640), Box(650, 16, 610, 640))


def speed_label(speed: float) -> str:
    return "fast-forward" if speed > FASTEST_DRAWN else f"{speed:g}×"


def changed_speed(speed: float, step: int) -> float:
    if step > 0:
        return next((faster for faster in SPEEDS if faster > speed), speed)
    return next((slower for slower in reversed(SPEEDS) if slower < speed), speed)


@dataclass
class Tally:
    """How one team has done so far."""

    caught: int = 0
    cleared: int = 0
    points: int = 0
    """The player's, over the finished games or runs."""


class DemoScene(GameScene):
    """Under the arcade rules, a whole run counts as one of the show's games."""

    def __init__(self, app: App, sessions: "list[LiveSession]", show: Show) -> None:
        areas = (
            [Box(side.x, side.y + 40, side.width, 452) for side in _SIDES]
            if show.rival
            else [panels.MAZE_AREA]
        )
        self.session_views = [
            SessionView(app, live, ScriptPilot(live.session, live), area)
            for live, area in zip(sessions, areas, strict=True)
        ]
        super().__init__(app, self.session_views[0])
        self.show, self.speed, self.played = show, show.speed, 0
        self.tallies = [Tally() for _ in sessions]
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
        saves = [save_item(self.app, live, f"Snapshot of {plain_name(live.spec.brain)}") for live in learners]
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
        speed = min(self.speed, FASTEST_DRAWN)
        for session_view in self.session_views:
            game_view = session_view.game_view
            left = session_view.after_card(seconds * max(speed, 1)) / max(speed, 1)
            allowed = (
                inf if game_view.over else self._steps_allowed(session_view) / (speed * STEPS_PER_SECOND)
            )
            game_view.advance(min(left, allowed), speed)
        self._go_on()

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

    def _sound(self, name: str, loudness: float) -> None:
        self.app.speaker.play_at_speed(name, loudness, self.speed)

    def _between_steps(self) -> None:
        self.session_view.catch_up()
        if self._posing and not self.game_view.over:
            self._middle.offer(self.live.run.status.steps, self._picture)

    def _picture(self) -> pygame.Surface:
        self.app.draw()
        return self.app.canvas.screen.copy()

    def _fast_forward(self) -> None:
        deadline = time.perf_counter() + _BURST_SECONDS
        while self in self.app.scenes and not self._drawn and time.perf_counter() < deadline:
            for session_view in self.session_views:
                game_view = session_view.game_view
                session_view.live.run.rush(int(min(self._steps_allowed(session_view), _BURST_STEPS)))
                game_view.reset()
                session_view.catch_up()
                game_view.replan()
                session_view.card_seconds = 0
                if game_view.over:
                    game_view.skip_ending()
            self._go_on()
            if not any(self._steps_allowed(view) for view in self.session_views if not view.game_view.over):
                return

    def _go_on(self) -> None:
        """A run goes on to its next life by itself. The next game or run waits for both sides."""
        for session_view, tally in zip(self.session_views, self.tallies, strict=True):
            if session_view.game_view.settled and not session_view.live.run.over:
                _count_game(session_view.live, tally)
                session_view.next_game()
        if not all(session_view.game_view.settled for session_view in self.session_views):
            return
        for session_view, tally in zip(self.session_views, self.tallies, strict=True):
            _count_game(session_view.live, tally)
            tally.points += session_view.live.run.status.score
            with self.app.carrying_on("The replay"):
                self.app.profile.replays.add_passing(session_view.live.run.replay())
        self.played += 1
        if self.played == self.show.games:
            self.app.quit()
            return
        for session_view in self.session_views:
            session_view.next_game()

    def draw(self, canvas: Canvas) -> None:
        live, speed = self.live, ("← →", f"Speed: {speed_label(self.speed)}")
        unit, number = "Run" if not live.spec.is_classic else "Game", f"{self.played + 1:,}"
        if self.show.rival:
            for session_view, tally, side in zip(self.session_views, self.tallies, _SIDES, strict=True):
                self._draw_side(canvas, session_view, tally, side)
            overlay, _, _, pause = self.view_hints()
            widgets.key_hints(canvas, [speed, pause, overlay], (24, 686))
            terms = f"{unit} {number}  ·  scripted player {live.player_name}  ·  seed {live.spec.seed}"
            canvas.text(terms, (1256, 686), 16, theme.MUTED, align="right", room=600)
            return
        self._draw_maze(canvas, self.session_view)
        rows = ("Scripted player", live.player_name), ("Ghosts", plain_name(live.spec.brain))
        self.draw_score(
            canvas, "Demo", (*rows, (unit, number)), f"Demo, run {number}" if not live.spec.is_classic else ""
        )
        self.draw_team(canvas, self.game_view, speed)
        self.draw_right_side(canvas)

    def _draw_maze(self, canvas: Canvas, session_view: SessionView) -> None:
        maze_view = session_view.game_view.maze_view
        if self._drawn:
            session_view.draw(canvas)
            if self.speed <= _FASTEST_CARD and self.app.scenes[-1] is self:
                session_view.draw_card(canvas)
            words = "Out of time" if session_view.game_view.frame.outcome == Outcome.TIMED_OUT else ""
        else:
            if session_view.live.spec.is_classic:  # a run's mazes would flash by
                maze_view.draw(canvas, maze_view.maze.pellets & False)
            words = "Fast-forward"
        if words:
            widgets.banner(canvas, words, maze_view.area.center)

    def _draw_side(self, canvas: Canvas, session_view: SessionView, tally: Tally, side: Box) -> None:
        live = session_view.live
        name = plain_name(live.spec.brain)
        canvas.text(name, (side.x + 18, side.y + 18), 26, bold=True, room=side.width - 320)
        now = f"{live.run.status.score:,} points"
        if not live.spec.is_classic:
            now = f"Level {live.run.status.level}  ·  lives {live.run.status.lives}  ·  {now}"
        canvas.text(now, (side.right - 18, side.y + 20), 16, theme.MUTED, align="right")
        self._draw_maze(canvas, session_view)
        half = Box(side.x, side.bottom - 140, side.width / 2 - 5, 140)
        rows = (
            ("Caught the player", f"{tally.caught:,}"),
            ("Mazes cleared", f"{tally.cleared:,}"),
            ("Average score", f"{round(tally.points / self.played):,}" if self.played else "–"),
        )
        widgets.facts(canvas, rows, panels.panel(canvas, half, "Tally"))
        reading = live.session.meter.reading
        games = widgets.counted(reading.games, "game")
        interest.draw_range(
            canvas, reading, panels.panel(canvas, half.move(half.width + 10, 0), "Interest", games)
        )


def _count_game(live: "LiveSession", tally: Tally) -> None:
    live.end_game()
    tally.caught += live.session.outcome == Outcome.CAUGHT
    tally.cleared += live.session.outcome == Outcome.CLEARED
