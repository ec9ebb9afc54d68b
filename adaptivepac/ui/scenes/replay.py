"""Watching a kept game, and the list of them."""

from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from adaptivepac.sim.log import Frame, GameLog
from adaptivepac.sim.maze import GHOSTS
from adaptivepac.sim.rules import STEPS_PER_SECOND
from adaptivepac.storage import replays
from adaptivepac.storage.replays import Replay
from adaptivepac.ui.draw import theme, widgets
from adaptivepac.ui.draw.canvas import Box, Canvas
from adaptivepac.ui.draw.game_view import GameView
from adaptivepac.ui.draw.maze_view import MazeView
from adaptivepac.ui.draw.shapes import Point
from adaptivepac.ui.hud import panels
from adaptivepac.ui.input.menu import Item
from adaptivepac.ui.scene import FLUID, STILL, Scene
from adaptivepac.ui.scenes.base import SIDE, Page
from adaptivepac.ui.scenes.loading import when_ready

if TYPE_CHECKING:
    from adaptivepac.ui.app import App

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8)
_ENDINGS = {"caught": "caught", "cleared": "cleared", "timed_out": "out of time", "playing": "unfinished"}
_PANEL = Box(990, 20, 270, 290)
_TIMELINE = Box(1008, 266, 234, 8)


def _facts(replay: Replay) -> list[tuple[str, str]]:
    return [
        ("Player", f"{replay.player} (scripted)" if replay.player else "you"),
        ("Ghosts", replay.brain),
        ("Maze", replay.maze.name),
        ("Challenge", replay.challenge),
        ("Ending", _ENDINGS[replay.game.outcome]),
    ]


class LogPilot:
    def __init__(self, log: GameLog) -> None:
        self.log = log
        self.seek(0)

    def seek(self, step: int) -> None:
        from adaptivepac.sim.replay import frames

        self._frames = islice(frames(self.log), min(max(step, 0), self.log.steps), None)
        self._coming: Frame = next(self._frames)
        self.take()

    def plan(self) -> Frame:
        return self._coming

    def take(self) -> None:
        self.frame = self._coming
        self._coming = next(self._frames, self.frame)


class ReplayScene(Scene):
    def __init__(self, app: "App", replay: Replay) -> None:
        super().__init__(app)
        self._replay = replay
        self._pilot = LogPilot(replay.log)
        self.game_view = GameView(replay.maze.maze, panels.MAZE_AREA, self._pilot)
        self.game_view.sound = app.speaker.play
        self.game_view.between_steps = self._show_changes
        self.paused = False
        self._speed = _SPEEDS.index(1)
        self.stop_at_end = False

    @property
    def ended(self) -> bool:
        return (
            self.game_view.settled
            if self.game_view.over
            else self.game_view.frame.step == self._pilot.log.steps
        )

    @property
    def pace(self) -> int:
        return STILL if self.paused else FLUID

    def advance(self, seconds: float) -> None:
        if not self.paused:
            self.game_view.advance(seconds, _SPEEDS[self._speed])
            self.paused = self.ended
            if self.ended and self.stop_at_end:
                self.app.quit()

    def interrupt(self) -> None:
        self.paused = not self.stop_at_end

    def act(self, action: str) -> None:
        if action == "back":
            self.app.pop()
        elif action in ("pause", "confirm"):
            if self.paused and self.game_view.frame.step == self._pilot.log.steps:
                self._seek(0)
            self.paused = not self.paused
        elif action in ("left", "right"):
            self._seek(self.game_view.frame.step + (1 if action == "right" else -1))
        elif action in ("up", "down"):
            self._speed = min(max(self._speed + (1 if action == "up" else -1), 0), len(_SPEEDS) - 1)

    def point(self, at: Point, clicked: bool) -> None:
        if clicked and _TIMELINE.inflate(12, 28).collidepoint(at):
            self._seek(round((at[0] - _TIMELINE.x) / _TIMELINE.width * self._pilot.log.steps))

    def _seek(self, step: int) -> None:
        self.paused = True
        if step == self.game_view.frame.step + 1:
            self._pilot.take()
        else:
            self._pilot.seek(step)
        self.game_view.reset()

    def _show_changes(self) -> None:
        self.game_view.renew(
            ghost for step, ghost in self._replay.changes if step == self.game_view.frame.step
        )

    def draw(self, canvas: Canvas) -> None:
        frame, replay, steps = self.game_view.frame, self._replay, self._pilot.log.steps
        self.game_view.draw(canvas)
        rows = (
            ("Step", f"{frame.step:,} of {steps:,}"),
            ("Time", f"{frame.step / STEPS_PER_SECOND:.1f} s"),
            ("Speed", "paused" if self.paused else f"{_SPEEDS[self._speed]:g}×"),
        )
        panels.draw_score(canvas, replay.maze.maze, frame, "Replay", rows)
        so_far = [ghost for step, ghost in replay.changes if step <= frame.step]
        panels.draw_ghosts(canvas, [panels.change_note(so_far.count(ghost)) for ghost in range(GHOSTS)])
        inside = panels.panel(canvas, _PANEL, "This game")
        widgets.facts(canvas, [("Played", _when(replay)), *_facts(replay)], inside, 15.5)
        canvas.text("Dots mark changed ghosts", (inside.x, _TIMELINE.bottom + 18), 14, theme.MUTED)
        widgets.bar(canvas, _TIMELINE, frame.step / steps, theme.ACCENT)
        for step, ghost in replay.changes[:200]:
            x = _TIMELINE.x + _TIMELINE.width * min(step / steps, 1)
            canvas.dot(x, _TIMELINE.y - 10 - 10 * ghost, 8, theme.GHOST_CAST[ghost].colour)
        hints = (
            ("Enter", "Play" if self.paused else "Pause"),
            ("← →", "One step"),
            ("↑ ↓", "Speed"),
            ("Esc", "Back"),
        )
        panels.draw_keys(canvas, hints)


def _when(replay: Replay) -> str:
    try:
        return f"{replay.played.astimezone():%d %b %H:%M}"
    except (OverflowError, ValueError, OSError):
        return "unknown"


def watch(app: "App", path: Path, replay: Replay) -> ReplayScene:
    replays.verify(replay, path)
    scene = ReplayScene(app, replay)
    app.push(scene)
    return scene


class ReplaysPage(Page):
    title = "Replays"

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._kept = sorted(replays.recent(), key=lambda kept: kept[1].player is not None)
        self._boards = [
            MazeView(replay.maze.maze, Box(SIDE.x, 120, SIDE.width, 360)) for _, replay in self._kept
        ]

    def items(self) -> list[Item]:
        items = [
            Item(
                f"{_when(replay)}   {f'demo: {replay.player}' if replay.player else 'you'}",
                partial(when_ready, self.app, partial(watch, self.app, path, replay)),
                f"{_ENDINGS[replay.game.outcome]}, {replay.score:,}",
                hint=str(path),
            )
            for path, replay in self._kept
        ]
        kept = f"Your last {replays.KEPT['play']} games are kept here, and {replays.KEPT['demo']} demos."
        return items or [Item("No games yet", self.leave, hint=kept)]

    def draw_side(self, canvas: Canvas) -> None:
        if self._kept:
            self._boards[self.menu.index].draw_start(canvas)
            widgets.facts(canvas, _facts(self._kept[self.menu.index][1]), Box(SIDE.x + 100, 500, 336, 0))
