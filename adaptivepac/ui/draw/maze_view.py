"""A maze on the page: its walls and pellets, and things placed on it by cell."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil

import numpy as np
import pygame

from adaptivepac.sim.maze import RIGHT, STAY, Grid, Maze
from adaptivepac.ui.draw import shapes, sprites, text, theme
from adaptivepac.ui.draw.canvas import Box, Canvas
from adaptivepac.ui.draw.shapes import Point
from adaptivepac.ui.draw.walls import wall_picture

SPRITE_CELLS = 1.4
_LARGEST_CELL = 52
PELLET_CELLS = 0.26
_RING_CELLS = 0.1
_LABEL_GAP_CELLS = 1.2


class MazeView:
    def __init__(self, maze: Maze, area: Box) -> None:
        self.maze = maze
        self.palette = theme.palette(maze)
        self.area = area
        self.calm = False
        """Whether the person has asked for reduced motion."""
        self.look: theme.Look = "hunter"
        self._canvas: Canvas

    def of_another(self, maze: Maze) -> "MazeView":
        other = MazeView(maze, self.area)
        other.calm, other.look = self.calm, self.look
        return other

    def _lay_out(self, canvas: Canvas) -> None:
        area = canvas.pixels(self.area)
        fitting = min(area.width // self.maze.width, area.height // self.maze.height)
        self._canvas = canvas
        self.cell = max(1, min(fitting, canvas.length(_LARGEST_CELL)))
        self._walls = wall_picture(self.maze, self.cell, self.palette)
        self._picture = self._walls.copy()
        self._pellets = np.zeros_like(self.maze.pellets)
        self.place = self._picture.get_rect(center=area.center)

    def draw(self, canvas: Canvas, pellets: Grid) -> None:
        """Comes first in a frame: the other methods draw on the canvas given here."""
        if canvas is not getattr(self, "_canvas", None):
            self._lay_out(canvas)
        dot = shapes.disc(max(2, self.span(PELLET_CELLS)), theme.PELLET)
        for y, x in np.argwhere(pellets != self._pellets).tolist():
            square = pygame.Rect(x * self.cell, y * self.cell, self.cell, self.cell)
            self._picture.blit(self._walls, square, square)
            if pellets[y, x]:
                self._picture.blit(dot, dot.get_rect(center=square.center))
            canvas.touch(square.move(self.place.topleft))
        self._pellets[:] = pellets
        canvas.fill(self._picture, self.place)

    def draw_start(self, canvas: Canvas) -> None:
        self.draw(canvas, self.maze.pellets)
        self.put_player(self.maze.player, RIGHT)
        for index, position in enumerate(self.maze.ghosts):
            self.put_figure(sprites.ghost(index, self.span(SPRITE_CELLS), STAY, 0, self.look), position)

    def span(self, cells: float) -> int:
        return max(1, round(cells * self.cell))

    def pixel(self, at: Point) -> Point:
        return self.place.x + (at[0] + 0.5) * self.cell, self.place.y + (at[1] + 0.5) * self.cell

    def put(self, surface: pygame.Surface, at: Point, opacity: float = 1) -> None:
        """Centres a surface on a place in cells."""
        self._canvas.stamp(surface, self.pixel(at), opacity)

    def put_figure(self, surface: pygame.Surface, at: Point, opacity: float = 1, lowest: float = 1) -> None:
        """In a tunnel it shows at both mouths. `lowest` is the share of it that shows, from below."""
        for x in _images(at[0], self.maze.width):
            for y in _images(at[1], self.maze.height):
                centre, seen = self.pixel((x, y)), self.place
                if lowest < 1:
                    seen = seen.clip(seen.x, centre[1] + (0.5 - lowest) * surface.height, *seen.size)
                self._canvas.stamp(surface, centre, opacity, seen)

    def put_tile(self, at: Point, colour: theme.Colour, opacity: float) -> None:
        self.put(shapes.rounded_box((self.span(0.92), self.span(0.92)), colour, self.span(0.15)), at, opacity)

    def put_timer(self, at: Point, cells: float, colour: theme.Colour, share: float) -> None:
        parts = ceil(share * shapes.ARC_PARTS)
        self.put_figure(shapes.arc(self.span(cells), colour, self.span(_RING_CELLS), parts), at, 0.85)

    def put_disc(self, at: Point, cells: float, colour: theme.Colour, opacity: float, rim: float = 0) -> None:
        self.put(shapes.disc(self.span(cells), colour, rim * self.cell), at, opacity)

    def put_ring(self, at: Point, cells: float, colour: theme.Colour, opacity: float) -> None:
        ring = shapes.ring(self.span(cells), colour, self.span(_RING_CELLS))
        self._canvas.stamp(ring, self.pixel(at), opacity, self.place)

    def put_line(self, start: Point, end: Point, colour: theme.Colour, opacity: float, width: float) -> None:
        (x0, y0), (x1, y1) = start, end
        reach = round((x1 - x0) * self.cell), round((y1 - y0) * self.cell)
        self.put(shapes.segment(reach, colour, self.span(width)), ((x0 + x1) / 2, (y0 + y1) / 2), opacity)

    def put_arrow(
        self, at: Point, way: int, colour: theme.Colour, opacity: float, cells: float = 0.7
    ) -> None:
        self.put(sprites.arrow(self.span(cells), way, colour), at, opacity)

    def put_label(
        self, words: str, at: Point, colour: theme.Colour, size: float = 15, opacity: float = 1
    ) -> None:
        """Puts words on a dark plate, moved as far as they must be to stay in the maze's area."""
        label = _plate(words, size * self._canvas.scale, colour)
        place = label.get_rect(center=self.pixel(at)).clamp(self._canvas.pixels(self.area))
        self._canvas.stamp(label, place.center, opacity, words=words)

    def put_label_beside(
        self,
        words: str,
        at: Point,
        colour: theme.Colour,
        size: float = 15,
        opacity: float = 1,
        clear_of: Sequence[Point] = (),
    ) -> None:
        """Puts words in the nearest row above or below a place where it hides none of `clear_of`."""
        label, area = _plate(words, size * self._canvas.scale, colour), self._canvas.pixels(self.area)
        figure = pygame.Rect(0, 0, self.span(SPRITE_CELLS), self.span(SPRITE_CELLS))
        figures = [figure.move_to(center=self.pixel(place)) for place in (at, *clear_of)]
        reach = _LABEL_GAP_CELLS + label.height / self.cell / 2
        rows = [at[1] + side * (reach + away) for away in range(self.maze.height) for side in (-1, 1)]
        places = (label.get_rect(center=self.pixel((at[0], row))).clamp(area) for row in rows)
        place = min(places, key=lambda place: len(place.collidelistall(figures)))
        self._canvas.stamp(label, place.center, opacity, words=words)

    def put_caption(self, words: str, colour: theme.Colour, away_from: Point) -> None:
        """Puts words on the top or the bottom wall, whichever is farther from a place."""
        row = 0 if away_from[1] > self.maze.height / 2 else self.maze.height - 1
        self.put_label(words, ((self.maze.width - 1) / 2, row), colour, 18)

    def put_player(self, at: Point, heading: int, pose: int = 0, size: float = 1, opacity: float = 1) -> None:
        self.put_figure(sprites.player(self.span(SPRITE_CELLS * size), heading, pose), at, opacity)

    def tint_walls(self, colour: theme.Colour, opacity: float) -> None:
        tinted = wall_picture(self.maze, self.cell, self.palette._replace(line=colour))
        self._canvas.fill(tinted, self.place, opacity)


@lru_cache(maxsize=64)
def _plate(words: str, pixels: float, colour: theme.Colour) -> pygame.Surface:
    letters = text.render(words, pixels, colour, True)
    size = letters.width + round(pixels), round(pixels * 1.6)
    label = shapes.rounded_box(size, theme.NIGHT, size[1] // 2).copy()
    label.set_alpha(255)
    label.blit(letters, letters.get_rect(center=label.get_rect().center))
    return label


def _images(coordinate: float, extent: int) -> tuple[float, ...]:
    if coordinate < 0:
        return coordinate, coordinate + extent
    return (coordinate, coordinate - extent) if coordinate > extent - 1 else (coordinate,)
