"""Looks for each kind of habit in a player's games. docs/habits.md says what each one counts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from adaptivepac.learning.offline import glimpse
from adaptivepac.measures.trace import Trace, trace_of
from adaptivepac.play.dossier.habits import FEWEST_GAMES, Habit, HabitKind, Occasions, habit_from
from adaptivepac.play.dossier.routes import routes_in
from adaptivepac.play.dossier.sightings import Sightings, by_maze, sightings_of
from adaptivepac.players.model.features import RIGHT_OF
from adaptivepac.sim.chance import COUNT
from adaptivepac.sim.log import GameLog
from adaptivepac.sim.maze import STAY, Maze
from adaptivepac.sim.rules import STEPS_PER_SECOND
from adaptivepac.sim.tables import tables_of

# By kind and ways, the share that ordinary players reach. A habit must be clearly above it.
RULES_OF_THUMB: dict[tuple[HabitKind, tuple[int, ...]], float] = {
    (HabitKind.LEFT_HAND, ()): 0.58,
    (HabitKind.RIGHT_HAND, ()): 0.58,
    (HabitKind.STRAIGHT_ON, ()): 0.72,
    **{(HabitKind.FLEES, (way,)): 0.6 for way in range(4)},
    **{(HabitKind.DODGES, (way,)): 0.45 for way in range(4)},
}
_RECENT_GAMES = 12  # which a card goes by, so that it is ready at once
_MOSTLY = 0.7  # the least share of the turns at a place
_ORDINARY_RARE = 0.1  # the share for hesitating and lurking
_ORDINARY_WAITING = 0.25  # the share of waits in one spot
_LEAST_CHANCE = 0.02  # the model can be too sure that a turn will not be taken
_INDEPENDENT = 0.2  # the share of junctions that count as tries: most are seldom passed, and others overlap
_FEW_TRIES = 2
_DOUBT = 0.3  # the least chance of any way, for a player with a rule of thumb that distorts the model
_MISFIT = 1.3  # odds by which any player repeats turns more often than the model says
_FLIGHT_REACH = 8  # cells
_WAITING_REACH = 2  # cells

_Found = Iterator[Habit | None]
_Flags = NDArray[np.bool_]


def recent_habits(logs: Sequence[GameLog]) -> list[Habit]:
    """The habits in the latest few of these games, which come oldest first."""
    return _habits_in_logs(tuple(log for log in logs if log.steps)[-_RECENT_GAMES:])


@lru_cache(maxsize=1)
def _habits_in_logs(logs: tuple[GameLog, ...]) -> list[Habit]:
    return habits_in([trace_of(log) for log in logs])


def habits_in(traces: Sequence[Trace]) -> list[Habit]:
    """The clearest first. A turn at a place is a habit only where nothing more general explains it."""
    if len(traces) < FEWEST_GAMES:
        return []
    seen, mazes = sightings_of(traces, glimpse(traces)), [trace.maze for trace in traces]
    moves, found = seen[seen["move"] < STAY], []
    for (kind, ways), ordinary in RULES_OF_THUMB.items():
        applies, way = rule_of_thumb(kind, ways, moves)
        if habit := habit_from(kind, _occasions(moves, applies, moves["move"] == way, ordinary), mazes):
            found.append(replace(habit, ways=ways))
            moves["chances"] = moves["chances"].clip(min=_DOUBT * (kind != HabitKind.DODGES))
            explained = np.flatnonzero(applies), way[applies]
            moves["chances"][explained] = moves["chances"][explained].clip(min=habit.count / habit.out_of)
    routes, turns = routes_in(moves, mazes), moves[moves["junction"]]
    same_way, on_routes = _same_way(turns, mazes), {(one.maze, at) for one in routes for at in one.route}
    at_places = filter(None, _turns(turns, mazes, is_set_in_ways=bool(same_way)))
    found += [*routes, *(habit for habit in at_places if (habit.maze, habit.place) not in on_routes)]
    others = (habit for search in (_hesitation, _waiting_places, _lurking) for habit in search(seen, mazes))
    return sorted([*found, *filter(None, [same_way, *others])], key=lambda habit: habit.p_value)


def rule_of_thumb(
    kind: HabitKind, ways: tuple[int, ...], moves: Sightings
) -> tuple[_Flags, NDArray[np.uint8]]:
    """For each move, whether the rule applies, and the way that it takes there."""
    move, heading, exits, junction = moves["move"], moves["heading"], moves["exits"], moves["junction"]
    right, left = RIGHT_OF[heading], RIGHT_OF[heading] ^ 1
    if kind == HabitKind.DODGES:
        return moves["dodges"] & (heading < STAY), (heading, heading ^ 1, left, right)[ways[0]]
    if kind == HabitKind.FLEES:
        can_choose = junction & (moves["nearest"] <= _FLIGHT_REACH) & (COUNT[moves["away"]] > 1)
        return can_choose & (moves["away"] >> ways[0] & 1 > 0), np.full_like(move, ways[0])
    if kind == HabitKind.STRAIGHT_ON:
        return junction & (exits >> heading & 1 > 0), heading
    to_a_side = junction & (exits >> right & exits >> left & 1 > 0) & ((move == right) | (move == left))
    return to_a_side, left if kind == HabitKind.LEFT_HAND else right


def _occasions(seen: Sightings, when: _Flags, shown: _Flags, chance: float) -> Occasions:
    return Occasions(seen["game"][when], seen["cell"][when], shown[when], chance)


def _at_its_place(habit: Habit | None, heading: int | None = None, *ways: int) -> Habit | None:
    return habit and replace(habit, place=habit.places[0], heading=heading, ways=ways)


def _same_way(turns: Sightings, mazes: Sequence[Maze]) -> Habit | None:
    """Each turn is held against the last one at that junction and heading in an earlier game."""
    earlier: dict[tuple[Maze, int, int], int] = {}
    last_time = np.full(len(turns), STAY)
    for game, maze in enumerate(mazes):
        rows = np.flatnonzero(turns["game"] == game)
        arrivals = [(maze, cell, heading) for cell, heading in turns[["cell", "heading"]][rows].tolist()]
        last_time[rows] = [earlier.get(arrival, STAY) for arrival in arrivals]
        earlier.update(zip(arrivals, turns["move"][rows].tolist(), strict=True))
    again, way = turns[last_time < STAY], last_time[last_time < STAY]
    chance = _with_odds_times(_MISFIT, again["chances"][np.arange(len(again)), way].clip(_LEAST_CHANCE, 1))
    occasions = Occasions(again["game"], again["cell"], again["move"] == way, chance)
    habit = habit_from(HabitKind.SAME_WAY, occasions, mazes)
    return habit if habit and 2 * habit.count > habit.out_of else None


def _turns(turns: Sightings, mazes: Sequence[Maze], is_set_in_ways: bool) -> _Found:
    """For each junction, the clearest of the habits on arriving there in any way or in one."""
    junctions = []
    for _, on_maze in by_maze(turns, mazes):
        for cell in np.unique(on_maze["cell"]):
            here = on_maze[on_maze["cell"] == cell]
            ways_in = {None: here} | {way: here[here["heading"] == way] for way in range(4)}
            junctions.append({way: visits for way, visits in ways_in.items() if len(visits) >= FEWEST_GAMES})
    # Once a player is known to repeat their turns, a habit at one junction is no longer a long shot.
    tries = _FEW_TRIES if is_set_in_ways else _INDEPENDENT * sum(map(len, junctions))
    for ways_in in junctions:
        habits = []
        for heading, visits in ways_in.items():
            move = int(np.bincount(visits["move"]).argmax())
            shown, chance = visits["move"] == move, visits["chances"][:, move].clip(min=_LEAST_CHANCE)
            if shown.mean() >= _MOSTLY:
                occasions = Occasions(visits["game"], visits["cell"], shown, chance)
                habits.append(
                    _at_its_place(habit_from(HabitKind.TURN, occasions, mazes, tries), heading, move)
                )
        yield min(filter(None, habits), key=lambda habit: habit.p_value, default=None)


def _with_odds_times(factor: float, chance: NDArray[np.float64]) -> NDArray[np.float64]:
    return factor * chance / (1 + (factor - 1) * chance)


def _beyond_elsewhere(seen: Sightings, when: _Flags, shown: _Flags) -> Occasions:
    """A habit must beat twice the odds of the same thing at the other steps, so mere dawdling is none."""
    elsewhere = shown[~when].sum() / max((~when).sum(), 1)
    return _occasions(seen, when, shown, max(float(_with_odds_times(2, elsewhere)), _ORDINARY_RARE))


def _hesitation(seen: Sightings, mazes: Sequence[Maze]) -> _Found:
    arrivals = seen[(seen["paused"] == 0) & (seen["heading"] < STAY)]
    occasions = _beyond_elsewhere(arrivals, arrivals["junction"], arrivals["move"] == STAY)
    yield habit_from(HabitKind.HESITATES, occasions, mazes)


def _lurking(seen: Sightings, mazes: Sequence[Maze]) -> _Found:
    meals = seen[seen["eats"]]
    yield habit_from(HabitKind.LURKS, _beyond_elsewhere(meals, meals["eats_power"], meals["lingered"]), mazes)


def _waiting_places(seen: Sightings, mazes: Sequence[Maze]) -> _Found:
    """A wait counts when it ends, so one before the first move or until the capture does not."""
    ended = (seen["paused"] >= STEPS_PER_SECOND) & (seen["move"] < STAY) & (seen["heading"] < STAY)
    for maze, waits in by_maze(seen[ended], mazes):
        if len(waits):
            spots = np.bincount(waits["cell"])
            shown = tables_of(maze).distance[spots.argmax(), waits["cell"]] <= _WAITING_REACH
            occasions = Occasions(waits["game"], waits["cell"], shown, _ORDINARY_WAITING)
            yield _at_its_place(habit_from(HabitKind.WAITS, occasions, mazes, int(np.count_nonzero(spots))))
