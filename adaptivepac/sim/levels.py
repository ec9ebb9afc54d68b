"""The arcade rules' table of levels, and how a maze stands when a game begins. Free of numba."""

from dataclasses import dataclass
from typing import NamedTuple

from adaptivepac.sim.maze import Maze, Place
from adaptivepac.sim.rules import POWER_PELLETS, PRIZES, Rules

FRIGHT_WARNING = 12  # the last steps of a fright, in which the screen signals its end


class Level(NamedTuple):
    fright_steps: int
    wait_steps: int
    """How long an eaten ghost stays at home."""
    prize_steps: int
    prize_points: int


_LEVELS = (
    Level(48, 24, 80, 300),
    Level(44, 22, 80, 400),
    Level(40, 20, 76, 500),
    Level(36, 18, 76, 600),
    Level(32, 16, 72, 700),
    Level(28, 14, 72, 800),
    Level(24, 12, 68, 1000),
    Level(20, 10, 68, 1200),
    Level(16, 8, 64, 1400),
    Level(14, 6, 64, 1600),
    Level(12, 4, 60, 1800),
    Level(8, 2, 60, 2000),
)


def level_of(number: int) -> Level:
    """Levels count from 1, and those past the table are like its last."""
    return _LEVELS[min(number, len(_LEVELS)) - 1]


@dataclass(frozen=True)
class Start:
    """All that an arcade game begins with, beside its maze. The published rules need none of it."""

    level: int = 1
    eaten: tuple[Place, ...] = ()
    """The pellets that earlier lives took."""
    power_pellets: tuple[Place, ...] = ()
    """Eaten ones included."""
    prizes: tuple[Place, ...] = ()
    """Where the level's first and second prize will lie."""


def _pellet_places(maze: Maze) -> list[Place]:
    return [(x, y) for y, row in enumerate(maze.rows) for x, cell in enumerate(row) if cell == "."]


def power_pellets(maze: Maze) -> tuple[Place, ...]:
    """For each corner the nearest pellet, with those that the maze's file marks served first."""
    corners = enumerate((x, y) for y in (0, maze.height - 1) for x in (0, maze.width - 1))
    pellets, marked = _pellet_places(maze), set(maze.power_marks)
    offers = sorted(
        ((x, y) not in marked, abs(x - corner_x) + abs(y - corner_y), abs(y - corner_y), corner, (x, y))
        for corner, (corner_x, corner_y) in corners
        for x, y in pellets
    )
    chosen: dict[int, Place] = {}
    for *_, corner, place in offers:
        if corner not in chosen and place not in chosen.values():
            chosen[corner] = place
        if len(chosen) == POWER_PELLETS:
            break
    return tuple(chosen[corner] for corner in sorted(chosen))


def first_start(maze: Maze, rules: Rules, level: int = 1) -> Start:
    """A full maze. While nothing is known of the player, prizes lie where the ghosts begin."""
    if not rules.is_arcade:
        return Start()
    return Start(level, (), power_pellets(maze), (maze.ghosts[0], maze.ghosts[-1]))


def check_start(maze: Maze, start: Start) -> None:
    """Raises ValueError for a start that no game on this maze can have."""
    pellets = set(_pellet_places(maze))
    if start.level < 1:
        raise ValueError("levels count from 1")
    if not set(start.eaten) < pellets:
        raise ValueError("it starts with pellets eaten that the maze lacks, or with none left")
    if len(start.power_pellets) > POWER_PELLETS or not set(start.power_pellets) <= pellets:
        raise ValueError(f"its power pellets are not up to {POWER_PELLETS} of the maze's pellets")
    if len(start.prizes) > PRIZES or not all(
        x in range(maze.width) and y in range(maze.height) and maze.reachable[y, x] for x, y in start.prizes
    ):
        raise ValueError(f"its prizes are not up to {PRIZES} places that the player can reach")
