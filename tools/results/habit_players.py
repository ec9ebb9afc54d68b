"""Scripted players that are `casual` but for one habit each, and two that do not try."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from adaptivepac.play.dossier.habits import HabitKind
from adaptivepac.players.model.features import RIGHT_OF
from adaptivepac.players.scripted import SCRIPTED
from adaptivepac.sim.chance import derive_seed
from adaptivepac.sim.context import Context
from adaptivepac.sim.maze import DOWN, LEFT, RIGHT, STAY, UP, Maze, Place
from adaptivepac.sim.policy import Actor, Weights
from adaptivepac.sim.position import Position
from adaptivepac.sim.tables import Tables, places_of
from adaptivepac.sim.trap import SPRUNG, STANDING, lay_trap

JUNCTIONS = (6, 20), (14, 20)  # on the reference maze, near the start
_TRAP_REST = 50  # steps
_TRAP_CELLS = 10
_ROUND = [RIGHT] * 3 + [DOWN] * 4 + [LEFT] * 3 + [DOWN] * 3 + [LEFT] * 2 + [UP] * 3 + [LEFT] + [UP] * 4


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


def _runs_a_round(now: Moment) -> int | None:
    """Runs the round whenever it comes to its first junction, until a ghost is in the way."""
    made = 0 if now.place == JUNCTIONS[1] else now.memo.get("made", len(_ROUND))
    goes_on = made < len(_ROUND) and now.room(_ROUND[made]) > 1
    now.memo["made"] = made + 1 if goes_on else len(_ROUND)
    return _ROUND[made] if goes_on else None


def _flees(now: Moment) -> int | None:
    return now.if_safe(LEFT) if now.room() <= 8 and now.room(LEFT) > now.room() else None


def _lurks(now: Moment) -> int | None:
    beside = now.tables.neighbour[now.position.player, :4]
    return now.pausing(any(now.position.pellets[cell] and cell in now.position.power for cell in beside), 12)


HABITS: dict[HabitKind, Habit] = {
    HabitKind.ROUND: _runs_a_round,
    HabitKind.TURN: _turns_up,
    HabitKind.SAME_WAY: _keeps_to_a_route,
    HabitKind.LEFT_HAND: _handed(1),
    HabitKind.RIGHT_HAND: _handed(0),
    HabitKind.STRAIGHT_ON: lambda now: now.if_safe(now.position.heading),
    HabitKind.FLEES: _flees,
    HabitKind.HESITATES: lambda now: now.pausing(len(now.ways) > 2 and now.position.step % 2 == 0, 1),
    HabitKind.WAITS: lambda now: now.pausing(now.place == JUNCTIONS[0], 10),
    HabitKind.LURKS: _lurks,
}


def planted_opening(maze: Maze, seed: int, moves: int) -> Actor:
    """Begins every game with the same walk, drawn at random, and leaves it only for a ghost."""
    rng, walk, place, way = np.random.default_rng(seed), [], maze.player, STAY
    for _ in range(moves):
        way = int(rng.choice([one for one in range(4) if maze.neighbour(place, one) and one != way ^ 1]))
        walk.append((place, way))
        place = maze.neighbour(place, way) or place

    def opening(now: Moment) -> int | None:
        place, way = walk[min(now.position.step, moves - 1)]
        return way if now.position.step < moves and now.place == place and now.room(way) > 1 else None

    return with_habit(opening, maze)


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


def laying_traps(team: Actor) -> Actor:
    """The same ghosts, who also draw a trap by the clock, on the way that the player is going."""

    def choose(tables: Tables, position: Position, context: Context, weights: Weights, ghost: int) -> int:
        if position.step >= position.trap_since + _TRAP_REST and position.trap not in (STANDING, SPRUNG):
            cell, way = position.player, position.heading % 4
            for index in range(_TRAP_CELLS):
                position.trap_route[index] = cell
                way = next(one for one in (way, way ^ 2, way ^ 3, way ^ 1) if tables.exits[cell] >> one & 1)
                cell = tables.neighbour[cell, way]
            lay_trap(position, _TRAP_CELLS, 1 << ghost)
        return team.choose(tables, position, context, weights, ghost)

    return Actor(choose, team.weights)


def motionless(maze: Maze) -> Actor:
    return with_habit(lambda now: STAY, maze)


def aimless(maze: Maze, seed: int) -> Actor:
    """Picks evenly among the open ways and standing still."""
    rng = np.random.default_rng(seed)
    return with_habit(lambda now: int(rng.choice([*now.ways, STAY])), maze)
