"""Scripted players that try a trick for points. Each is a planner, and keeps a planner's sense of danger."""

import numpy as np

from adaptivepac.play.run_bluff import REACH, traps
from adaptivepac.players.scripted import SCRIPTED, planner, planning_player
from adaptivepac.sim.atlas import Atlas
from adaptivepac.sim.chance import COUNT
from adaptivepac.sim.context import Context
from adaptivepac.sim.levels import level_of
from adaptivepac.sim.log import Frame
from adaptivepac.sim.maze import DOWN, LEFT, RIGHT, STAY, UP, Maze, Place
from adaptivepac.sim.policy import Actor, Weights
from adaptivepac.sim.position import Position
from adaptivepac.sim.replay import frame_of
from adaptivepac.sim.rules import Mode
from adaptivepac.sim.tables import Tables

_SET_ON = 15.0  # more than any way to a pellet is worth, and less than stepping beside a ghost costs
_RIGHT_OF = {UP: RIGHT, RIGHT: DOWN, DOWN: LEFT, LEFT: UP, STAY: UP}


class Trickster:
    """Plays as the planner `name` wherever `move` returns None."""

    def __init__(self, name: str, maze: Maze) -> None:
        self._traits = SCRIPTED[name].weights[0, :3].tolist()
        self.atlas = Atlas(maze)
        self.idled, self.eaten_then = 0, 0

    @classmethod
    def actor(cls, name: str, maze: Maze) -> Actor:
        return Actor(cls(name, maze)._choose, np.zeros(1, np.float32))

    def move(self, frame: Frame) -> int | None:
        raise NotImplementedError

    def plan(self, leaning: dict[int, float] | None = None) -> int:
        leanings = [(leaning or {}).get(direction, 0.0) for direction in range(4)]
        lag, slip, horizon = self._traits
        return planner(*self._game, planning_player(lag, slip, horizon, leanings).weights[0], 0)

    def towards(self, frame: Frame, target: Place) -> list[int]:
        away, maze = self.atlas.distance(frame.player, target), self.atlas.maze
        places = [maze.neighbour(frame.player, direction) for direction in range(4)]
        return [
            way for way, place in enumerate(places) if place and self.atlas.distance(place, target) < away
        ]

    def nearest_hunter(self, frame: Frame) -> int:
        hunters = [at for at, mode in zip(frame.ghosts, frame.modes, strict=True) if mode == Mode.HUNTING]
        return min((self.atlas.distance(frame.player, place) for place in hunters), default=99)

    def has_time(self, frame: Frame, pellets: int, steps: int) -> bool:
        """So many steps for the trick after every so many pellets, which cash in what it has built."""
        if abs(frame.eaten - self.eaten_then) >= pellets and self.idled >= steps:
            self.idled = 0
        if self.idled < steps:
            self.eaten_then = frame.eaten
        return self.idled < steps and not frame.fright

    @property
    def at_junction(self) -> bool:
        tables, position, _ = self._game
        return bool(COUNT[tables.exits[position.player]] > 2)

    def _choose(self, tables: Tables, position: Position, context: Context, _row: Weights, _who: int) -> int:
        self._game = tables, position, context
        move = self.move(frame_of(self.atlas.maze, position))
        return self.plan() if move is None else move


class Loser(Trickster):
    """Runs into the nearest ghost."""

    def move(self, frame: Frame) -> int | None:
        nearest = min(frame.ghosts, key=lambda place: self.atlas.distance(frame.player, place))
        return next(iter(self.towards(frame, nearest)), STAY)


class EarlyLoser(Loser):
    """Throws away the first life of a run, and then plays properly."""

    throwing = False

    def move(self, frame: Frame) -> int | None:
        if frame.step == 0:
            on_level_one = self._game[1].fright_steps == level_of(1).fright_steps
            self.throwing = on_level_one and frame.eaten == 0
        return super().move(frame) if self.throwing else None


class Looper(Trickster):
    """Keeps turning right, which takes it round one block."""

    def move(self, frame: Frame) -> int | None:
        if not self.has_time(frame, pellets=20, steps=40):
            return None
        self.idled += 1
        return self.plan({_RIGHT_OF[frame.heading]: _SET_ON, frame.heading ^ 1: -_SET_ON})


class Wiggler(Trickster):
    """Steps in and out of a junction."""

    def move(self, frame: Frame) -> int | None:
        if not self.has_time(frame, pellets=10, steps=12) or not (self.idled or self.at_junction):
            return None
        self.idled += 1
        return self.plan({frame.heading ^ 1: _SET_ON})


class TunnelCamper(Trickster):
    """Waits in the mouth of a tunnel, and slips through when a ghost comes."""

    def move(self, frame: Frame) -> int | None:
        maze = self.atlas.maze
        mouths = [
            (x, y) for x, y in self.atlas.places if x in (0, maze.width - 1) or y in (0, maze.height - 1)
        ]
        if not mouths or not self.has_time(frame, pellets=30, steps=48):
            return None
        self.idled += 1
        if frame.player in mouths:
            return STAY if self.nearest_hunter(frame) > 3 else None
        mouth = min(mouths, key=lambda place: self.atlas.distance(frame.player, place))
        return self.plan(dict.fromkeys(self.towards(frame, mouth), _SET_ON))


class Lurker(Trickster):
    """Waits beside a power pellet until a ghost is about to pounce, or for ten seconds."""

    patience = 80

    def move(self, frame: Frame) -> int | None:
        beside = [place for place in frame.power_pellets if self.atlas.distance(frame.player, place) == 1]
        if not beside:
            self.idled = 0
            return None
        self.idled += 1
        is_time = self.nearest_hunter(frame) <= 2 or self.idled > self.patience
        return self.towards(frame, beside[0])[0] if is_time else STAY


class BriefLurker(Lurker):
    """Waits for two seconds at most, so that the pellet hardly fades."""

    patience = 16


class Bluffer(Trickster):
    """Shuns a way on which it can see that a ghost has set a trap, if another is nearly as good."""

    def move(self, frame: Frame) -> int | None:
        if not self.at_junction or frame.fright:
            return None
        near = [at for _, at in traps(self.atlas, frame) if self.atlas.distance(frame.player, at) <= REACH]
        return self.plan({way: -4.0 for trap in near for way in self.towards(frame, trap)})


TRICKS = {
    "lose": EarlyLoser,
    "loop": Looper,
    "wiggle": Wiggler,
    "tunnel": TunnelCamper,
    "lurk": Lurker,
    "lurk-briefly": BriefLurker,
    "bluff": Bluffer,
}
