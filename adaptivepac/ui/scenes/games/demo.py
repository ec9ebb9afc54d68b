"""A scripted player against one brain, or against two side by side, at any speed."""

import time
from collections import Counter
from dataclasses import dataclass
from math import inf
from pathlib import Path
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
from adaptivepac.ui.scenes.games.game import GameScene, snapshot_item
from adaptivepac.ui.scenes.games.stage import Stage
from adaptivepac.ui.teams import plain_name

if TYPE_CHECKING:
    from adaptivepac.play.live_session import LiveSession

FASTEST_DRAWN = 100  # times a person's pace
_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 20, 50, inf)
_FASTEST_CARD = 4  # any faster, and the card of a level would flash
_BURST_SECONDS = 0.012
_BURST_STEPS = 50
_SIDES = (Box(20, 16, 610, 640), Box(650, 16, 610, 640))


@dataclass(frozen=True)
class Show:
    """How a demo is shown."""

    rival: str | None = None
    """A second brain, set beside the first."""
    speed: float = 1
    games: int | None = None
    screenshot: Path | None = None
    patient: bool = False
    """Hold the game when it is about to outrun the learner."""


def speed_label(speed: float) -> str:
    return "fast-forward" if speed > FASTEST_DRAWN else f"{speed:g}×"


def changed_speed(speed: float, step: int) -> float:
    if step > 0:
        return next((faster for faster in _SPEEDS if faster > speed), speed)
    return next((slower for slower in reversed(_SPEEDS) if slower < speed), speed)


class _Side(Stage):
    """One team's stage, with how that team has done so far."""

    def __init__(self, app: App, live: "LiveSession", area: Box) -> None:
        super().__init__(app, live, ScriptPilot(live.run), area)
        self.outcomes = Counter[Outcome]()
        self.points = 0

    def next_game(self) -> None:
        self.outcomes[self.live.session.outcome] += 1
        self.points += self.live.run.status.score * self.live.run.over
        self.live.next_game()
        self.show_next_game()


class DemoScene(GameScene):
    """A whole run counts as one of the show's games."""

    def __init__(self, app: App, sessions: "list[LiveSession]", show: Show) -> None:
        areas = (
            [Box(side.x, side.y + 40, side.width, 490) for side in _SIDES]
            if show.rival
            else [panels.MAZE_AREA]
        )
        self.sides = [_Side(app, live, area) for live, area in zip(sessions, areas, strict=True)]
        super().__init__(app, self.sides[0])
        self.show, self.speed, self.played = show, show.speed, 0
        self._middle = MiddleFrame()
        self.game_view.sound = lambda name, loudness: app.speaker.play_at_speed(name, loudness, self.speed)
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
        learners = [side.live for side in self.sides if side.live.learns]
        saves = [
            snapshot_item(self.app, live, f"Snapshot of {plain_name(live.spec.brain)}") for live in learners
        ]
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
        for side in self.sides:
            left = side.after_card(seconds * max(speed, 1)) / max(speed, 1)
            side.game_view.advance(min(left, self._steps_allowed(side) / (speed * STEPS_PER_SECOND)), speed)
        self._go_on()

    def close(self) -> None:
        for side in self.sides:
            side.live.close()
        if self.show.screenshot:
            save_screenshot(self._middle.picture or self.app.canvas.screen, self.show.screenshot)

    def _steps_allowed(self, side: _Side) -> float:
        """A patient demo stops short of a round while the one before is still being worked on."""
        session = side.live.session
        if side.game_view.over or not (self.show.patient and side.live.learns):
            return inf
        if session.learning and session.steps_to_next_round == 1:
            side.catch_up()
            side.game_view.replan()
        return session.steps_to_next_round - session.learning

    def _between_steps(self) -> None:
        self.stage.catch_up()
        if self._posing and not self.game_view.over:
            self._middle.offer(self.live.run.status.steps, self._picture)

    def _picture(self) -> pygame.Surface:
        self.app.draw()
        return self.app.canvas.screen.copy()

    def _fast_forward(self) -> None:
        deadline = time.perf_counter() + _BURST_SECONDS
        while self in self.app.scenes and not self._drawn and time.perf_counter() < deadline:
            for side in self.sides:
                side.live.run.rush(int(min(self._steps_allowed(side), _BURST_STEPS)))
                side.catch_up()
                side.game_view.reset()
                side.card_seconds = 0
                if side.game_view.over:
                    side.game_view.skip_ending()
            self._go_on()
            if not any(self._steps_allowed(side) for side in self.sides if not side.game_view.over):
                return

    def _go_on(self) -> None:
        """A run goes on to its next life by itself. The next run waits for both sides."""
        for side in self.sides:
            if side.game_view.settled and not side.live.run.over:
                side.next_game()
        if not all(side.game_view.settled for side in self.sides):
            return
        for side in self.sides:
            with self.app.carrying_on("The replay"):
                self.app.profile.replays.add_passing(side.live.run.replay())
        self.played += 1
        if self.played == self.show.games:
            self.app.quit()
            return
        for side in self.sides:
            side.next_game()

    def keys(self) -> list[tuple[str, str]]:
        return [("← →", f"Speed: {speed_label(self.speed)}"), *super().keys()]

    def draw(self, canvas: Canvas) -> None:
        live, spec = self.live, self.live.spec
        rows = [("Game" if spec.is_classic else "Run", f"{self.played + 1:,}"), ("Player", live.player_name)]
        rows += [("Model", spec.model.rpartition(":")[2])] if spec.model else []
        for side in self.sides:
            self._draw_maze(canvas, side)
        if not self.show.rival:
            self.draw_hud(canvas, "Demo", [*rows, ("Ghosts", plain_name(spec.brain))])
            return
        for side, box in zip(self.sides, _SIDES, strict=True):
            self._draw_tally(canvas, side, box)
        speed, overlay, *_, pause = self.keys()
        widgets.key_hints(canvas, [speed, pause, overlay], (24, 686))
        terms = "  ·  ".join(" ".join(row) for row in (*rows, ("Seed", str(spec.seed))))
        canvas.text(terms, (1256, 686), 16, theme.MUTED, align="right", room=600)

    def _draw_maze(self, canvas: Canvas, side: _Side) -> None:
        maze_view = side.game_view.maze_view
        if not self._drawn:
            widgets.banner(canvas, "Fast-forward", maze_view.area.center)
            return
        side.draw(canvas)
        if self.speed <= _FASTEST_CARD and self.on_top:
            side.draw_card(canvas)
        if side.game_view.frame.outcome == Outcome.TIMED_OUT:
            widgets.banner(canvas, "Out of time", maze_view.area.center)

    def _draw_tally(self, canvas: Canvas, side: _Side, box: Box) -> None:
        live, status = side.live, side.live.run.status
        canvas.text(
            plain_name(live.spec.brain), (box.x + 18, box.y + 18), 26, bold=True, room=box.width - 320
        )
        run = "" if live.spec.is_classic else f"Level {status.level}  ·  lives {status.lives}  ·  "
        canvas.text(
            f"{run}{status.score:,} points", (box.right - 18, box.y + 20), 16, theme.MUTED, align="right"
        )
        plate = Box(box.x, box.bottom - 100, box.width, 100)
        canvas.box(plate)
        rows = (
            ("Caught the player", f"{side.outcomes[Outcome.CAUGHT]:,}"),
            ("Mazes cleared", f"{side.outcomes[Outcome.CLEARED]:,}"),
            ("Average score", f"{round(side.points / self.played):,}" if self.played else "–"),
        )
        half = Box(plate.x + 24, plate.y + 10, plate.width / 2 - 48, 0)
        widgets.facts(canvas, rows, half)
        interest.draw_gauge(canvas, interest.live_reading(live.session), half.move(plate.width / 2, 18))
