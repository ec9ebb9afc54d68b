"""A maze with what the ghosts have noted on it: a player's routes, deaths and habits."""

from collections import Counter
from typing import TYPE_CHECKING

import numpy as np
import pygame

from adaptivepac.sim.maze import OFFSETS, Place
from adaptivepac.ui.draw import sprites, theme
from adaptivepac.ui.draw.canvas import Box, Canvas
from adaptivepac.ui.draw.maze_view import MazeView
from adaptivepac.ui.draw.shapes import Point, Sketch

if TYPE_CHECKING:
    from adaptivepac.play.dossier.habits import Habit
    from adaptivepac.play.dossier.summary import MazeNotes

RARE, USUAL = (34, 78, 112), theme.PLAYER
_THINNEST, _THICKEST = 0.09, 0.46  # of a route, in cells
_USUAL_PERCENTILE = 92  # so that one corridor that was paced up and down does not dim all the others
_ONE_WAY = 0.75  # a corridor gets an arrow if this share of the moves in it went one way
_BADGE_SHIFT = 20  # for each earlier habit at the same place
_WALL_SHADE = 0.55
_GLOW_SHRINK = 6


def route_colour(weight: float) -> theme.Colour:
    return theme.mix(RARE, USUAL, weight)


class DossierMap:
    def __init__(self, notes: "MazeNotes", area: Box) -> None:
        self.notes = notes
        self._view = MazeView(notes.maze, area)
        self._routes: pygame.Surface | None = None
        self._shade: pygame.Surface | None = None
        self._arrow: tuple[Habit, pygame.Surface] | None = None

    def draw(self, canvas: Canvas, habits: "list[tuple[int, Habit]]", chosen: "Habit | None") -> None:
        """`habits` are those of this maze, each with its number in the list."""
        view = self._view
        view.draw(canvas, np.zeros_like(self.notes.maze.pellets))
        if self._routes is None or self._shade is None or self._routes.size != view.place.size:
            self._routes, self._arrow = _route_picture(self.notes, view.cell), None
            self._shade = pygame.Surface(view.place.size)
            self._shade.fill(theme.NIGHT)
        canvas.fill(self._shade, view.place, _WALL_SHADE)
        canvas.fill(self._routes, view.place)
        self._draw_deaths(canvas)
        if chosen is not None:
            self._draw_habit(canvas, chosen)
        badges_at = Counter[Place]()
        for number, habit in habits:
            if habit.place is not None:
                x, y = canvas.on_page(view.pixel(habit.place))
                shift = _BADGE_SHIFT * badges_at[habit.place]
                badge(canvas, number, (x - shift, y + shift), habit is chosen)
                badges_at[habit.place] += 1

    def _draw_deaths(self, canvas: Canvas) -> None:
        """A cross in the shape of the ghost that caught the player there most often."""
        by_place: dict[Place, list[tuple[int, int]]] = {}
        for x, y, ghost, count in self.notes.deaths:
            by_place.setdefault((x, y), []).append((count, ghost))
        for place, catches in by_place.items():
            ghost = max(catches)[1]
            cells = min(1 + 0.2 * sum(count for count, _ in catches), 1.9)
            self._view.put_disc(place, cells * 1.4, theme.GHOST_CAST[ghost].colour, 0.16)
            self._view.put(sprites.cross(ghost, max(self._view.span(cells), canvas.length(16))), place)

    def _draw_habit(self, canvas: Canvas, habit: "Habit") -> None:
        view = self._view
        if habit.place is None:
            for place in set(habit.places):
                view.put_disc(place, 1.25, theme.FORECAST, 0.3)
                view.put_disc(place, 1.25, theme.FORECAST, 1, rim=0.1)
            return
        if len(habit.ways) < 2:
            view.put_disc(habit.place, 4.6, theme.NIGHT, 0.6)
            view.put_disc(habit.place, 4.6, theme.FORECAST, 0.7, rim=0.07)
        if self._arrow is None or self._arrow[0] is not habit:
            self._arrow = habit, _arrow_along(habit, view.cell)
        canvas.fill(self._arrow[1], view.place)


def badge(canvas: Canvas, number: int, at: Point, lit: bool) -> None:
    canvas.dot(*at, 28, theme.FORECAST)
    if not lit:
        canvas.dot(*at, 24, theme.PANEL)
    canvas.text(str(number), at, 15, theme.NIGHT if lit else theme.FORECAST, bold=True, align="centre")


def _arrow_along(habit: "Habit", cell: int) -> pygame.Surface:
    """A picture of the whole maze, in which an arrow comes in along the heading and follows the route."""
    sketch = Sketch((habit.maze.width * cell, habit.maze.height * cell), theme.FORECAST, zoom=2)
    middles = [(pygame.Vector2(place) + pygame.Vector2(0.5)) * cell for place in habit.route]
    ways = [pygame.Vector2(OFFSETS[way]) * cell for way in habit.ways]
    strokes = [(middle, middle + way) for middle, way in zip(middles, ways, strict=False)]
    if habit.heading is not None:
        strokes.append((middles[0] - pygame.Vector2(OFFSETS[habit.heading]) * 1.8 * cell, middles[0]))
    for colour, thickness in ((theme.NIGHT, 0.62), (theme.FORECAST, 0.34)):
        for ends in strokes:
            sketch.stroke(colour, _points(*ends), thickness * cell)
    if ways:
        neck, side = middles[-1], ways[-1].rotate(90) * 0.55
        sketch.polygon(theme.FORECAST, _points(neck + side, neck + 0.9 * ways[-1], neck - side))
    return sketch.done()


def _points(*vectors: pygame.Vector2) -> list[Point]:
    return [(vector.x, vector.y) for vector in vectors]


def _corridors(notes: "MazeNotes") -> list[tuple[int, float, Place, int]]:
    """Each pair of cells that was crossed: how often, the share that went the commoner way, and that way."""
    found = []
    for y, x, direction in np.argwhere(notes.routes).tolist():
        if (beyond := notes.maze.neighbour((x, y), direction)) is not None:
            there = int(notes.routes[y, x, direction])
            back = int(notes.routes[beyond[1], beyond[0], direction ^ 1])
            if (there, direction) > (back, direction ^ 1):
                found.append((there + back, there / (there + back), (x, y), direction))
    return sorted(found)


def _route_picture(notes: "MazeNotes", cell: int) -> pygame.Surface:
    size = notes.maze.width * cell, notes.maze.height * cell
    sketch, corridors = Sketch(size, RARE, zoom=2), _corridors(notes)
    usual = max(float(np.percentile([times for times, *_ in corridors] or [1], _USUAL_PERCENTILE)), 2)
    arrows = []
    for times, one_way, place, direction in corridors:
        weight = min(times / usual, 1) ** 1.3
        way = pygame.Vector2(OFFSETS[direction]) * cell
        start = (pygame.Vector2(place) + pygame.Vector2(0.5)) * cell
        end = (pygame.Vector2(notes.maze.neighbour(place, direction) or place) + pygame.Vector2(0.5)) * cell
        thickness = (_THINNEST + (_THICKEST - _THINNEST) * weight) * cell
        for each in {(*start,), (*end - way,)}:  # through a tunnel these are two, one at each mouth
            sketch.stroke(route_colour(weight), _points(pygame.Vector2(each), each + way), thickness)
        if weight > 0.5 and one_way >= _ONE_WAY and sum(place) % 2:
            arrows.append((start + way / 2, way * 0.11))
    for middle, way in arrows:
        back, side = middle - way * 0.6, way.rotate(90) * 1.1
        sketch.stroke(theme.PANEL, _points(back + side, middle + way * 0.6, back - side), 0.07 * cell)
    return _glowing(sketch.done())


def _glowing(lines: pygame.Surface) -> pygame.Surface:
    small = pygame.transform.smoothscale(lines, [max(1, side // _GLOW_SHRINK) for side in lines.size])
    glow = pygame.transform.smoothscale(pygame.transform.gaussian_blur(small, 2), lines.size)
    glow.fill((255, 255, 255, 150), special_flags=pygame.BLEND_RGBA_MULT)
    glow.blit(lines)
    return glow
