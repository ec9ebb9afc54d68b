"""The player, a small fish; what it eats; and four ghosts in the outlines of flame, burr, tower and kite."""

from collections.abc import Callable
from functools import lru_cache
from math import cos, pi, sin, tau

import pygame

from adaptivepac.sim.maze import DOWN, LEFT, OFFSETS, UP
from adaptivepac.ui.draw import theme
from adaptivepac.ui.draw.shapes import Point, Sketch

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


class _Figure:
    """A sketch in the outlines' units."""

    def __init__(self, size: int, edge: theme.Colour) -> None:
        self.sketch = Sketch((size, size), edge)
        self._half = size / 2

    def _at(self, point: Point) -> Point:
        return (point[0] + 1) * self._half, (point[1] + 1) * self._half

    def blob(self, colour: theme.Colour, points: list[Point], rounding: float = 0.16) -> None:
        corners = [self._at(point) for point in points]
        self.sketch.polygon(colour, corners)
        self.sketch.stroke(colour, [*corners, corners[0]], rounding * self._half)

    def line(self, colour: theme.Colour, points: list[Point], thickness: float) -> None:
        self.sketch.stroke(colour, [self._at(point) for point in points], thickness * self._half)

    def disc(self, colour: theme.Colour, centre: Point, radius: float) -> None:
        self.sketch.disc(colour, self._at(centre), radius * self._half)


@lru_cache(maxsize=512)
def ghost(index: int, size: int, heading: int, pose: int = 0) -> pygame.Surface:
    colour = theme.GHOST_CAST[index].colour
    figure = _Figure(size, colour)
    figure.blob(colour, _OUTLINES[index](tau * pose / POSES))
    dx, dy = OFFSETS[heading] if 0 <= heading < len(OFFSETS) else (0, 0)
    for side in (-1, 1):
        x, y = 0.27 * side + 0.1 * dx, _EYE_LEVELS[index] + 0.1 * dy
        figure.disc(theme.mix(colour, theme.NIGHT, 0.45), (x, y), 0.29)
        figure.disc(_WHITE, (x, y), 0.245)
        figure.disc(theme.NIGHT, (x + 0.11 * dx, y + 0.11 * dy), 0.14)
    return figure.sketch.done()


@lru_cache(maxsize=256)
def fleeing_ghost(index: int, size: int, pose: int = 0) -> pygame.Surface:
    """Its outline keeps the ghost's colour, but the colour has drained from its body."""
    colour, outline = theme.GHOST_CAST[index].colour, _OUTLINES[index](tau * pose / POSES)
    figure = _Figure(size, colour)
    figure.blob(theme.mix(colour, _WHITE, 0.3), outline, 0.14)
    figure.blob(theme.FRIGHTENED, outline, 0.02)
    level = _EYE_LEVELS[index]
    for side in (-1, 1):
        squeezed = [(0.4 * side, level - 0.2), (0.16 * side, level - 0.06), (0.4 * side, level + 0.08)]
        figure.line(_WHITE, squeezed, 0.12)
    figure.disc(_WHITE, (0, level + 0.36), 0.11)
    return figure.sketch.done()


@lru_cache(maxsize=16)
def power_pellet(size: int) -> pygame.Surface:
    figure = _Figure(size, theme.POWER)
    figure.disc(theme.mix(theme.POWER, theme.FORECAST, 0.55), (0, 0), 0.96)
    figure.disc(theme.POWER, (-0.1, -0.12), 0.78)
    figure.disc(_WHITE, (-0.34, -0.38), 0.24)
    return figure.sketch.done()


@lru_cache(maxsize=16)
def prize(size: int, pose: int = 0) -> pygame.Surface:
    """A starfish."""
    sway = 0.12 * sin(tau * pose / POSES)
    angles = [sway + tau * index / 10 for index in range(10)]
    star = [(r * sin(angle), -r * cos(angle)) for angle, r in zip(angles, [0.84, 0.36] * 5, strict=True)]
    figure = _Figure(size, theme.GOLD)
    figure.blob(theme.GOLD, star, 0.24)
    for x, y in [(0.0, 0.0), *star[::2]]:
        figure.disc(_WHITE, (x * 0.55, y * 0.55), 0.075)
    return figure.sketch.done()


@lru_cache(maxsize=64)
def arrow(size: int, way: int, colour: theme.Colour) -> pygame.Surface:
    dx, dy = OFFSETS[way]
    barbs = [(-0.35 * dx + side * 0.7 * dy, -0.35 * dy + side * 0.7 * dx) for side in (-1, 1)]
    figure = _Figure(size, colour)
    figure.line(colour, [barbs[0], (0.4 * dx, 0.4 * dy), barbs[1]], 0.42)
    return figure.sketch.done()


@lru_cache(maxsize=64)
def brackets(size: int, colour: theme.Colour) -> pygame.Surface:
    """Four corners around a place."""
    figure = _Figure(size, colour)
    for x, y in ((-0.88, -0.88), (0.88, -0.88), (-0.88, 0.88), (0.88, 0.88)):
        figure.line(colour, [(x, 0.45 * y), (x, y), (0.45 * x, y)], 0.2)
    return figure.sketch.done()


@lru_cache(maxsize=128)
def player(size: int, heading: int, pose: int = 0) -> pygame.Surface:
    beat = tau * pose / POSES
    fin = theme.mix(theme.PLAYER, theme.WALL_LINE, 0.7)
    wag = 0.2 * sin(beat)
    figure = _Figure(size, theme.PLAYER)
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
    facing_right = figure.sketch.done()
    if heading == LEFT:
        return pygame.transform.flip(facing_right, True, False)
    return pygame.transform.rotate(facing_right, {UP: 90, DOWN: -90}.get(heading, 0))
