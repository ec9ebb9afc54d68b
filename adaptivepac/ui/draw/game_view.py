"""A game in motion on a maze. Play, demos and replays differ only in their pilot."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from math import dist, inf
from typing import Protocol

from adaptivepac.brains.report import Report
from adaptivepac.play.run.events import Event, EventKind
from adaptivepac.sim.log import Frame
from adaptivepac.sim.maze import RIGHT, STAY, Maze
from adaptivepac.sim.rules import STEPS_PER_SECOND, Mode, Outcome
from adaptivepac.ui.cues import Cues
from adaptivepac.ui.draw import effects, figures, sprites, theme, traps
from adaptivepac.ui.draw.callouts import Callouts
from adaptivepac.ui.draw.canvas import Box, Canvas
from adaptivepac.ui.draw.maze_view import MazeView
from adaptivepac.ui.draw.motion import Motion
from adaptivepac.ui.draw.shapes import Point

_ROUNDING = 1e-6
_CLOSING_SECONDS = 0.12
_BEAT_SECONDS = 0.4  # the game stands still for so long when a ghost is eaten
_RECENT_STEPS = 24
_CALLOUT_CELLS = 2.7  # "Bluff!" floats so far above or below the fish
_FASTEST_TINTED = 2  # any faster, and the walls would flash at the end of each game


class Pilot(Protocol):
    @property
    def frame(self) -> Frame: ...

    @property
    def events(self) -> Sequence[Event]:
        """The events of the last step."""

    @property
    def danger(self) -> float: ...

    def plan(self) -> Frame:
        """The frame that the next step will give."""

    def take(self) -> None:
        """Takes the step that was last planned."""


class GameView:
    def __init__(self, maze: Maze, area: Box, pilot: Pilot, brain: str = "") -> None:
        self.maze_view = MazeView(maze, area)
        self.maze_view.look = theme.look(brain)
        self.pilot = pilot
        self.between_steps: Callable[[], object] = lambda: None
        """Where the ghosts may change: a step has been taken, and the next is not planned yet."""
        self.sound: Callable[[str, float], None] | None = None
        self.revealing = True
        """Whether anything shows of what the ghosts think or learn."""
        self._cues = Cues()
        self.since_lesson = inf
        """Seconds since the ghosts finished a round of learning."""
        self._tinting = True
        self.reset()

    def reset(self, maze: Maze | None = None) -> None:
        """Jumps to the pilot's present frame, which may be on another maze."""
        if maze is not None and maze != self.maze_view.maze:
            self.maze_view = self.maze_view.of_another(maze)
        self.frame = self.coming = self.pilot.frame
        self.recent = deque([self.frame], maxlen=_RECENT_STEPS + 1)
        self.motion = Motion(self.maze_view.maze, self.frame)
        self.facing = RIGHT if self.frame.heading == STAY else self.frame.heading
        self.since_end = 0.0
        self.held = 0.0
        """Seconds for which the game will stand still."""
        self._callouts = Callouts()
        self._whole_fright = self._whole_prize = 0
        self._note_timers()
        self.replan()

    @property
    def over(self) -> bool:
        return self.frame.outcome != Outcome.PLAYING

    @property
    def settled(self) -> bool:
        """The game is over, and its ending has been shown."""
        return self.since_end >= effects.ENDING_SECONDS

    @property
    def catcher(self) -> int:
        assert self.frame.catcher is not None
        return self.frame.catcher

    @property
    def _shown(self) -> Frame:
        return self.frame if self.revealing else replace(self.frame, trap=None)

    def replan(self) -> None:
        if not self.over:
            self.coming = self.pilot.plan()
            self.motion.aim(self.frame, self.coming)
            if self.coming.move != STAY:
                self.facing = self.coming.move

    def skip_ending(self) -> None:
        self.since_end = effects.ENDING_SECONDS

    def renew(self, ghosts: Iterable[int]) -> None:
        if replaced := tuple(ghosts):
            self.learned(Report(replaced=replaced))

    def learned(self, report: Report) -> None:
        self.since_lesson = 0
        if self.revealing and self._callouts.add_lesson(report) and self.sound:
            self.sound("learn", 1)

    def age(self, seconds: float) -> None:
        """Lets the effects run on, without the game."""
        self.since_lesson += seconds
        self._callouts.age(seconds)

    def advance(self, seconds: float, speed: float = 1) -> None:
        self.age(seconds)
        self._tinting = speed <= _FASTEST_TINTED
        if self.over:
            self.since_end = min(self.since_end + seconds * max(speed, 1), effects.ENDING_SECONDS)
        steps = self._after_holding(seconds * speed * STEPS_PER_SECOND)
        while not self.over and self.motion.phase + steps > 1 - _ROUNDING:
            steps = max(steps - (1 - self.motion.phase), 0)
            self._step()
            steps = self._after_holding(steps)
        if not self.over:
            self.motion.phase += steps

    def _after_holding(self, steps: float) -> float:
        waited = min(steps / STEPS_PER_SECOND, self.held)
        self.held -= waited
        return steps - waited * STEPS_PER_SECOND

    def _step(self) -> None:
        before = self.frame
        self.pilot.take()
        self.frame = self.pilot.frame
        # A bluff would tell that there was a trap.
        events = [event for event in self.pilot.events if self.revealing or event.kind != EventKind.BLUFF]
        self.recent.append(self.frame)
        self.motion.arrive()
        self._note_timers()
        self._callouts.add_step(before, self._shown, events)
        if any(event.kind == EventKind.GHOST for event in events):
            self.held = _BEAT_SECONDS
        if self.sound:
            for cue in self._cues.of_step(before, self._shown, events, self.pilot.danger):
                self.sound(*cue)
        self.between_steps()
        self.replan()

    def _note_timers(self) -> None:
        fright, prize = self.frame.fright, self.frame.prize
        self._whole_fright = max(self._whole_fright, fright) if fright else 0
        self._whole_prize = max(self._whole_prize, prize.steps_left, 1) if prize else 0

    def draw(self, canvas: Canvas, underlay: Callable[[MazeView], None] | None = None) -> None:
        view, frame, age = self.maze_view, self._shown, self.since_end
        view.look = view.look if self.revealing else "hunter"
        time = frame.step + self.motion.phase + age * STEPS_PER_SECOND
        player, *places = self.motion.places
        ghosts = figures.spread(frame, places)
        self._draw_maze(canvas)
        if underlay:
            underlay(view)
        if frame.outcome != Outcome.CLEARED:
            traps.draw_ground(view, frame, time, ghosts)
        self._callouts.draw(view, player, ghosts)
        figures.draw_power_pellets(view, frame, self.motion.phase)
        figures.draw_prize(view, frame, self._whole_prize)
        if frame.decoy and not self.over:
            figures.draw_decoy(view, frame.decoy, self.coming.decoy or frame.decoy, self.motion.phase)
        # Only a ghost that can catch the fish may hide it.
        hunters = [ghost for ghost, mode in enumerate(frame.modes) if mode == Mode.HUNTING]
        for ghost, place in enumerate(ghosts):
            if ghost not in hunters:
                self._draw_ghost(frame, frame.step + self.motion.phase, ghost, place)
        if frame.outcome not in (Outcome.CAUGHT, Outcome.CLEARED):
            if Mode.FLEEING in frame.modes and frame.fright:
                view.put_timer(player, 1.9, theme.POWER, frame.fright / self._whole_fright)
            pose = 0 if self.coming.move == STAY else int(2 * time) % sprites.POSES
            view.put_player(player, self.facing, pose)
        for ghost in hunters:
            self._draw_ghost(frame, time, ghost, ghosts[ghost])
        if frame.outcome == Outcome.CAUGHT:
            name, colour = theme.GHOST_CAST[self.catcher]
            effects.capture(view, player, self.facing, colour, age)
            words = f"{'Trapped' if frame.trapped else 'Caught'} by {name}"
            view.put_label_beside(words, player, colour, 19, age / 0.3, clear_of=ghosts)
        elif frame.outcome == Outcome.CLEARED:
            effects.victory(view, player, self.facing, age)

    def put_note(self, words: str, at: Point, colour: theme.Colour) -> None:
        """Puts words beside a place, clear of the figures and of a trap. Call it after `draw`."""
        # A figure counts for more than any stretch of a route.
        route = traps.route_ahead(self._shown)
        x, y = self.frame.player
        bluffed = traps.is_bluff(self._shown, self.pilot.events)
        callouts = [(x, y - _CALLOUT_CELLS), (x, y + _CALLOUT_CELLS)] if bluffed else []
        clear_of = [*self.motion.places * (len(route) + 1), *route, *callouts]
        self.maze_view.put_label_beside(words, at, colour, 20, clear_of=clear_of)

    def _draw_maze(self, canvas: Canvas) -> None:
        view, frame, age = self.maze_view, self.frame, self.since_end
        view.draw(canvas, frame.pellets)
        if frame.outcome == Outcome.CLEARED and self._tinting:
            view.tint_walls(theme.GOLD, age / 0.6)
        elif frame.outcome == Outcome.CAUGHT and self._tinting:
            view.tint_walls(theme.GHOST_CAST[self.catcher].colour, min(age / 0.8, 0.7))

    def _draw_ghost(self, frame: Frame, time: float, ghost: int, place: Point) -> None:
        cell = frame.ghosts[ghost]
        if ghost == frame.catcher and dist(place, cell) < 1:
            place = effects.between(place, cell, min(self.since_end / _CLOSING_SECONDS, 1))
        opacity = 1 - self.since_end if frame.outcome == Outcome.CLEARED else 1
        heading = self.coming.ghost_headings[ghost]
        figures.draw_ghost(self.maze_view, frame, time, ghost, place, heading, opacity)
