"""A game in motion on a board. Play, demos and replays differ only in their pilot."""

from collections.abc import Callable, Iterable
from math import dist
from typing import Protocol

from adaptivepac.sim.log import Frame
from adaptivepac.sim.maze import RIGHT, STAY, Maze
from adaptivepac.sim.rules import STEPS_PER_SECOND, Outcome
from adaptivepac.ui.draw import effects, sprites, theme
from adaptivepac.ui.draw.canvas import Box, Canvas
from adaptivepac.ui.draw.maze_view import MazeView
from adaptivepac.ui.draw.motion import Motion
from adaptivepac.ui.draw.shapes import Point

_ROUNDING = 1e-6
_CLOSING_SECONDS = 0.12
_NEWS_SECONDS = 3
_FASTEST_TINTED = 2  # any faster, and the walls would flash at the end of each game
_ELBOW_ROOM = ((-0.25, -0.25), (0.25, -0.25), (-0.25, 0.25), (0.25, 0.25))


class Pilot(Protocol):
    @property
    def frame(self) -> Frame: ...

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
        self.sound: Callable[[str], None] = lambda _: None
        self.revealing = True
        """Whether anything shows of what the ghosts think or learn."""
        self._renewals: dict[int, float] = {}
        self._tinting = True
        self.reset()

    def reset(self) -> None:
        """Jumps to the pilot's present frame."""
        self.frame = self.coming = self.pilot.frame
        self.motion = Motion(self.maze_view.maze, self.frame)
        self.facing = RIGHT if self.frame.heading == STAY else self.frame.heading
        self.since_end = 0.0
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
        return self.frame.ghosts.index(self.frame.player)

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
            self.sound("learn")

    def age(self, seconds: float) -> None:
        """Lets the effects run on, without the game."""
        ages = ((ghost, age + seconds) for ghost, age in self._renewals.items())
        self._renewals = {ghost: age for ghost, age in ages if age < _NEWS_SECONDS}

    def advance(self, seconds: float, speed: float = 1) -> None:
        self.age(seconds)
        self._tinting = speed <= _FASTEST_TINTED
        if self.over:
            self.since_end = min(self.since_end + seconds * max(speed, 1), effects.ENDING_SECONDS)
        steps = seconds * speed * STEPS_PER_SECOND
        while not self.over and self.motion.phase + steps > 1 - _ROUNDING:
            steps = max(steps - (1 - self.motion.phase), 0)
            self._step()
        if not self.over:
            self.motion.phase += steps

    def _step(self) -> None:
        eaten = self.frame.eaten
        self.pilot.take()
        self.frame = self.pilot.frame
        self.motion.arrive()
        if self.frame.outcome in (Outcome.CAUGHT, Outcome.CLEARED):
            self.sound(self.frame.outcome.name.lower())
        elif self.frame.eaten > eaten:
            self.sound(f"pellet-{eaten % 4}")
        self.between_steps()
        self.replan()

    def draw(self, canvas: Canvas, underlay: Callable[[MazeView], None] | None = None) -> None:
        maze_view, frame, age = self.maze_view, self.frame, self.since_end
        maze_view.draw(canvas, frame.pellets)
        if frame.outcome == Outcome.CLEARED and self._tinting:
            maze_view.tint_walls(theme.GOLD, age / 0.6)
        elif frame.outcome == Outcome.CAUGHT and self._tinting:
            maze_view.tint_walls(theme.GHOST_CAST[self.catcher].colour, min(age / 0.8, 0.7))
        if underlay and not self.over:
            underlay(maze_view)
        player, *ghosts = self.motion.places
        pose = int((frame.step + self.motion.phase) * 2 + age * 16)
        if frame.outcome not in (Outcome.CAUGHT, Outcome.CLEARED):
            maze_view.put_player(player, self.facing, 0 if self.coming.move == STAY else pose % sprites.POSES)
        for ghost, place in enumerate(_spread(ghosts)):
            self._draw_ghost(ghost, place, pose)
        if frame.outcome == Outcome.CAUGHT:
            effects.capture(maze_view, player, self.facing, theme.GHOST_CAST[self.catcher].colour, age)
        elif frame.outcome == Outcome.CLEARED:
            effects.victory(maze_view, player, self.facing, age)

    def _draw_ghost(self, ghost: int, place: Point, pose: int) -> None:
        cell = self.frame.ghosts[ghost]
        if self.frame.outcome == Outcome.CAUGHT and ghost == self.catcher and dist(place, cell) < 1:
            share = min(self.since_end / _CLOSING_SECONDS, 1)
            place = place[0] + (cell[0] - place[0]) * share, place[1] + (cell[1] - place[1]) * share
        if ghost in self._renewals:
            effects.renewal(self.maze_view, place, ghost, self._renewals[ghost])
        opacity = 1 - self.since_end if self.frame.outcome == Outcome.CLEARED else 1
        heading = self.coming.ghost_headings[ghost]
        self.maze_view.put_ghost(ghost, place, heading, (pose // 2 + 2 * ghost) % sprites.POSES, opacity)


def _spread(places: list[Point]) -> list[Point]:
    """Ghosts that share a cell lean apart, so that none hides another."""
    spread = []
    for ghost, ((x, y), (dx, dy)) in enumerate(zip(places, _ELBOW_ROOM, strict=True)):
        nearest = min(dist((x, y), place) for other, place in enumerate(places) if other != ghost)
        crowding = max(1 - nearest, 0)
        spread.append((x + dx * crowding, y + dy * crowding))
    return spread
