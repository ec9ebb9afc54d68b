"""A trap: the route that the ghosts expect, the jaws at its place, and the ghosts that are in it.

Everything is drawn from `Frame.trap` and the time in steps, so a replay can jump to any moment.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import cos, dist, pi, sin, tau

import pygame

from adaptivepac.play.run.events import Event, EventKind
from adaptivepac.sim.log import Frame, TrapState, TrapStatus
from adaptivepac.sim.maze import LEFT, OFFSETS, RIGHT, STAY, Maze, Place
from adaptivepac.sim.rules import Mode
from adaptivepac.ui.draw import effects, sprites, text, theme
from adaptivepac.ui.draw.canvas import Box, Canvas
from adaptivepac.ui.draw.maze_view import PELLET_CELLS, MazeView
from adaptivepac.ui.draw.shapes import Point

_JAW_CELLS = 2.7
_GAPES = 6  # pictures from shut jaws to open ones
_ARROW_CELLS = 0.75
_ARROW_GAP_CELLS = 2
_FLOW_CELLS_A_STEP = 0.7
_TETHER_GAP_CELLS = 0.8
_ARRIVAL_STEPS = 4
_SNAP_STEPS = 1
_FADING_STEPS = 6
_DIZZY_STEPS = 14
_PALE_SHARE = 0.6  # pure red is as dull as a wall to the red-blind, so a trap has pale edges
_EDGE = theme.mix(theme.TRAP, theme.POWER, _PALE_SHARE)


def route_ahead(frame: Frame) -> Sequence[Place]:
    """The part of a standing trap's route that has not been walked."""
    trap = frame.trap
    return trap.trap.route[trap.reached :] if trap and trap.state == TrapState.STANDING else ()


def is_bluff(frame: Frame, events: Sequence[Event]) -> bool:
    """Whether this step was one. A recap has no events, and the first arcade rules had no traps."""
    if frame.trap:
        return frame.trap.state == TrapState.BLUFFED and frame.trap.since == frame.step
    return any(event.kind == EventKind.BLUFF for event in events)


def members(frame: Frame, *states: TrapState) -> list[int]:
    """The hunting ghosts of a trap that is in one of these states."""
    ghosts = frame.trap.trap.ghosts if frame.trap and frame.trap.state in states else ()
    return [ghost for ghost in ghosts if frame.modes[ghost] == Mode.HUNTING]


def draw_ground(view: MazeView, frame: Frame, time: float, ghosts: Sequence[Point]) -> None:
    """Draws all of a trap that lies under the figures."""
    if frame.trap is None:
        return
    status, place, age = frame.trap, frame.trap.trap.place, time - frame.trap.since
    fading = 1 - age / _FADING_STEPS
    snapped = max(1 - age / _SNAP_STEPS, 0)
    for ghost in members(frame, TrapState.STANDING):
        _put_tether(view, ghosts[ghost], place, time)
    for ghost in members(frame, TrapState.STANDING, TrapState.SPRUNG):
        view.put_disc(ghosts[ghost], 2, theme.TRAP, 0.45)
        view.put_disc(ghosts[ghost], 2, _EDGE, 1, rim=0.13)
    match status.state:
        case TrapState.STANDING:
            _put_route(view, status, theme.TRAP, 1, time)
            # The pellets on the route are what a bluff gives up, so they stay as bright as any.
            for x, y in route_ahead(frame):
                view.put_disc((x, y), PELLET_CELLS, theme.PELLET, float(frame.pellets[y, x]))
            for at in (place, *(ghosts[ghost] for ghost in members(frame, status.state))):
                effects.ripple(view, 1 - age / _ARRIVAL_STEPS, at, 5, theme.TRAP)
            _put_jaws(view, place, 1 if view.calm else 0.9 + 0.1 * sin(time * pi / 2), theme.TRAP, 1)
            view.put(_expected_fish(view.span(_JAW_CELLS)), place)
        case TrapState.SPRUNG:
            effects.ripple(view, age / _FADING_STEPS, place, 7, theme.TRAP)
            effects.sparks(view, age / _FADING_STEPS, place, theme.TRAP)
            _put_jaws(view, place, snapped, theme.TRAP, 1 + fading)
        case TrapState.BLUFFED:
            _put_route(view, status, theme.PLAYER, fading, status.since, burst=age / _FADING_STEPS)
            effects.sparks(view, (age - _SNAP_STEPS) / _FADING_STEPS, place, theme.PLAYER)
            _put_jaws(view, place, snapped, theme.FAINT, 1 + fading)
        case TrapState.CALLED_OFF:
            _put_route(view, status, theme.FAINT, fading, status.since)
            _put_jaws(view, place, 1, theme.FAINT, fading)


def draw_memory(view: MazeView, status: TrapStatus) -> None:
    """Draws the whole route, faintly, for a recap that may begin after the player has walked it."""
    _put_route(view, status._replace(reached=0), theme.TRAP, 0.35, 0)


def dizziness(frame: Frame, time: float, ghost: int) -> float:
    """It falls from 1 to 0 after a bluff that fooled this ghost, which is as dangerous as ever."""
    fooled = ghost in members(frame, TrapState.BLUFFED)
    return max(1 - (time - frame.trap.since) / _DIZZY_STEPS, 0) if frame.trap and fooled else 0


def put_puzzlement(view: MazeView, ghost: Point, time: float, opacity: float) -> None:
    for side in (-1, 0, 1):
        bob = 0 if view.calm else 0.12 * sin(time + 2 * side)
        mark = text.render("?", view.span(0.75 if side else 1.15), theme.INK, True)
        view.put(mark, (ghost[0] + 0.55 * side, ghost[1] - 1.2 + 0.2 * abs(side) + bob), opacity)


def legend(canvas: Canvas, box: Box, brain: str = "") -> None:
    """A fish, the route before it, the jaws and a ghost of the trap, in a row that fills the box."""
    cell = canvas.length(box.height / _JAW_CELLS)
    pitch = cell / canvas.scale
    count, y = int(box.width / pitch) - 5, box.centery
    for index in range(count):
        x = box.x + (index + 1) * pitch
        strip = _strip(cell, RIGHT if index else STAY, RIGHT, theme.TRAP)
        left, middle = canvas.pixels(Box(box.x + pitch, y, 1, 1)).topleft
        canvas.stamp(strip, (left + index * cell, middle))
        if index % _ARROW_GAP_CELLS:
            canvas.picture(sprites.arrow(round(_ARROW_CELLS * cell), RIGHT, theme.INK), x, y)
    canvas.picture(sprites.player(round(1.4 * cell), RIGHT), box.x + pitch, y)
    size = round(_JAW_CELLS * cell)
    for picture in (_jaws(size, _GAPES, theme.TRAP), _expected_fish(size)):
        canvas.picture(picture, box.x + (count + 1.5) * pitch, y)
    canvas.dot(box.right - pitch, y, 2 * pitch, _EDGE, rim=0.13 * pitch)
    ghost = sprites.ghost(0, round(1.4 * cell), LEFT, look=theme.look(brain), mood="sly")
    canvas.picture(ghost, box.right - pitch, y)


def _ways(maze: Maze, route: Sequence[Place]) -> list[int]:
    """The move that leaves each cell of a route."""
    return [
        next((way for way in range(len(OFFSETS)) if maze.neighbour(here, way) == there), STAY)
        for here, there in zip(route, [*route[1:], (-1, -1)], strict=True)
    ]


def _put_route(
    view: MazeView, status: TrapStatus, colour: theme.Colour, opacity: float, time: float, burst: float = 0
) -> None:
    """`burst` is how far the route has flown apart, from 0 to 1."""
    if opacity <= 0:
        return
    route = status.trap.route[status.reached :]
    ways, flung = _ways(view.maze, route), 0 if view.calm else effects.eased(burst)
    for index, ((x, y), way_in, way_out) in enumerate(zip(route[:-1], [STAY, *ways], ways, strict=False)):
        at = x + 0.7 * flung * sin(2.4 * index), y + 0.7 * flung * cos(3.7 * index)
        view.put(_strip(view.cell, way_in, way_out, colour), at, opacity)
    # The arrows keep their places along the whole route, whatever has been walked.
    flow = (0 if view.calm else time * _FLOW_CELLS_A_STEP) - status.reached
    along = flow % _ARROW_GAP_CELLS
    while along < len(route) - 2 and not burst:
        index, share = int(along), along % 1
        if ways[index] != STAY:
            (x, y), (dx, dy) = route[index], OFFSETS[ways[index]]
            arrow = sprites.arrow(view.span(_ARROW_CELLS), ways[index], theme.mix(colour, theme.POWER, 0.95))
            view.put_figure(arrow, (x + share * dx, y + share * dy), opacity * min(along, 1))
        along += _ARROW_GAP_CELLS


def _put_tether(view: MazeView, ghost: Point, place: Place, time: float) -> None:
    """Dashes from a ghost to the jaws. They are straight, so that nobody takes them for its way."""
    length = dist(ghost, place)
    along = _JAW_CELLS / 2 + (0 if view.calm else -0.15 * time) % _TETHER_GAP_CELLS
    while along < length - 1.3:
        start, end = (effects.between(place, ghost, at / length) for at in (along, along + 0.3))
        view.put_line(start, end, _EDGE, 0.6, 0.1)
        along += _TETHER_GAP_CELLS


def _put_jaws(view: MazeView, place: Place, gape: float, colour: theme.Colour, opacity: float) -> None:
    view.put(_jaws(view.span(_JAW_CELLS), round(gape * _GAPES), colour), place, opacity)


@lru_cache(maxsize=128)
def _strip(cell: int, way_in: int, way_out: int, colour: theme.Colour) -> pygame.Surface:
    """Draws one cell of a route, from the side where it enters to the side where it leaves."""
    (in_x, in_y), (out_x, out_y) = ((0, 0) if way == STAY else OFFSETS[way] for way in (way_in, way_out))
    points: list[Point] = [(-2 * in_x, -2 * in_y), (0, 0), (2 * out_x, 2 * out_y)]
    figure = sprites.Figure(cell, colour)
    figure.line(theme.mix(colour, theme.POWER, _PALE_SHARE), points, 1.9)
    figure.line((*colour, 165), points, 1.46)
    return figure.done()


@lru_cache(maxsize=4)
def _expected_fish(jaws: int) -> pygame.Surface:
    """The player as the ghosts picture them, between the teeth. It is too small and dim to be the player."""
    fish = sprites.player(round(0.42 * jaws), RIGHT).copy()
    fish.fill((255, 255, 255, 170), special_flags=pygame.BLEND_RGBA_MULT)
    return fish


@lru_cache(maxsize=32)
def _jaws(size: int, gape: int, colour: theme.Colour) -> pygame.Surface:
    figure, height = sprites.Figure(size, colour), 0.5 + 0.4 * gape / _GAPES
    angles = [tau * index / 48 for index in range(49)]
    rim = [(0.9 * cos(angle), height * sin(angle)) for angle in angles]
    figure.blob((*theme.mix(colour, theme.NIGHT, 0.7), 215), rim, 0.01)
    for side, teeth in ((-1, (-0.57, -0.19, 0.19, 0.57)), (1, (-0.38, 0, 0.38))):
        for x in teeth:
            roots = [(at, side * height * (1 - (at / 0.9) ** 2) ** 0.5) for at in (x - 0.17, x, x + 0.17)]
            tip = x, roots[1][1] - side * (0.55 - 0.2 * gape / _GAPES)
            figure.blob(theme.mix(colour, theme.POWER, 0.9), [*roots, tip], 0.01)
    figure.line(theme.mix(colour, theme.POWER, _PALE_SHARE), rim, 0.2)
    figure.line(colour, rim, 0.1)
    return figure.done()
