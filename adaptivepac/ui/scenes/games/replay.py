"""Watching a kept game or a whole run."""

from collections.abc import Sequence

from adaptivepac.play.run.events import Event
from adaptivepac.sim.log import Frame, GameLog
from adaptivepac.sim.maze import Maze
from adaptivepac.sim.rules import STEPS_PER_SECOND, Outcome
from adaptivepac.storage.formats.replays import Replay
from adaptivepac.ui.app import App
from adaptivepac.ui.draw import theme, widgets
from adaptivepac.ui.draw.canvas import Box, Canvas
from adaptivepac.ui.draw.game_view import GameView
from adaptivepac.ui.draw.recap import Recap
from adaptivepac.ui.draw.shapes import Point
from adaptivepac.ui.hud import panels
from adaptivepac.ui.hud.hud import draw_hud
from adaptivepac.ui.scene import FLUID, STILL, Scene
from adaptivepac.ui.teams import plain_name

_SLOWEST = 0.25  # times the game's own pace
_FASTEST = 8
_PANEL = Box(panels.RIGHT_SIDE.topleft, (panels.RIGHT_SIDE.width, 280))
_TIMELINE = Box(_PANEL.x + 18, _PANEL.bottom - 48, _PANEL.width - 36, 8)
_ENDINGS = {Outcome.CAUGHT: (theme.ALERT, 0), Outcome.CLEARED: (theme.GOLD, 2)}  # a colour and a rim
_SECONDS_BEFORE_A_GAME = 0.5


class ReplayPilot:
    def __init__(self, replay: Replay) -> None:
        from adaptivepac.play.run.playback import Playback

        self.playback, self._logs = Playback(replay), replay.logs
        self.seek(0)

    def seek(self, index: int) -> None:
        self.index = min(max(index, 0), self.playback.length - 1)
        self.moment = self.playback.at(self.index)

    @property
    def at_end(self) -> bool:
        return self.index == self.playback.length - 1

    @property
    def maze(self) -> Maze:
        return self._logs[self.moment.game].maze

    @property
    def frame(self) -> Frame:
        return self.moment.frame

    @property
    def events(self) -> Sequence[Event]:
        return self.moment.events

    @property
    def danger(self) -> float:
        return self.moment.status.danger

    def plan(self) -> Frame:
        return self.frame if self.at_end else self.playback.at(self.index + 1).frame

    def take(self) -> None:
        self.seek(self.index + 1)


class ReplayScene(Scene):
    def __init__(self, app: App, replay: Replay, stop_at_end: bool = False) -> None:
        self.app, self._replay, self._stop_at_end = app, replay, stop_at_end
        self._speed = 1.0
        self.pilot = ReplayPilot(replay)
        self.game_view = GameView(self.pilot.maze, panels.MAZE_AREA, self.pilot, replay.brain)
        self.game_view.sound = lambda name, loudness: app.speaker.play_at_speed(name, loudness, self._speed)
        self.game_view.between_steps = self._show_changes
        self.recap: Recap | None = None
        self.paused = False

    @property
    def pace(self) -> int:
        return STILL if self.paused else FLUID

    def advance(self, seconds: float) -> None:
        game_view = self.game_view
        if self.paused:
            return
        if self.recap:
            self.recap.advance(seconds * self._speed)
            if self.recap.done:
                self._go_on()
            return
        game_view.advance(seconds, self._speed)
        if game_view.settled or (self.pilot.at_end and not game_view.over):
            logs = self._replay.logs[: self.pilot.moment.game + 1]
            self.recap = None if self._stop_at_end else recap_of(game_view, logs)
            if not self.recap:
                self._go_on()

    def _go_on(self) -> None:
        self.recap = None
        if not self.pilot.at_end:
            self._show(self.pilot.index + 1)
            self.game_view.held = _SECONDS_BEFORE_A_GAME
        elif self._stop_at_end:
            self.app.quit()
        else:
            self.paused = True

    def interrupt(self) -> None:
        self.paused = not self._stop_at_end

    def act(self, action: str) -> None:
        if action == "back":
            self.app.pop()
        elif action in ("pause", "confirm"):
            if self.paused and self.pilot.at_end and not self.recap:
                self._show(0)
            self.paused = not self.paused
        elif action in ("left", "right"):
            self.paused = True
            self._show(self.pilot.index + (1 if action == "right" else -1))
        elif action in ("up", "down"):
            self._speed = min(max(self._speed * (2 if action == "up" else 0.5), _SLOWEST), _FASTEST)
        elif action == "details":
            starts = self.pilot.playback.starts
            self._show(starts[(self.pilot.moment.game + 1) % len(starts)])

    def point(self, at: Point, clicked: bool) -> None:
        if clicked and _TIMELINE.inflate(12, 28).collidepoint(at):
            self.paused = True
            self._show(round((at[0] - _TIMELINE.x) / _TIMELINE.width * (self.pilot.playback.length - 1)))

    def _show(self, index: int) -> None:
        self.recap = None
        self.pilot.seek(index)
        self.game_view.reset(self.pilot.maze)

    def _show_changes(self) -> None:
        steps = self.pilot.moment.status.steps
        self.game_view.renew(ghost for step, ghost in self._replay.changes if step == steps)

    def draw(self, canvas: Canvas) -> None:
        replay, status = self._replay, self.pilot.moment.status
        self.game_view.maze_view.calm = self.app.settings.reduced_motion
        (self.recap or self.game_view).draw(canvas)
        rows = (
            ("Step", f"{status.steps:,} of {replay.steps:,}"),
            ("Time", f"{status.steps / STEPS_PER_SECOND:.1f} s"),
            ("Speed", "paused" if self.paused else f"{self._speed:g}×"),
        )
        keys = [("Enter", "Play" if self.paused else "Pause"), ("← →", "One step"), ("↑ ↓", "Speed")]
        keys += [] if replay.is_classic else [(self.app.controls.label("details"), "Next life or level")]
        title, run = ("Replay", None) if replay.is_classic else (f"Level {status.level} · Replay", status)
        draw_hud(canvas, self.game_view, title, status.score, run, rows, [*keys, ("Esc", "Back")])
        self._draw_facts(canvas)

    def _draw_facts(self, canvas: Canvas) -> None:
        replay, playback = self._replay, self.pilot.playback
        rows = (
            ("Played", widgets.moment(replay.played)),
            ("Player", replay.player or "you"),
            ("Ghosts", plain_name(replay.brain)),
            ("Maze", self.pilot.maze.name),
            ("Challenge", replay.challenge),
            ("Final score", f"{replay.score:,}"),
        )
        widgets.facts(
            canvas, rows, panels.panel(canvas, _PANEL, "This game" if replay.is_classic else "This run"), 15
        )
        last = max(playback.length - 1, 1)
        widgets.bar(canvas, _TIMELINE, self.pilot.index / last, theme.ACCENT)
        for start, log in zip(playback.starts, replay.logs, strict=True):
            if log.outcome in _ENDINGS:
                x = _TIMELINE.x + _TIMELINE.width * (start + log.steps) / last
                canvas.dot(x, _TIMELINE.y - 10, 9, *_ENDINGS[log.outcome])
        canvas.text("Dot: caught. Ring: cleared", (_TIMELINE.x, _TIMELINE.bottom + 18), 14, theme.MUTED)


def recap_of(ended: GameView, logs: Sequence[GameLog]) -> Recap | None:
    """The last seconds of the last of these games, with the habit behind its trap if a trap ended it."""
    from adaptivepac.play.dossier.words import habit_behind

    trap = ended.frame.trap if ended.frame.trapped else None
    return Recap.of(ended, habit_behind(trap.trap, logs[-1], logs[:-1]) if trap else "")
