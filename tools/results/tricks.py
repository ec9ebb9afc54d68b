"""Scripted players who try a cheap trick for points. Each is `watcher` whenever its trick lets it be."""

from collections.abc import Iterable

import numpy as np

from adaptivepac.players.watchers import watcher
from adaptivepac.sim.atlas import Atlas
from adaptivepac.sim.context import Context
from adaptivepac.sim.log import Frame
from adaptivepac.sim.maze import DOWN, LEFT, RIGHT, STAY, UP, Maze, Place
from adaptivepac.sim.policy import Actor, Weights
from adaptivepac.sim.position import Position
from adaptivepac.sim.replay import frame_of
from adaptivepac.sim.rules import Mode
from adaptivepac.sim.tables import Tables

_WATCHER = watcher("watcher")
_LEANING = 3  # where a planner's liking for each way begins among its traits
_SET_ON = 6  # more than a way to a pellet is worth, and less than leaving a trap is
_RIGHT_OF = {UP: RIGHT, RIGHT: DOWN, DOWN: LEFT, LEFT: UP, STAY: UP}


class Trickster:
    """It spends `steps` on its trick after every so many `pellets`, which cash in what the trick built."""

    pellets, steps = 20, 40

    def __init__(self, maze: Maze) -> None:
        self.atlas, self._spent, self._eaten = Atlas(maze), 0, 0

    @classmethod
    def actor(cls, maze: Maze) -> Actor:
        return Actor(cls(maze)._choose, np.zeros(1, np.float32))

    def ways(self, frame: Frame) -> list[int]:
        """The ways that the trick favours now. STAY among them makes it stand still."""
        raise NotImplementedError

    def towards(self, frame: Frame, targets: Iterable[Place], patience: int) -> list[int]:
        """The ways to the nearest target. It waits there until a ghost is within `patience` cells."""
        atlas, here = self.atlas, frame.player
        target = min(targets, key=lambda place: atlas.distance(here, place), default=here)
        ghosts = [at for at, mode in zip(frame.ghosts, frame.modes, strict=True) if mode == Mode.HUNTING]
        if target == here:
            return [STAY] if all(atlas.distance(here, ghost) > patience for ghost in ghosts) else []
        onward = {way: atlas.maze.neighbour(here, way) or here for way in range(4)}
        return [w for w, at in onward.items() if atlas.distance(at, target) < atlas.distance(here, target)]

    def _choose(self, tables: Tables, position: Position, context: Context, _row: Weights, _who: int) -> int:
        if self._spent >= self.steps and abs(position.eaten - self._eaten) >= self.pellets:
            self._spent = 0
        traits = _WATCHER.weights[0].copy()
        if self._spent < self.steps and not position.fright:
            ways = self.ways(frame_of(self.atlas.maze, position))
            self._spent, self._eaten = self._spent + bool(ways), position.eaten
            if STAY in ways:
                return STAY
            traits[[_LEANING + way for way in ways]] = _SET_ON
        return _WATCHER.choose(tables, position, context, traits, 0)


class Looper(Trickster):
    """Runs round one block, to invite traps"""

    def ways(self, frame: Frame) -> list[int]:
        turns = (_RIGHT_OF[frame.heading], frame.heading, _RIGHT_OF[frame.heading] ^ 1)
        return [way for way in turns if way != STAY and self.atlas.maze.neighbour(frame.player, way)][:1]


class Wiggler(Trickster):
    """Steps to and fro"""

    pellets, steps = 10, 12

    def ways(self, frame: Frame) -> list[int]:
        return [] if frame.heading == STAY else [frame.heading ^ 1]


class Camper(Trickster):
    """Camps in a tunnel's mouth"""

    pellets, steps = 30, 48

    def ways(self, frame: Frame) -> list[int]:
        maze = self.atlas.maze
        mouths = [(x, y) for x, y in self.atlas.places if x in (0, maze.width - 1) or y == 0]
        return self.towards(frame, mouths, patience=3)


class Lurker(Trickster):
    """Lurks beside a power pellet for 10 s"""

    pellets, steps = 5, 80

    def ways(self, frame: Frame) -> list[int]:
        if not any(self.atlas.distance(frame.player, place) == 1 for place in frame.power_pellets):
            return []
        return self.towards(frame, [frame.player], patience=2)


class BriefLurker(Lurker):
    """Lurks there for 2 s"""

    steps = 16


TRICKS = Looper, Wiggler, Camper, Lurker, BriefLurker
