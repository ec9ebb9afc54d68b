"""Smooth shapes as cached surfaces. Sizes are in pixels."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import cos, sin, tau

import pygame

from adaptivepac.ui.draw.theme import Colour

Point = tuple[float, float]
Size = tuple[int, int]
Paint = Colour | tuple[int, int, int, int]


class Sketch:
    """A drawing made larger than asked for and shrunk when done, which smooths its edges."""

    def __init__(self, size: Size, edge: Colour, zoom: int = 3) -> None:
        self._size = max(1, size[0]), max(1, size[1])
        self._zoom = zoom
        self._surface = pygame.Surface((self._size[0] * zoom, self._size[1] * zoom), pygame.SRCALPHA)
        self._surface.fill((*edge, 0))  # shrinking blends with this colour, so black would leave a fringe

    def _large(self, point: Point) -> Point:
        return point[0] * self._zoom, point[1] * self._zoom

    def disc(self, colour: Paint, centre: Point, radius: float, rim: float = 0) -> None:
        thickness = max(1, round(rim * self._zoom)) if rim else 0
        pygame.draw.circle(self._surface, colour, self._large(centre), radius * self._zoom, thickness)

    def polygon(self, colour: Paint, points: Sequence[Point]) -> None:
        pygame.draw.polygon(self._surface, colour, [self._large(point) for point in points])

    def stroke(self, colour: Paint, points: Sequence[Point], thickness: float) -> None:
        for start, end in pairwise(map(pygame.Vector2, points)):
            if start != end:
                side = (end - start).normalize().rotate(90) * thickness / 2
                corners = (start + side, end + side, end - side, start - side)
                self.polygon(colour, [(corner.x, corner.y) for corner in corners])
        for point in points:
            self.disc(colour, point, thickness / 2)

    def done(self) -> pygame.Surface:
        return pygame.transform.smoothscale(self._surface, self._size)


@lru_cache(maxsize=256)
def disc(diameter: int, colour: Colour, rim: float = 0) -> pygame.Surface:
    sketch = Sketch((diameter, diameter), colour, zoom=4 if diameter < 100 else 2)
    sketch.disc(colour, (diameter / 2, diameter / 2), diameter / 2, rim)
    return sketch.done()


@lru_cache(maxsize=8)
def ring(diameter: int, colour: Colour, rim: int) -> pygame.Surface:
    """Quicker to make than a `disc`, for rings that are large and differ in every frame."""
    side = diameter // 2 * 2 + 3
    surface = pygame.Surface((side, side), pygame.SRCALPHA)
    pygame.draw.aacircle(surface, colour, (side // 2, side // 2), diameter // 2, rim)
    return surface


@lru_cache(maxsize=128)
def rounded_box(size: Size, colour: Colour, radius: int) -> pygame.Surface:
    box = pygame.Surface(size, pygame.SRCALPHA)
    box.fill(colour)
    radius = min(radius, size[0] // 2, size[1] // 2)
    if radius:
        corners = disc(2 * radius, colour)
        for across, down in ((0, 0), (0, 1), (1, 0), (1, 1)):
            place = (across * (size[0] - radius), down * (size[1] - radius), radius, radius)
            box.fill((0, 0, 0, 0), place)
            box.blit(corners, place, (across * radius, down * radius, radius, radius))
    return box


@lru_cache(maxsize=1)
def sheet(size: Size, colour: Colour) -> pygame.Surface:
    surface = pygame.Surface(size)
    surface.fill(colour)
    return surface


@lru_cache(maxsize=16)
def curve(size: Size, points: tuple[Point, ...], colour: Colour, thickness: float) -> pygame.Surface:
    """A line through `points`, with a dot on the last."""
    sketch = Sketch(size, colour, zoom=2)
    sketch.stroke(colour, points, thickness)
    sketch.disc(colour, points[-1], thickness * 1.6)
    return sketch.done()


@lru_cache(maxsize=64)
def segment(reach: Size, colour: Colour, thickness: int) -> pygame.Surface:
    """A line with round ends, whose second end lies `reach` from its first."""
    width, height = abs(reach[0]) + thickness, abs(reach[1]) + thickness
    sketch = Sketch((width, height), colour, zoom=2)
    ends = [(width / 2 + side * reach[0] / 2, height / 2 + side * reach[1] / 2) for side in (-1, 1)]
    sketch.stroke(colour, ends, thickness)
    return sketch.done()


ARC_PARTS = 32


@lru_cache(maxsize=3 * ARC_PARTS)
def arc(diameter: int, colour: Colour, thickness: int, parts: int) -> pygame.Surface:
    """So many of a ring's `ARC_PARTS`, clockwise from the top."""
    sketch, middle = Sketch((diameter, diameter), colour, zoom=2), diameter / 2
    radius, angles = middle - thickness / 2, [tau * part / ARC_PARTS for part in range(parts + 1)]
    sketch.stroke(colour, [(middle + radius * sin(a), middle - radius * cos(a)) for a in angles], thickness)
    return sketch.done()


SIZED_TO_THE_WINDOW = (disc, ring, rounded_box, curve, segment, arc)
