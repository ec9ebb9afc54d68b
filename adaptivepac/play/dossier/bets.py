"""A level card's bet that the player will keep to a named habit, and its referee."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from adaptivepac.play.dossier.habits import Habit, HabitKind
from adaptivepac.play.dossier.routes import legs_of
from adaptivepac.play.dossier.search import RULES_OF_THUMB, recent_habits, rule_of_thumb
from adaptivepac.play.dossier.sightings import surroundings
from adaptivepac.play.dossier.words import NAMED_LEGS, name_of
from adaptivepac.players.model.features import REACTION_STEPS
from adaptivepac.sim.log import Frame, GameLog, Trap, TrapState
from adaptivepac.sim.maze import STAY, Maze
from adaptivepac.sim.rules import Mode
from adaptivepac.sim.tables import cell_numbers, tables_of

Winner = Literal["ghosts", "player"]

_FIRST_TO = 3  # occasions that settle a bet on a rule of thumb, which comes up every few seconds


# A key holds a habit's kind, place, heading and ways, as in "turn/6,20/2/0" or "opening///203".
_KEY = re.compile(r"([a-z_]+)/(?:([0-9]{1,3}),([0-9]{1,3}))?/([0-3])?/([0-3]{0,64})")
_ROUTES = HabitKind.OPENING, HabitKind.ROUND, HabitKind.TURN


def choose_bet(logs: Sequence[GameLog], maze: Maze, taken: Collection[str] = ()) -> tuple[str, str] | None:
    """The key and the words of a habit that can show on this maze, from a person's latest games.

    A kind of habit is bet on once in a run, so that no bounty can be farmed. An opening comes first.
    """
    used = {key.partition("/")[0] for key in taken}
    for habit in sorted(recent_habits(logs), key=lambda habit: habit.kind != HabitKind.OPENING):
        if habit.kind not in used and (bet := _as_bet(habit, maze)):
            place, heading = ",".join(map(str, bet.place or ())), "" if bet.heading is None else bet.heading
            return f"{bet.kind}/{place}/{heading}/{''.join(map(str, bet.ways))}", name_of(bet)
    return None


def _as_bet(habit: Habit, maze: Maze) -> Habit | None:
    if habit.kind == HabitKind.OPENING:
        legs = legs_of(habit.ways)[:NAMED_LEGS]
        # Of another maze a route says no more than its first direction that is open at the start there.
        if habit.place and habit.maze != maze:
            legs = tuple(way for way in legs[:2] if maze.neighbour(maze.player, way))[:1]
        legs = legs[: _walkable(legs, maze)]
        return replace(habit, place=None, ways=legs) if legs else None
    if habit.kind in (HabitKind.ROUND, HabitKind.TURN):
        return habit if habit.maze == maze else None
    return habit if (habit.kind, habit.ways) in RULES_OF_THUMB else None


def _walkable(legs: Sequence[int], maze: Maze) -> int:
    """How many of the legs can be walked from the player's start."""
    reached = {maze.player}
    for count, way in enumerate(legs):
        front, reached = reached, set()
        while front := {beyond for place in front if (beyond := maze.neighbour(place, way))} - reached:
            reached |= front
        if not reached:
            return count
    return len(legs)


class Referee:
    """Watches one life from its first step. Raises ValueError for a key that `choose_bet` never gives."""

    def __init__(self, key: str, maze: Maze) -> None:
        if not (terms := _KEY.fullmatch(key)):
            raise ValueError("its bet is on no habit")
        kind, x, y, heading, ways = terms.groups()
        self._kind, self._ways, self._maze = HabitKind(kind), tuple(map(int, ways)), maze
        self._place, self._heading = (int(x), int(y)) if x else None, int(heading) if heading else None
        if not (ways if kind in _ROUTES else (kind, self._ways) in RULES_OF_THUMB):
            raise ValueError("its bet is on no habit")
        self._followed = 0  # moves of a route, or legs of an opening
        self._left_trap: Trap | None = None
        self._points = Counter[Winner]()

    def judge(self, before: Frame, after: Frame) -> Winner | None:
        """The winner, if this step settles the bet."""
        if after.move == STAY:
            return None
        return self._on_route(before, after) if self._kind in _ROUTES else self._by_rule(before, after)

    def _on_route(self, before: Frame, after: Frame) -> Winner | None:
        place, heading, ways = self._place, self._heading, self._ways
        if self._kind == HabitKind.OPENING:
            counts = after.move != before.heading
        else:
            counts = self._followed > 0 or (before.player == place and heading in (None, before.heading))
        if not counts or self._followed == len(ways):
            return None
        if after.move != ways[self._followed]:
            return "player"
        self._followed += 1
        return "ghosts" if self._followed == len(ways) else None

    def _by_rule(self, before: Frame, after: Frame) -> Winner | None:
        numbers, nowhere = cell_numbers(self._maze), tables_of(self._maze).cells
        threats = [
            numbers[y, x] if mode == Mode.HUNTING else nowhere
            for (x, y), mode in zip(before.ghosts, before.modes, strict=True)
        ]
        seen = surroundings(self._maze, np.array([numbers[before.player[::-1]]]), np.array([threats]))
        seen["heading"], seen["move"] = before.heading, after.move
        drawn = before.trap
        is_drawn = drawn and drawn.state == TrapState.STANDING and drawn.trap != self._left_trap
        if drawn and is_drawn and after.player != drawn.trap.route[drawn.reached + 1]:
            self._left_trap, seen["dodges"] = drawn.trap, before.step - drawn.trap.step >= REACTION_STEPS
        applies, way = rule_of_thumb(self._kind, self._ways, seen)
        if not applies[0]:
            return None
        side: Winner = "ghosts" if way[0] == after.move else "player"
        self._points[side] += 1
        return side if self._points[side] == (1 if self._kind == HabitKind.DODGES else _FIRST_TO) else None
