"""A game in motion on a maze. Play, demos and replays differ only in their pilot."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from math import dist
from typing import Protocol

from adaptivepac.play.run_events import Event, Kind
from adaptivepac.players.model.guess import Guess
from adaptivepac.sim.log import Frame
from adaptivepac.sim.maze import RIGHT, STAY, Maze
from adaptivepac.sim.rules import STEPS_PER_SECOND, Mode, Outcome
from adaptivepac.ui.cues import Cues
from adaptivepac.ui.draw import effects, figures, sprites, theme
from adaptivepac.ui.draw.callouts import Callouts
from adaptivepac.ui.draw.canvas import Box, Canvas
from adaptivepac.ui.draw.maze_view import MazeView
from adaptivepac.ui.draw.motion import Motion
from adaptivepac.ui.draw.shapes import Point

_ROUNDING = 1e-6
_CLOSING_SECONDS = 0.12
_NEWS_SECONDS = 3
_BEAT_SECONDS = 0.4  # the game stands still for so long when a ghost is eaten
_MARK_SECONDS = 0.25
_RECENT_STEPS = 20
_FASTEST_TINTED = 2  # any faster, and the walls would flash at the end of each game


class Pilot(Protocol):
    @property
    def frame(self) -> Frame: ...

    @property
    def events(self) -> Sequence[Event]:
        """Of the last step. Only an arcade run has any."""

    @property
    def guesses(self) -> Sequence[Guess]:
        """Of this game so far."""

    @property
    def danger(self) -> float: ...

    def plan(self) -> Frame:
        """The frame that the next step will give."""

    def take(self) -> None:
        """Takes the step that was last planned."""


class GameView:
    def __init__(self, maze: Maze, area: Box, pilot: Pilot) -> None:
        self.maze_view = MazeView(maze, area)
        self.pilot = pilot
        self.between_steps: Callable[[], object] = lambda: None
        """Where the ghosts may change: a step has been taken, and the next is not planned yet."""
        self.sound: Callable[[str, float], None] | None = None
        self.revealing = True
        """Whether anything shows of what the ghosts think or learn."""
        self._cues = Cues()
        self._renewals: dict[int, float] = {}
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
        self._ambushes = dict.fromkeys(figures.ambushes(self.frame), 1.0)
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
    def renewed(self) -> list[int]:
        """The ghosts that changed in the last few seconds."""
        return list(self._renewals)

    def replan(self) -> None:
        if not self.over:
            self.coming = self.pilot.plan()
            self.motion.aim(self.frame, self.coming)
            if self.coming.move != STAY:
                self.facing = self.coming.move

    def skip_ending(self) -> None:
        self.since_end = effects.ENDING_SECONDS

    def renew(self, ghosts: Iterable[int]) -> None:
        if (renewed := dict.fromkeys(ghosts, 0.0)) and self.revealing:
            self._renewals |= renewed
            if self.sound and self._shows_renewals:
                self.sound("learn", 1)

    @property
    def _shows_renewals(self) -> bool:
        """Ghosts that show what they mean to do need no halo to show that they think."""
        return not any(intent.doing for intent in self.frame.intents)

    def age(self, seconds: float) -> None:
        """Lets the effects run on, without the game."""
        ages = ((ghost, age + seconds) for ghost, age in self._renewals.items())
        self._renewals = {ghost: age for ghost, age in ages if age < _NEWS_SECONDS}
        self._callouts.age(seconds)
        # Marks fade in and out, so that a ghost that changes its mind makes no flicker.
        current, change = figures.ambushes(self.frame), seconds / _MARK_SECONDS
        faded = {mark: shown - change for mark, shown in self._ambushes.items() if shown > change}
        self._ambushes = faded | {mark: min(self._ambushes.get(mark, 0) + change, 1) for mark in current}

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
        self.frame, events = self.pilot.frame, self.pilot.events
        self.recent.append(self.frame)
        self.motion.arrive()
        self._note_timers()
        if events:
            self._callouts.add(events, self.pilot.guesses)
            if any(event.kind == Kind.GHOST for event in events):
                self.held = _BEAT_SECONDS
        if self.sound:
            for cue in self._cues.of_step(before, self.frame, events, self.pilot.danger):
                self.sound(*cue)
        self.between_steps()
        self.replan()

    def _note_timers(self) -> None:
        fright, prize = self.frame.fright, self.frame.prize
        self._whole_fright = max(self._whole_fright, fright) if fright else 0
        self._whole_prize = max(self._whole_prize, prize.steps_left, 1) if prize else 0

    def draw(self, canvas: Canvas, underlay: Callable[[MazeView], None] | None = None) -> None:
        maze_view, frame, age = self.maze_view, self.frame, self.since_end
        self._draw_ground(canvas)
        if underlay:
            underlay(maze_view)
        player, *places = self.motion.places
        ghosts = figures.spread(places)
        pose = int((frame.step + self.motion.phase) * 2 + (0 if maze_view.calm else age * 16))
        # Only a ghost that can catch the fish may hide it.
        hunters = [ghost for ghost, mode in enumerate(frame.modes) if mode == Mode.HUNTING]
        for ghost, place in enumerate(ghosts):
            if ghost not in hunters:
                self._draw_ghost(ghost, place, pose)
        if frame.outcome not in (Outcome.CAUGHT, Outcome.CLEARED):
            if Mode.FLEEING in frame.modes and frame.fright:
                maze_view.put_timer(player, 1.9, theme.POWER, frame.fright / self._whole_fright)
            maze_view.put_player(player, self.facing, 0 if self.coming.move == STAY else pose % sprites.POSES)
        for ghost in hunters:
            self._draw_ghost(ghost, ghosts[ghost], pose)
        self._callouts.draw_over(maze_view, player, ghosts)
        if frame.outcome == Outcome.CAUGHT:
            effects.capture(maze_view, player, self.facing, self.catcher, age)
        elif frame.outcome == Outcome.CLEARED:
            effects.victory(maze_view, player, self.facing, age)

    def _draw_ground(self, canvas: Canvas) -> None:
        maze_view, frame, age = self.maze_view, self.frame, self.since_end
        maze_view.draw(canvas, frame.pellets)
        if frame.outcome == Outcome.CLEARED and self._tinting:
            maze_view.tint_walls(theme.GOLD, age / 0.6)
        elif frame.outcome == Outcome.CAUGHT and self._tinting:
            maze_view.tint_walls(theme.GHOST_CAST[self.catcher].colour, min(age / 0.8, 0.7))
        figures.draw_power_pellets(maze_view, frame, self.motion.phase)
        figures.draw_prize(maze_view, frame, self._whole_prize)
        if self.revealing and not self.over:
            for (ghost, place), opacity in self._ambushes.items():
                figures.draw_ambush(maze_view, ghost, place, opacity)
        self._callouts.draw_under(maze_view)

    def _draw_ghost(self, ghost: int, place: Point, pose: int) -> None:
        frame, cell = self.frame, self.frame.ghosts[ghost]
        if frame.outcome == Outcome.CAUGHT and ghost == self.catcher and dist(place, cell) < 1:
            share = min(self.since_end / _CLOSING_SECONDS, 1)
            place = place[0] + (cell[0] - place[0]) * share, place[1] + (cell[1] - place[1]) * share
        if ghost in self._renewals and self._shows_renewals:
            effects.renewal(self.maze_view, place, ghost, self._renewals[ghost])
        opacity = 1 - self.since_end if frame.outcome == Outcome.CLEARED else 1
        heading, own_pose = self.coming.ghost_headings[ghost], (pose // 2 + 2 * ghost) % sprites.POSES
        figures.draw_ghost(self.maze_view, frame, self.motion.phase, ghost, place, heading, own_pose, opacity)
