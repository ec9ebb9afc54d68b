"""The player, a small fish; what it eats; and four ghosts in the outlines of flame, burr, tower and kite."""

from collections.abc import Callable
from functools import lru_cache
from math import cos, pi, sin, tau
from typing import Literal

import pygame

from adaptivepac.sim.maze import DOWN, LEFT, OFFSETS, UP
from adaptivepac.ui.draw import theme
from adaptivepac.ui.draw.shapes import Paint, Point, Sketch

Mood = Literal["calm", "sly", "dizzy"]

POSES = 8
_WHITE = (255, 255, 255)
_TURN = [tau * index / 72 for index in range(72)]

# Outlines lie in a square from -1 to 1, and sway with `beat`, an angle.
Outline = Callable[[float], list[Point]]


def _flame(beat: float) -> list[Point]:
    points = []
    for angle in _TURN:
        height = (1 + cos(angle)) / 2
        x = 0.9 * sin(angle) * abs(sin(angle / 2)) ** 0.8
        points.append((x + 0.22 * height**4 * sin(beat), 0.82 - 1.74 * height))
    return points


def _burr(beat: float) -> list[Point]:
    spin = beat / 9
    return [
        (radius * cos(spin + tau * index / 18), radius * sin(spin + tau * index / 18))
        for index, radius in enumerate([0.9, 0.62] * 9)
    ]


def _tower(beat: float) -> list[Point]:
    points = [(0.68, 0.72), (-0.68, 0.72)]
    for index, left in enumerate((-0.68, -0.11, 0.46)):
        top = -0.76 + 0.07 * sin(beat + index * tau / 3)
        points += [(left, -0.36), (left, top), (left + 0.22, top), (left + 0.22, -0.36)]
    return points


def _kite(beat: float) -> list[Point]:
    wing = -0.08 + 0.12 * sin(beat)
    return [(0, -0.88), (0.9, wing), (0, 0.9), (-0.9, wing)]


_OUTLINES: tuple[Outline, ...] = (_flame, _burr, _tower, _kite)
_EYE_LEVELS = (0.2, -0.02, 0.1, -0.06)


class Figure:
    """A sketch in a square from -1 to 1."""

    def __init__(self, size: int, edge: theme.Colour) -> None:
        self._sketch = Sketch((size, size), edge)
        self._half = size / 2

    def _at(self, point: Point) -> Point:
        return (point[0] + 1) * self._half, (point[1] + 1) * self._half

    def blob(self, colour: Paint, points: list[Point], rounding: float = 0.16) -> None:
        corners = [self._at(point) for point in points]
        self._sketch.polygon(colour, corners)
        self._sketch.stroke(colour, [*corners, corners[0]], rounding * self._half)

    def line(self, colour: Paint, points: list[Point], thickness: float) -> None:
        self._sketch.stroke(colour, [self._at(point) for point in points], thickness * self._half)

    def disc(self, colour: Paint, centre: Point, radius: float) -> None:
        self._sketch.disc(colour, self._at(centre), radius * self._half)

    def done(self) -> pygame.Surface:
        return self._sketch.done()


def _body(
    figure: Figure, index: int, pose: int, look: theme.Look, colour: theme.Colour, rounding: float
) -> float:
    """An evolver has feelers and a copycat ears, on the same four outlines. Returns the level of the eyes."""
    beat = tau * pose / POSES
    outline = _OUTLINES[index](beat)
    if look == "hunter":
        figure.blob(colour, outline, rounding)
        return _EYE_LEVELS[index]
    for side in (-1, 1):
        if look == "evolver":
            tip = 0.6 * side + 0.08 * sin(beat), -0.76
            figure.line(colour, [(0.1 * side, 0), (0.3 * side, -0.5), tip], rounding * 0.6)
            figure.disc(theme.mix(colour, _WHITE, 0.6), tip, 0.19)
        else:
            figure.blob(colour, [(0.05 * side, -0.2), (0.68 * side, -0.88), (0.66 * side, 0.2)], rounding)
            figure.blob(theme.NIGHT, [(0.38 * side, -0.36), (0.58 * side, -0.6), (0.57 * side, -0.25)], 0.03)
    figure.blob(colour, [(0.92 * x, 0.2 + 0.78 * y) for x, y in outline], rounding)
    return 0.2 + 0.78 * _EYE_LEVELS[index]


def _eye(figure: Figure, at: Point, size: float, gaze: Point, slit: bool, mood: Mood) -> None:
    figure.disc(theme.NIGHT, at, 1.15 * size)
    figure.disc(_WHITE, at, size)
    x, y = at[0] + 0.42 * size * gaze[0], at[1] + 0.42 * size * gaze[1]
    if mood == "dizzy":
        arm = 0.5 * size
        for side in (-arm, arm):
            figure.line(theme.NIGHT, [(at[0] - arm, at[1] - side), (at[0] + arm, at[1] + side)], 0.4 * size)
    elif slit:
        figure.line(theme.NIGHT, [(x, y - 0.5 * size), (x, y + 0.5 * size)], 0.5 * size)
    else:
        figure.disc(theme.NIGHT, (x, y), 0.57 * size)


@lru_cache(maxsize=768)
def ghost(
    index: int, size: int, heading: int, pose: int = 0, look: theme.Look = "hunter", mood: Mood = "calm"
) -> pygame.Surface:
    colour = theme.GHOST_CAST[index].colour
    figure = Figure(size, colour)
    level = _body(figure, index, pose, look, colour, 0.16)
    dx, dy = OFFSETS[heading] if 0 <= heading < len(OFFSETS) else (0, 0)
    for side in (0,) if look == "evolver" else (-1, 1):
        x, y = 0.27 * side + 0.1 * dx, level + 0.1 * dy
        _eye(figure, (x, y), 0.245 if side else 0.36, (dx, dy), look == "copycat", mood)
        if mood == "sly":
            figure.line(theme.NIGHT, [(x + 0.26 * side, y - 0.34), (x - 0.22 * side, y - 0.1)], 0.17)
        for droop in (-0.08, 0.14) if look == "copycat" else ():
            figure.line(_WHITE, [(0.5 * side, level + 0.32), (0.96 * side, level + 0.32 + droop)], 0.06)
    return figure.done()


@lru_cache(maxsize=256)
def fleeing_ghost(index: int, size: int, pose: int = 0, look: theme.Look = "hunter") -> pygame.Surface:
    """Its outline keeps the ghost's colour, but the colour has drained from its body."""
    colour = theme.GHOST_CAST[index].colour
    figure = Figure(size, colour)
    _body(figure, index, pose, look, theme.mix(colour, _WHITE, 0.3), 0.14)
    level = _body(figure, index, pose, look, theme.FRIGHTENED, 0.02)
    for side in (-1, 1):
        squeezed = [(0.4 * side, level - 0.2), (0.16 * side, level - 0.06), (0.4 * side, level + 0.08)]
        figure.line(_WHITE, squeezed, 0.12)
    figure.disc(_WHITE, (0, level + 0.36), 0.11)
    return figure.done()


@lru_cache(maxsize=32)
def cross(index: int, size: int) -> pygame.Surface:
    """The mark of a capture, in the outline of the ghost that made it."""
    colour = theme.GHOST_CAST[index].colour
    figure = Figure(size, colour)
    level = _body(figure, index, 0, "hunter", colour, 0.16)
    for side in (-0.28, 0.28):
        figure.line(theme.NIGHT, [(-0.28, level - side), (0.28, level + side)], 0.22)
    return figure.done()


@lru_cache(maxsize=128)
def turned(picture: pygame.Surface, degrees: int) -> pygame.Surface:
    return pygame.transform.rotozoom(picture, degrees, 1)


@lru_cache(maxsize=16)
def power_pellet(size: int) -> pygame.Surface:
    figure = Figure(size, theme.POWER)
    figure.disc(theme.mix(theme.POWER, theme.FORECAST, 0.55), (0, 0), 0.96)
    figure.disc(theme.POWER, (-0.1, -0.12), 0.78)
    figure.disc(_WHITE, (-0.34, -0.38), 0.24)
    return figure.done()


@lru_cache(maxsize=16)
def prize(size: int, pose: int = 0) -> pygame.Surface:
    """A starfish."""
    sway = 0.12 * sin(tau * pose / POSES)
    angles = [sway + tau * index / 10 for index in range(10)]
    star = [(r * sin(angle), -r * cos(angle)) for angle, r in zip(angles, [0.84, 0.36] * 5, strict=True)]
    figure = Figure(size, theme.GOLD)
    figure.blob(theme.GOLD, star, 0.24)
    for x, y in [(0.0, 0.0), *star[::2]]:
        figure.disc(_WHITE, (x * 0.55, y * 0.55), 0.075)
    return figure.done()


@lru_cache(maxsize=64)
def arrow(size: int, way: int, colour: theme.Colour) -> pygame.Surface:
    dx, dy = OFFSETS[way]
    barbs = [(-0.35 * dx + side * 0.7 * dy, -0.35 * dy + side * 0.7 * dx) for side in (-1, 1)]
    figure = Figure(size, colour)
    figure.line(colour, [barbs[0], (0.4 * dx, 0.4 * dy), barbs[1]], 0.42)
    return figure.done()


@lru_cache(maxsize=128)
def player(size: int, heading: int, pose: int = 0) -> pygame.Surface:
    beat = tau * pose / POSES
    fin = theme.mix(theme.PLAYER, theme.WALL_LINE, 0.7)
    wag = 0.2 * sin(beat)
    figure = Figure(size, theme.PLAYER)
    figure.blob(fin, [(-0.3, 0), (-0.9, wag - 0.46), (-0.74, wag), (-0.9, wag + 0.46)])
    figure.blob(fin, [(0.3, -0.5), (-0.22, -0.8), (-0.2, -0.3)])
    figure.blob(theme.PLAYER, [(0.2 + 0.72 * cos(angle), 0.58 * sin(angle)) for angle in _TURN], 0.06)
    belly = [(0.2 + 0.66 * cos(angle), 0.52 * sin(angle)) for angle in _TURN if 0.1 * pi < angle < 0.9 * pi]
    figure.blob(theme.mix(theme.PLAYER, _WHITE, 0.7), belly, 0.06)
    figure.blob(fin, [(0.08, 0.1), (-0.2, 0.06 - wag / 2), (-0.14, 0.3 - wag / 2)], 0.1)
    figure.disc(theme.NIGHT, (0.48, -0.15), 0.18)
    figure.disc(_WHITE, (0.53, -0.21), 0.065)
    gape = 0.06 + 0.06 * cos(beat)
    figure.blob(theme.NIGHT, [(0.6, 0.17), (0.9, 0.14), (0.86, 0.14 + gape)], 0.07)
    facing_right = figure.done()
    if heading == LEFT:
        return pygame.transform.flip(facing_right, True, False)
    return pygame.transform.rotate(facing_right, {UP: 90, DOWN: -90}.get(heading, 0))


@lru_cache(maxsize=16)
def decoy(size: int, heading: int) -> pygame.Surface:
    """A pale fish in a bubble."""
    bubble, fish = Figure(size, theme.PLAYER), player(round(0.7 * size), heading).copy()
    bubble.disc(theme.PLAYER, (0, 0), 1)
    bubble.disc((*theme.PLAYER, 30), (0, 0), 0.9)
    picture = bubble.done()
    fish.set_alpha(140)
    picture.blit(fish, fish.get_rect(center=picture.get_rect().center))
    return picture
