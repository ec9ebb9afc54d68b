"""Looks for routes that a player repeats: an opening, and rounds further on.

A route's chance, for a player without the habit, is the product of the model's chances along it. The rarer
the route, the more like it could have been found, so the number of tries is in proportion to 1 / chance.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, product
from math import prod
from statistics import geometric_mean
from typing import NamedTuple

import numpy as np

from adaptivepac.play.dossier.habits import FEWEST_GAMES, Habit, HabitKind, Occasions, habit_from
from adaptivepac.play.dossier.sightings import Sightings, by_maze
from adaptivepac.sim.maze import STAY, Maze

_OPENING_GAMES = 8  # the latest ones, in which an opening is counted
_OPENING_MOVES = range(48, 3, -1)  # the lengths that are tried on one maze
_OPENING_LEGS = (1, 2, 3)  # and those that are tried across mazes
_OPENING_TRIES = 0.4  # so few, since the lengths are nested and most real routes are likely ones
_ROUND_MOVES = (32, 20, 12)
_ROUND_TRIES = 0.1  # for each junction that is tried; neighbouring ones overlap
_ROUND_OVERLAP = 8  # cells that two named routes may share
_LEAST_CHANCE = 0.1  # the model can be too sure that a way will not be taken


class _Walk(NamedTuple):
    """Some moves, or some legs, from one cell."""

    game: int
    cell: int
    ways: tuple[int, ...]
    chance: float


def legs_of(moves: Sequence[int]) -> tuple[int, ...]:
    """The direction of each straight stretch."""
    return tuple(way for way, _ in groupby(moves))


def routes_in(seen: Sightings, mazes: Sequence[Maze]) -> list[Habit]:
    """The clearest opening, and the rounds that overlap neither it nor each other."""
    moves = seen[seen["move"] < STAY]
    found = sorted(filter(None, _openings(moves, mazes)), key=lambda habit: habit.p_value)[:1]
    for habit in sorted(filter(None, _rounds(moves, mazes)), key=lambda habit: habit.p_value):
        named = {place for other in found if other.maze == habit.maze for place in other.route}
        if len(named.intersection(habit.route)) <= _ROUND_OVERLAP:
            found.append(habit)
    return found


def _games(moves: Sightings) -> list[Sightings]:
    return [moves[moves["game"] == game] for game in np.unique(moves["game"])]


def _chances_taken(moves: Sightings) -> list[float]:
    return list(moves["chances"][np.arange(len(moves)), moves["move"]].clip(min=_LEAST_CHANCE).tolist())


def _first_moves(game: Sightings, count: int) -> _Walk:
    first = game[:count]
    chance = prod(_chances_taken(first))
    return _Walk(int(first["game"][0]), int(first["cell"][0]), tuple(first["move"].tolist()), chance)


def _first_legs(game: Sightings, count: int) -> _Walk:
    """A leg's chance is that of its direction, given that the player turned where they did."""
    turns = game[game["move"] != game["heading"]][:count]
    for turn in turns[1:]:
        if turn["junction"]:
            turn["chances"] /= max(1 - turn["chances"][turn["heading"]], turn["chances"][turn["move"]], 1e-9)
    return _first_moves(turns, count)


def _openings(moves: Sightings, mazes: Sequence[Maze]) -> Iterator[Habit | None]:
    latest = _games(moves)[-_OPENING_GAMES:]
    for legs in _OPENING_LEGS:
        walks = [_first_legs(game, legs) for game in latest]
        yield _usual(HabitKind.OPENING, walks, legs, mazes, _OPENING_TRIES)
    for maze, on_maze in by_maze(moves, mazes):
        latest = _games(on_maze)[-_OPENING_GAMES:]
        for length in _OPENING_MOVES:
            walks = [_first_moves(game, length) for game in latest]
            habit = _usual(HabitKind.OPENING, walks, length, mazes, _OPENING_TRIES)
            yield habit and replace(habit, place=maze.player)


def _rounds(moves: Sightings, mazes: Sequence[Maze]) -> Iterator[Habit | None]:
    for (_, on_maze), length in product(by_maze(moves, mazes), _ROUND_MOVES):
        arrivals = defaultdict[tuple[int, int], list[_Walk]](list)
        for game in _games(on_maze):
            ways, chances = game["move"].tolist(), _chances_taken(game)
            for first in np.flatnonzero(game["junction"] & (game["heading"] < STAY)).tolist():
                number, cell, heading = game[["game", "cell", "heading"]][first].tolist()
                stretch = slice(first, first + length)
                arrivals[cell, heading].append(
                    _Walk(number, cell, tuple(ways[stretch]), prod(chances[stretch]))
                )
        tries = _ROUND_TRIES * sum(len(walks) >= FEWEST_GAMES for walks in arrivals.values())
        for (_, heading), walks in arrivals.items():
            habit = _usual(HabitKind.ROUND, walks, length, mazes, tries)
            yield habit and replace(habit, place=habit.places[0], heading=heading)


def _usual(
    kind: HabitKind, walks: Sequence[_Walk], length: int, mazes: Sequence[Maze], tries: float
) -> Habit | None:
    """The commonest walk of this length, if it is a habit. One that a capture cut short on it is left out."""
    whole = Counter(walk.ways for walk in walks if len(walk.ways) == length)
    if max(whole.values(), default=0) < FEWEST_GAMES:
        return None
    ((ways, count),) = whole.most_common(1)
    walks = [walk for walk in walks if walk.ways == ways or walk.ways != ways[: len(walk.ways)]]
    if 2 * count <= len(walks):
        return None
    games, cells = np.array([walk[:2] for walk in walks]).T
    chance = geometric_mean(walk.chance for walk in walks if walk.ways == ways)
    occasions = Occasions(games, cells, np.array([walk.ways == ways for walk in walks]), chance)
    habit = habit_from(kind, occasions, mazes, tries / chance)
    return habit and replace(habit, ways=ways)
