"""Puts a player's habits into words. Every sentence states a count that can be made again."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from adaptivepac.measures.trace import trace_of
from adaptivepac.play.dossier.habits import Habit, HabitKind
from adaptivepac.play.dossier.routes import legs_of
from adaptivepac.play.dossier.search import recent_habits
from adaptivepac.sim.log import GameLog, Trap
from adaptivepac.sim.maze import DIRECTIONS, STAY, Maze, Place
from adaptivepac.sim.tables import cell_numbers

NAMED_LEGS = 3  # of an opening
_OPENING_STEPS = 16  # a trap that is laid by then is laid on the opening

# These are by direction. A dodge is relative to the player, as if they were heading up.
_COMING_FROM = ("below", "above", "the right", "the left")
_OPENS = ("upwards", "downwards", "to the left", "to the right")
_DODGES = ("going straight on", "turning back", "turning to your left", "turning to your right")
_WORDS = {
    HabitKind.SAME_WAY: "At a junction you take the same way as last time",
    HabitKind.LEFT_HAND: "When you can turn to either side, you turn to your left",
    HabitKind.RIGHT_HAND: "When you can turn to either side, you turn to your right",
    HabitKind.STRAIGHT_ON: "You go straight on at a junction",
    HabitKind.HESITATES: "You stop at a junction",
    HabitKind.LURKS: "You linger beside a power pellet before you take it",
}


def name_of(habit: Habit, marked: bool = False) -> str:
    """The habit in a few words. Its place is described, unless it is `marked` on a map."""
    ways, regions = habit.ways, [_region(place, habit.maze) for place in habit.route]
    match habit.kind:
        case HabitKind.OPENING:
            first, *later = legs_of(ways)[:NAMED_LEGS]
            words = ", then ".join([f"You open {_OPENS[first]}", *(DIRECTIONS[way] for way in later)])
            return words + (", by this route" if marked and habit.place else "")
        case HabitKind.ROUND if marked:
            return "From here you run this round"
        case HabitKind.ROUND if regions[0] == regions[-1]:
            return f"You run the same round {_at(regions[0])}"
        case HabitKind.ROUND:
            return f"You run the same round from the {regions[0]} to the {regions[-1]}"
        case HabitKind.TURN:
            where = "Here" if marked else f"At one junction {_at(regions[0])}"
            coming = "" if habit.heading is None else f", coming from {_COMING_FROM[habit.heading]},"
            return f"{where}{coming} you go {DIRECTIONS[ways[0]]}"
        case HabitKind.WAITS:
            return f"When you wait, it is {'here' if marked else f'in one spot {_at(regions[0])}'}"
        case HabitKind.FLEES:
            return f"With a ghost close by, you run {DIRECTIONS[ways[0]]}"
        case HabitKind.DODGES:
            return f"You dodge a trap by {_DODGES[ways[0]]}"
    return _WORDS[habit.kind]


def sentence(habit: Habit, marked: bool = False) -> str:
    by_route = ", by the same route" if habit.kind == HabitKind.OPENING and habit.place and not marked else ""
    return f"{name_of(habit, marked)}{by_route}, {habit.count} times in {habit.out_of}."


def findings(logs: Sequence[GameLog], most: int = 3) -> list[str]:
    """The clearest habit of each kind in a person's latest games, which come oldest first."""
    clearest: dict[HabitKind, Habit] = {}
    for habit in recent_habits(logs):
        clearest.setdefault(habit.kind, habit)
    return [sentence(habit) for habit in clearest.values()][:most]


def habit_behind(trap: Trap, log: GameLog, logs: Sequence[GameLog] = ()) -> str:
    """How often the player had taken a trap's route, in `log` and in earlier games; "" if never."""
    route = np.array([cell_numbers(log.maze)[y, x] for x, y in trap.route])
    paths = [_path(game, game.steps) for game in logs if game.maze == log.maze and game is not log]
    so_far = _path(log, trap.step)
    if trap.step <= _OPENING_STEPS:
        count, out_of = _followed(paths, np.concatenate([so_far, route[1:]]))
        if count > 1:
            return f"You open this way, {count} times in {out_of}"
    onward = [
        path[first:]
        for path in (*paths, so_far)
        for first in np.flatnonzero((path[:-1] == route[0]) & (path[1:] == route[1]))
    ]
    count, out_of = _followed(onward, route)
    if count > 1:
        return f"You come round this way, {count} times in {out_of}"
    return "You came this way once before" if count else ""


def _path(log: GameLog, steps: int) -> NDArray[np.integer]:
    """The cells that the player entered in the first steps, after the one that they started on."""
    trace = trace_of(log).first(steps)
    return np.concatenate([trace.rows["cell"][:1], trace.arrivals[trace.rows["move"] < STAY]])


def _followed(paths: Sequence[NDArray[np.integer]], route: NDArray[np.integer]) -> tuple[int, int]:
    """How many paths begin with the route, and of how many. One that ends on the route is left out."""
    left = sum(not np.array_equal(path[: len(route)], route[: len(path)]) for path in paths)
    kept = sum(np.array_equal(path[: len(route)], route) for path in paths)
    return kept, kept + left


def _region(place: Place, maze: Maze) -> str:
    across = ("left", "middle", "right")[3 * place[0] // maze.width]
    down = ("top", "middle", "bottom")[3 * place[1] // maze.height]
    return across if across == down else f"{down} {across}"


def _at(region: str) -> str:
    return "in the middle" if region == "middle" else f"at the {region}"
