"""The icons of the perks, and that of the application."""

from functools import lru_cache
from math import cos, pi, sin

import pygame

from adaptivepac.sim.maze import LEFT, RIGHT
from adaptivepac.ui.draw import shapes, sprites, theme
from adaptivepac.ui.draw.shapes import Point


def _arc(centre: Point, radius: float, start: float, end: float, growth: float = 0) -> list[Point]:
    """Angles are in half turns. With `growth` it is a spiral."""
    steps = [(start + (end - start) * part / 60, radius + growth * part / 60) for part in range(61)]
    return [(centre[0] + reach * cos(pi * turn), centre[1] + reach * sin(pi * turn)) for turn, reach in steps]


def _paste(icon: pygame.Surface, picture: pygame.Surface, x: float = 0, y: float = 0) -> None:
    icon.blit(picture, picture.get_rect(center=((x + 1) * icon.width / 2, (y + 1) * icon.height / 2)))


def _sign(name: str, size: int) -> pygame.Surface:
    figure = sprites.Figure(size, theme.INK)
    match name:
        case "fright":
            return sprites.fleeing_ghost(1, size)
        case "life":
            return sprites.player(size, RIGHT)
        case "prize":
            return sprites.prize(size)
        case "decoy":
            return sprites.decoy(size, RIGHT)
        case "treacle":
            glass = [(-0.5, -0.75), (0.5, -0.75), (-0.5, 0.75), (0.5, 0.75), (-0.5, -0.75)]
            figure.blob(theme.GOLD, [(0, 0.3), (0.4, 0.7), (-0.4, 0.7)], 0.05)
            figure.blob(theme.GOLD, [(0, 0), (0.24, -0.36), (-0.24, -0.36)], 0.05)
            figure.line(theme.INK, glass, 0.15)
        case "tide":
            for y in (-0.52, 0, 0.52):
                figure.line(theme.SEA, [(x / 20, y + 0.14 * sin(x / 2.6)) for x in range(-16, 17)], 0.22)
        case "magnet":
            figure.line(theme.ALERT, [(0.52, -0.4), *_arc((0, 0.16), 0.52, 0, 1), (-0.52, -0.4)], 0.44)
            for x in (-0.72, 0.32):
                figure.blob(theme.INK, [(x, -0.75), (x + 0.4, -0.75), (x + 0.4, -0.4), (x, -0.4)], 0.04)
        case "feast":
            figure.line(theme.PELLET, [(0.42, -0.8), *_arc((0, -0.3), 0.42, 0, 1), (-0.42, -0.8)], 0.2)
            figure.line(theme.PELLET, [(0, -0.8), (0, 0.88)], 0.2)
        case "stakes":
            figure.blob(theme.INK, [(-0.55, -0.55), (0.55, -0.55), (0.55, 0.55), (-0.55, 0.55)], 0.4)
            for pip in ((0, 0), (-0.4, -0.4), (0.4, -0.4), (0.4, 0.4), (-0.4, 0.4)):
                figure.disc(theme.NIGHT, pip, 0.15)
        case "warning":
            figure.blob(theme.INK, [*_arc((0, 0.5), 1, 1.17, 1.83), *_arc((0, -0.5), 1, 0.17, 0.83)])
            figure.disc(theme.TRAP, (0, 0), 0.42)
            figure.disc(theme.NIGHT, (0, 0), 0.22)
        case "amnesia":
            figure.line(theme.FORECAST, _arc((0, 0.08), 0.05, 0, 4.2, growth=0.8), 0.19)
        case _:
            bolt = [(0.3, -0.9), (-0.5, 0.15), (-0.05, 0.15), (-0.3, 0.9), (0.5, -0.15), (0.05, -0.15)]
            figure.blob(theme.GOLD, bolt, 0.1)
    return figure.done()


@lru_cache(maxsize=48)
def perk(name: str, size: int) -> pygame.Surface:
    """A badge for the perk with this id, `size` pixels wide."""
    icon = shapes.disc(size, theme.RAISED).copy()
    _paste(icon, _sign(name, round(0.7 * size)))
    return icon


def application(size: int) -> pygame.Surface:
    """The fish, with a ghost behind it that has seen where it is going."""
    icon = shapes.rounded_box((size, size), theme.WALL_LINE, size // 5).copy()
    rim = max(size // 32, 1)
    _paste(icon, shapes.rounded_box((size - 2 * rim, size - 2 * rim), theme.PANEL, size // 5 - rim))
    _paste(icon, sprites.ghost(0, round(0.54 * size), LEFT, mood="sly"), 0.34, -0.34)
    _paste(icon, sprites.player(round(0.66 * size), RIGHT, 1), -0.18, 0.36)
    return icon
