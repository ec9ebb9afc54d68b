"""Watching a kept game or a whole run, with all that the HUD showed of the ghosts."""

from collections.abc import Sequence

from adaptivepac.play.run.events import Event
from adaptivepac.players.model.guess import Guess
from adaptivepac.sim.log import Frame
from adaptivepac.sim.maze import GHOSTS, Maze
from adaptivepac.sim.rules import STEPS_PER_SECOND, Outcome
from adaptivepac.storage.formats.replays import Replay
from adaptivepac.ui.app import App
from adaptivepac.ui.draw import theme, widgets
from adaptivepac.ui.draw.canvas import Box, Canvas
from adaptivepac.ui.draw.game_view import GameView
from adaptivepac.ui.draw.recap import Recap
from adaptivepac.ui.draw.shapes import Point
from adaptivepac.ui.hud import guesses, panels
from adaptivepac.ui.scene import FLUID, STILL, Scene
from adaptivepac.ui.teams import plain_name

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8)
_PANEL = Box(990, 172, 270, 290)
_TIMELINE = Box(1008, 418, 234, 8)
_MOST_DOTS = 200
_STEPS_BEFORE_A_GAME = 4


class ReplayPilot:
    def __init__(self, replay: Replay) -> None:
        from adaptivepac.play.run.playback import Playback

        self.playback, self._logs = Playback(replay), replay.logs
        self.seek(0)

    def seek(self, index: int) -> None:
        self.index = min(max(index, 0), self.playback.length - 1)
        self.shown = self.playback.at(self.index)

    @property
    def at_end(self) -> bool:
        return self.index == self.playback.length - 1

    @property
    def maze(self) -> Maze:
        return self._logs[self.shown.game].maze

    @property
    def frame(self) -> Frame:
        return self.shown.frame

    @property
    def events(self) -> Sequence[Event]:
        return self.shown.events

    @property
    def guesses(self) -> Sequence[Guess]:
        return self.playback.guesses(self.shown)

    @property
    def danger(self) -> float:
        return self.shown.status.danger

    def plan(self) -> Frame:
        return self.frame if self.at_end else self.playback.at(self.index + 1).frame

    def take(self) -> None:
        self.seek(self.index + 1)


class ReplayScene(Scene):
    def __init__(self, app: App, replay: Replay) -> None:
        self.app, self._replay = app, replay
        self.pilot = ReplayPilot(replay)
        self.game_view = GameView(self.pilot.maze, panels.MAZE_AREA, self.pilot)
        self.game_view.sound = self._sound
        self.game_view.between_steps = self._show_changes
        self.recap: Recap | None = None
        self.paused = False
        self._speed = _SPEEDS.index(1)
        self.stop_at_end = False

    @property
    def pace(self) -> int:
        return STILL if self.paused else FLUID

    @property
    def _steps(self) -> int:
        """Counted over all the games."""
        return self.pilot.index - self.pilot.shown.game

    def advance(self, seconds: float) -> None:
        if self.paused:
            return
        game_view, speed = self.game_view, _SPEEDS[self._speed]
        if self.recap:
            self.recap.advance(seconds * speed)
            if self.recap.done:
                self._go_on()
            return
        game_view.advance(seconds, speed)
        if game_view.settled or (self.pilot.at_end and not game_view.over):
            self.recap = None if self.stop_at_end else Recap.of(game_view)
            if not self.recap:
                self._go_on()

    def _go_on(self) -> None:
        self.recap = None
        if not self.pilot.at_end:
            self._show(self.pilot.index + 1)
            self.game_view.held = _STEPS_BEFORE_A_GAME / STEPS_PER_SECOND
        elif self.stop_at_end:
            self.app.quit()
        else:
            self.paused = True

    def interrupt(self) -> None:
        self.paused = not self.stop_at_end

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
            self._speed = min(max(self._speed + (1 if action == "up" else -1), 0), len(_SPEEDS) - 1)
        elif action == "details":
            starts = self.pilot.playback.starts
            self._show(starts[(self.pilot.shown.game + 1) % len(starts)])

    def point(self, at: Point, clicked: bool) -> None:
        if clicked and _TIMELINE.inflate(12, 28).collidepoint(at):
            self.paused = True
            self._show(round((at[0] - _TIMELINE.x) / _TIMELINE.width * (self.pilot.playback.length - 1)))

    def _show(self, index: int) -> None:
        self.recap = None
        self.pilot.seek(index)
        self.game_view.reset(self.pilot.maze)

    def _sound(self, name: str, loudness: float) -> None:
        self.app.speaker.play_at_speed(name, loudness, _SPEEDS[self._speed])

    def _show_changes(self) -> None:
        self.game_view.renew(ghost for step, ghost in self._replay.changes if step == self._steps)

    def draw(self, canvas: Canvas) -> None:
        pilot, replay = self.pilot, self._replay
        self.game_view.maze_view.calm = self.app.settings.reduced_motion
        (self.recap or self.game_view).draw(canvas)
        rows = (
            ("Step", f"{self._steps:,} of {replay.steps:,}"),
            ("Speed", "paused" if self.paused else f"{_SPEEDS[self._speed]:g}×"),
            ("Time", f"{self._steps / STEPS_PER_SECOND:.1f} s"),
        )
        standing = pilot.shown.status
        if not replay.is_classic:
            panels.draw_standing(canvas, pilot.maze, pilot.frame, standing, rows[:2], "Replay")
        else:
            panels.draw_score(canvas, pilot.maze, pilot.frame, standing.score, "Replay", rows)
        so_far = [ghost for step, ghost in replay.changes if step <= self._steps]
        notes = [panels.SETTING_OUT if replay.roles else ""] * GHOSTS
        if replay.changes:
            notes = [panels.change_note(so_far.count(ghost)) for ghost in range(GHOSTS)]
        panels.draw_ghosts(canvas, (self.recap.game_view if self.recap else pilot).frame, replay.roles, notes)
        if any(replay.guesses):
            learning = bool(replay.roles or replay.changes)
            guesses.draw_guesses(canvas, pilot.playback.latest_guesses(pilot.shown), learning)
        self._draw_facts(canvas)
        hints = [("Enter", "Play" if self.paused else "Pause"), ("← →", "One step"), ("↑ ↓", "Speed")]
        if replay.run:
            hints.append((self.app.controls.label("details"), "Next life or level"))
        panels.draw_keys(canvas, [*hints, ("Esc", "Back")])

    def _draw_facts(self, canvas: Canvas) -> None:
        replay, playback = self._replay, self.pilot.playback
        inside = panels.panel(canvas, _PANEL, "This run" if replay.run else "This game")
        rows = (
            ("Played", widgets.moment(replay.played)),
            ("Player", replay.player or "you"),
            ("Ghosts", plain_name(replay.brain)),
            ("Maze", self.pilot.maze.name),
            ("Challenge", replay.challenge),
            ("Final score", f"{replay.score:,}"),
        )
        widgets.facts(canvas, rows, inside, 15.5)
        last = max(playback.length - 1, 1)
        widgets.bar(canvas, _TIMELINE, self.pilot.index / last, theme.ACCENT)
        if replay.run:
            legend = "Marks: lives lost, levels cleared"
            for start, log in zip(playback.starts, replay.logs, strict=True):
                colour = {Outcome.CAUGHT: theme.ALERT, Outcome.CLEARED: theme.GOLD}.get(log.outcome)
                if colour:
                    canvas.dot(
                        _TIMELINE.x + _TIMELINE.width * (start + log.steps) / last,
                        _TIMELINE.y - 10,
                        8,
                        colour,
                    )
        else:
            legend = "Dots mark changed ghosts" if replay.changes else ""
            for step, ghost in replay.changes[:_MOST_DOTS]:
                x = _TIMELINE.x + _TIMELINE.width * min(step / last, 1)
                canvas.dot(x, _TIMELINE.y - 10 - 10 * ghost, 8, theme.GHOST_CAST[ghost].colour)
        canvas.text(legend, (inside.x, _TIMELINE.bottom + 18), 14, theme.MUTED)
