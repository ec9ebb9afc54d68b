"""Scripted players that are `casual` but for one habit each, and two that do not try at all."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from adaptivepac.play.claims import Kind
from adaptivepac.players.model.features import RIGHT_OF
from adaptivepac.players.scripted import SCRIPTED
from adaptivepac.sim.chance import derive_seed
from adaptivepac.sim.context import Context
from adaptivepac.sim.maze import DOWN, LEFT, STAY, UP, Maze, Place
from adaptivepac.sim.policy import Actor, Weights
from adaptivepac.sim.position import Position
from adaptivepac.sim.tables import Tables, places_of

JUNCTIONS = (6, 20), (14, 20)  # on the reference maze, near the start


@dataclass
class Moment:
    """What a habit may look at. `memo` lasts for one game."""

    tables: Tables
    position: Position
    place: Place
    memo: dict[str, int] = field(default_factory=dict)

    @property
    def ways(self) -> list[int]:
        return [way for way in range(4) if self.tables.exits[self.position.player] >> way & 1]

    def room(self, way: int = STAY) -> int:
        """Steps to the nearest ghost after this move."""
        return int(
            self.tables.distance[self.tables.neighbour[self.position.player, way], self.position.ghosts].min()
        )

    def if_safe(self, way: int) -> int | None:
        return way if len(self.ways) > 2 and way in self.ways and self.room(way) > 2 else None

    def pausing(self, begin: bool, steps: int) -> int | None:
        """Stands for so many steps, unless a ghost comes."""
        if begin and self.position.move != STAY:
            self.memo["until"] = self.position.step + steps
        return STAY if self.position.step < self.memo.get("until", 0) and self.room() > 2 else None


Habit = Callable[[Moment], int | None]


def _handed(side: int) -> Habit:
    def turn(now: Moment) -> int | None:
        way = int(RIGHT_OF[now.position.heading]) ^ side
        return now.if_safe(way) if way ^ 1 in now.ways else None

    return turn


def _turns_up(now: Moment) -> int | None:
    return now.if_safe(UP) if now.place in JUNCTIONS and now.position.heading != DOWN else None


def _keeps_to_a_route(now: Moment) -> int | None:
    """A fixed way on for each junction and heading, unless that has led to no pellet for a while."""
    onward = [way for way in now.ways if way != now.position.heading ^ 1]
    pick = derive_seed(now.position.player, now.position.heading)
    return now.if_safe(onward[pick % len(onward)]) if now.position.hungry < 10 else None


def _flees(now: Moment) -> int | None:
    return now.if_safe(LEFT) if now.room() <= 8 and now.room(LEFT) > now.room() else None


def _lurks(now: Moment) -> int | None:
    beside = now.tables.neighbour[now.position.player, :4]
    return now.pausing(any(now.position.pellets[cell] and cell in now.position.power for cell in beside), 12)


HABITS: dict[Kind, Habit] = {
    Kind.TURN: _turns_up,
    Kind.SAME_WAY: _keeps_to_a_route,
    Kind.LEFT_HAND: _handed(1),
    Kind.RIGHT_HAND: _handed(0),
    Kind.STRAIGHT_ON: lambda now: now.if_safe(now.position.heading),
    Kind.FLEES: _flees,
    Kind.HESITATES: lambda now: now.pausing(len(now.ways) > 2 and now.position.step % 2 == 0, 1),
    Kind.WAITS: lambda now: now.pausing(now.place == JUNCTIONS[0], 10),
    Kind.LURKS: _lurks,
}


def with_habit(habit: Habit, maze: Maze) -> Actor:
    casual, memo = SCRIPTED["casual"], dict[str, int]()

    def choose(tables: Tables, position: Position, context: Context, _weights: Weights, _who: int) -> int:
        if position.step == 0:
            memo.clear()
        move = habit(Moment(tables, position, places_of(maze)[position.player], memo))
        if move is not None:
            return move
        return casual.choose(tables, position, context, casual.weights[0], 0)

    return Actor(choose, np.zeros(1, np.float32))


def motionless(maze: Maze) -> Actor:
    return with_habit(lambda now: STAY, maze)


def aimless(maze: Maze, seed: int) -> Actor:
    """Picks evenly among the open ways and standing still."""
    rng = np.random.default_rng(seed)
    return with_habit(lambda now: int(rng.choice([*now.ways, STAY])), maze)
