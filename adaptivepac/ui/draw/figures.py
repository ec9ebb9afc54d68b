"""The things that a frame holds besides walls and pellets: the ghosts in each mode, and what is to eat."""

from collections.abc import Sequence
from math import dist, sin, tau

from adaptivepac.sim.levels import FRIGHT_WARNING
from adaptivepac.sim.log import Frame, TrapState
from adaptivepac.sim.maze import OFFSETS, RIGHT, STAY, Place
from adaptivepac.sim.rules import Mode
from adaptivepac.ui.draw import sprites, theme, traps
from adaptivepac.ui.draw.maze_view import SPRITE_CELLS, MazeView
from adaptivepac.ui.draw.shapes import Point

_ELBOW_ROOM = ((-0.25, -0.25), (0.25, -0.25), (-0.25, 0.25), (0.25, 0.25))
_BREATH_STEPS = 14
_EATEN_SIZE = 0.55


def spread(frame: Frame, places: Sequence[Point]) -> list[Point]:
    """Ghosts that share a cell lean apart, so that none hides another."""
    leaning = []
    for ghost, ((x, y), (dx, dy)) in enumerate(zip(places, _ELBOW_ROOM, strict=True)):
        others = (
            place
            for other, place in enumerate(places)
            if other != ghost and frame.modes[other] != Mode.ABSENT
        )
        nearest = min((dist((x, y), place) for place in others), default=1)
        crowding = max(1 - nearest, 0)
        leaning.append((x + dx * crowding, y + dy * crowding))
    return leaning


def draw_ghost(
    view: MazeView, frame: Frame, time: float, ghost: int, at: Point, heading: int, opacity: float = 1
) -> None:
    """`time` is in steps."""
    mode, size, pose = frame.modes[ghost], view.span(SPRITE_CELLS), (int(time) + 2 * ghost) % sprites.POSES
    if dizziness := traps.dizziness(frame, time, ghost):
        # It tumbles head over heels once, and then totters.
        degrees = 360 * max(3 * dizziness - 2, 0) ** 2 + 30 * dizziness * sin(1.6 * time)
        picture = sprites.ghost(ghost, size, STAY, 0, view.look, "dizzy")
        view.put_figure(sprites.turned(picture, 0 if view.calm else round(degrees / 12) * 12), at, opacity)
        traps.put_puzzlement(view, at, time, 4 * dizziness * opacity)
    elif mode == Mode.HUNTING:
        sly = ghost in traps.members(frame, TrapState.STANDING, TrapState.SPRUNG)
        picture = sprites.ghost(ghost, size, heading, pose, view.look, "sly" if sly else "calm")
        view.put_figure(picture, at, opacity)
    elif mode == Mode.FLEEING:
        view.put_figure(sprites.fleeing_ghost(ghost, size, pose, view.look), at, opacity)
        # The end of a fright does not flash: the ghost fills with its colour again, from below.
        if (returned := 1 - (frame.fright - time + frame.step) / FRIGHT_WARNING) > 0:
            view.put_figure(sprites.ghost(ghost, size, heading, pose, view.look), at, opacity, returned)
    elif mode in (Mode.HOMING, Mode.WAITING):
        picture = sprites.ghost(ghost, round(size * _EATEN_SIZE), heading, pose, view.look)
        view.put_figure(picture, at, 0.6 * opacity)
        view.put_disc(at, 1.05, theme.INK, 0.45 * opacity, rim=0.06)


def draw_decoy(view: MazeView, here: Place, coming: Place, phase: float) -> None:
    way = next((way for way in range(STAY) if view.maze.neighbour(here, way) == coming), RIGHT)
    share = 0 if here == coming else phase
    at = here[0] + share * OFFSETS[way][0], here[1] + share * OFFSETS[way][1]
    view.put_figure(sprites.decoy(view.span(1.6), way), at, 0.8)


def draw_power_pellets(view: MazeView, frame: Frame, phase: float) -> None:
    # In a few shades only, so that most frames need not paint the glow again.
    breath = 0 if view.calm else round(4 * sin(tau * (frame.step + phase) / _BREATH_STEPS)) / 4
    for place, charge in zip(frame.power_pellets, frame.charges, strict=True):
        view.put_disc(place, 1.15, theme.POWER, charge * (0.17 + 0.08 * breath))
        view.put(sprites.power_pellet(view.span(0.36 + 0.32 * charge)), place)


def draw_prize(view: MazeView, frame: Frame, whole_steps: int) -> None:
    if frame.prize:
        pose = 0 if view.calm else frame.step % sprites.POSES
        view.put(sprites.prize(view.span(1.2), pose), frame.prize.place)
        view.put_timer(frame.prize.place, 1.8, theme.GOLD, frame.prize.steps_left / whole_steps)
