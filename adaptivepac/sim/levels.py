"""How a maze stands when a life begins: its pellets, its prizes, and how long the ghosts wait."""

from dataclasses import dataclass, replace
from functools import lru_cache
from math import ceil
from typing import TYPE_CHECKING

from adaptivepac.sim.maze import GHOSTS, Maze, Place
from adaptivepac.sim.rules import FULL_PACE, POWER_PELLETS, PRIZES, Rules

if TYPE_CHECKING:
    from adaptivepac.sim.log import Frame

FRIGHT_WARNING = 12  # the last steps of a fright, in which the screen signals its end
_OPEN_GROUND = 2 / 3  # of the maze's cells
_CORNER_ORDER = (0, 3, 1, 2)  # in reading order; the first two lie in different halves


@dataclass(frozen=True)
class Start:
    """All that an arcade game begins with, beside its maze. The published rules need none of it."""

    level: int = 1
    eaten: tuple[Place, ...] = ()
    """The pellets of this wave that earlier lives took."""
    power_pellets: tuple[Place, ...] = ()
    """Eaten ones are included, and those of other waves."""
    prizes: tuple[Place, ...] = ()
    """Where the level's first and second prize will lie."""
    wave: int = 0
    """How many of the level's waves earlier lives finished."""


def first_start(maze: Maze, rules: Rules, level: int = 1) -> Start:
    """The start of a level. While nothing is known of the player, prizes lie where the ghosts begin."""
    if not rules.arcade:
        return Start()
    return Start(level, (), power_pellets(maze, rules.power_pellets), (maze.ghosts[0], maze.ghosts[-1]))


def next_life(maze: Maze, rules: Rules, start: Start, last: "Frame") -> Start:
    """The start that follows a life which began with `start` and was lost in the frame `last`."""
    eaten = tuple((x, y) for x, y in wave_pellets(maze, rules, last.wave) if not last.pellets[y, x])
    return replace(start, eaten=eaten, wave=last.wave)


def wave_pellets(maze: Maze, rules: Rules, wave: int) -> tuple[Place, ...]:
    """The pellets that a wave lays. Rules without waves lay all the maze's."""
    return maze.halves[wave % 2] if rules.waves else maze.pellet_places


def spare_pellets(maze: Maze, rules: Rules, wave: int) -> int:
    """How many of a wave's pellets are left when it ends."""
    size = len(wave_pellets(maze, rules, wave))
    return size - ceil(round(size * rules.wave_share, 6)) if rules.waves else 0


def power_pellets(maze: Maze, count: int = POWER_PELLETS) -> tuple[Place, ...]:
    """The nearest pellet to each of so many corners. Those that the maze's file marks are served first."""
    corners = list(enumerate((x, y) for y in (0, maze.height - 1) for x in (0, maze.width - 1)))
    marked = set(maze.power_marks)
    offers = sorted(
        ((x, y) not in marked, abs(x - corner_x) + abs(y - corner_y), abs(y - corner_y), corner, (x, y))
        for corner, (corner_x, corner_y) in corners
        for x, y in maze.pellet_places
    )
    chosen: dict[int, Place] = {}
    for *_, corner, place in offers:
        if corner not in chosen and place not in chosen.values():
            chosen[corner] = place
        if len(chosen) == POWER_PELLETS:
            break
    return tuple(chosen[corner] for corner in sorted(chosen) if corner in _CORNER_ORDER[:count])


def first_waits(maze: Maze, rules: Rules, start: Start) -> list[int]:
    """The steps for which each ghost stays at home when a life begins."""
    wait = _steps_to_open_ground(maze, rules.pace) + rules.head_start if rules.head_start else 0
    stagger = rules.release_steps if start.eaten or start.wave else 0
    return [wait + ghost * stagger for ghost in range(GHOSTS)]


@lru_cache(maxsize=16)
def _steps_to_open_ground(maze: Maze, pace: int) -> int:
    """The shortest wait that lets the player reach most cells by a way on which no ghost can be first."""
    by_player, by_ghosts = maze.steps_from([maze.player]), maze.steps_from(maze.ghosts)
    needed: dict[Place, int] = {}
    for place, steps in by_player.items():
        on_the_way = [needed[before] for before in maze.neighbours(place) if by_player[before] < steps]
        # A ghost may make its first move at once, and each other one at its pace.
        arrival = (by_ghosts[place] - 1) * FULL_PACE // pace
        needed[place] = max(steps - arrival, min(on_the_way, default=0))
    return sorted(needed.values())[ceil(_OPEN_GROUND * len(needed)) - 1]


def check_start(maze: Maze, rules: Rules, start: Start) -> None:
    """Raises ValueError for a start that no game on this maze can have."""
    if not rules.arcade and start != Start():
        raise ValueError("only an arcade game has a start")
    if start.level < 1 or start.wave not in range(max(rules.waves, 1)):
        raise ValueError("it starts in a level or a wave that does not exist")
    laid, eaten = set(wave_pellets(maze, rules, start.wave)), set(start.eaten)
    if not eaten <= laid or len(laid - eaten) <= spare_pellets(maze, rules, start.wave):
        raise ValueError("it starts with pellets eaten that the maze lacks, or with too few left")
    if len(start.power_pellets) > POWER_PELLETS or not set(start.power_pellets) <= set(maze.pellet_places):
        raise ValueError(f"its power pellets are not up to {POWER_PELLETS} of the maze's pellets")
    if len(start.prizes) > PRIZES or not all(map(maze.is_reachable, start.prizes)):
        raise ValueError(f"its prizes are not up to {PRIZES} places that the player can reach")
