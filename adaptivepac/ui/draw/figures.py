"""The things that a frame holds besides walls and pellets: the ghosts in each mode, and what is to eat."""

from math import dist, sin, tau

from adaptivepac.sim.levels import FRIGHT_WARNING
from adaptivepac.sim.log import Doing, Frame
from adaptivepac.sim.maze import Place
from adaptivepac.sim.rules import Mode
from adaptivepac.ui.draw import sprites, theme
from adaptivepac.ui.draw.maze_view import SPRITE_CELLS, MazeView
from adaptivepac.ui.draw.shapes import Point

_ELBOW_ROOM = ((-0.25, -0.25), (0.25, -0.25), (-0.25, 0.25), (0.25, 0.25))
_BREATH_STEPS = 14
_EATEN_SIZE = 0.55


def spread(places: list[Point]) -> list[Point]:
    """Ghosts that share a cell lean apart, so that none hides another."""
    leaning = []
    for ghost, ((x, y), (dx, dy)) in enumerate(zip(places, _ELBOW_ROOM, strict=True)):
        nearest = min(dist((x, y), place) for other, place in enumerate(places) if other != ghost)
        crowding = max(1 - nearest, 0)
        leaning.append((x + dx * crowding, y + dy * crowding))
    return leaning


def draw_ghost(
    maze_view: MazeView,
    frame: Frame,
    phase: float,
    ghost: int,
    at: Point,
    heading: int,
    pose: int,
    opacity: float,
) -> None:
    mode = frame.modes[ghost]
    if mode == Mode.HUNTING:
        maze_view.put_ghost(ghost, at, heading, pose, opacity)
    elif mode == Mode.FLEEING:
        size = maze_view.span(SPRITE_CELLS)
        maze_view.put_figure(sprites.fleeing_ghost(ghost, size, pose), at, opacity)
        # The end of a fright does not flash: the ghost fills with its colour again, from below.
        if (returned := 1 - (frame.fright - phase) / FRIGHT_WARNING) > 0:
            maze_view.put_figure(sprites.ghost(ghost, size, heading, pose), at, opacity, lowest=returned)
    else:
        small = sprites.ghost(ghost, maze_view.span(SPRITE_CELLS * _EATEN_SIZE), heading, pose)
        maze_view.put_figure(small, at, 0.6 * opacity)
        maze_view.put_disc(at, 1.05, theme.INK, 0.45 * opacity, rim=0.06)


def draw_power_pellets(maze_view: MazeView, frame: Frame, phase: float) -> None:
    # In a few shades only, so that most frames need not paint the glow again.
    breath = 0 if maze_view.calm else round(4 * sin(tau * (frame.step + phase) / _BREATH_STEPS)) / 4
    for place, charge in zip(frame.power_pellets, frame.charges, strict=True):
        maze_view.put_disc(place, 1.15, theme.POWER, charge * (0.17 + 0.08 * breath))
        maze_view.put(sprites.power_pellet(maze_view.span(0.36 + 0.32 * charge)), place)


def draw_prize(maze_view: MazeView, frame: Frame, whole_steps: int) -> None:
    if frame.prize:
        pose = 0 if maze_view.calm else frame.step % sprites.POSES
        maze_view.put(sprites.prize(maze_view.span(1.2), pose), frame.prize.place)
        maze_view.put_timer(frame.prize.place, 1.8, theme.GOLD, frame.prize.steps_left / whole_steps)


def ambushes(frame: Frame) -> list[tuple[int, Place]]:
    """Each ghost that has set an ambush, and where."""
    return [
        (ghost, intent.target)
        for ghost, intent in enumerate(frame.intents)
        if intent.doing == Doing.AMBUSHING and frame.modes[ghost] == Mode.HUNTING
    ]


def draw_ambush(maze_view: MazeView, ghost: int, at: Point, opacity: float) -> None:
    maze_view.put(sprites.brackets(maze_view.span(1.25), theme.GHOST_CAST[ghost].colour), at, opacity)
