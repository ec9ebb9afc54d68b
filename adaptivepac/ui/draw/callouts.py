"""What has just happened, shown on the maze for a moment: points, a new wave, and what the ghosts learned.

It all lies under the figures, so it never hides one.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import dist, pi, sin, tau

import numpy as np

from adaptivepac.brains.report import Report, Turn
from adaptivepac.play.run.events import Event, EventKind
from adaptivepac.sim.log import Frame
from adaptivepac.sim.maze import GHOSTS, OFFSETS, STAY, UP, Place
from adaptivepac.ui.draw import effects, sprites, theme, traps
from adaptivepac.ui.draw.maze_view import MazeView
from adaptivepac.ui.draw.shapes import Point

_FADING_SHARE = 0.3
_RISE_CELLS = 0.9
_MOST_PUPILS = 5


@dataclass
class _Callout:
    seconds: float
    draw: Callable[..., None]
    """It is given the view, the share of its time that has passed, and `arguments`."""
    arguments: tuple[object, ...]
    age: float = 0


class Callouts:
    def __init__(self) -> None:
        self._shown: list[_Callout] = []

    def _add(self, seconds: float, draw: Callable[..., None], *arguments: object) -> None:
        self._shown.append(_Callout(seconds, draw, arguments))

    def add_step(self, before: Frame, frame: Frame, events: Sequence[Event]) -> None:
        if (laid := frame.pellets > before.pellets).any():
            self._add(0.9, _sweep, [(x, y) for y, x in np.argwhere(laid).tolist()], frame.player)
        if frame.flown:
            self._add(0.6, self._fly, frame.flown)
        if traps.is_bluff(frame, events):
            paid = next((_gains(event) for event in events if event.kind == EventKind.BLUFF), "")
            self._add(0.7, effects.ripple, frame.player, 6, theme.PLAYER)
            self._add(0.8, effects.sparks, frame.player, theme.GOLD)
            self._add(1.5, _say, frame.player, frame.heading, f"Bluff!{paid}", theme.PLAYER, 26)
        for event in events:
            self._add_event(event, frame.heading)

    def _add_event(self, event: Event, heading: int) -> None:
        at, points = event.place, f"+{event.points:,}"
        match event.kind:
            case EventKind.POWER_PELLET:
                self._add(0.7, effects.ripple, at, 7, theme.POWER)
            case EventKind.PRIZE_SHOWN:
                self._add(1.4, effects.ripple, at, 4, theme.GOLD)
            case EventKind.PRIZE | EventKind.GHOST:
                colour = theme.GOLD if event.ghost is None else theme.GHOST_CAST[event.ghost].colour
                self._add(0.7, effects.sparks, at, colour)
                self._add(1.4, _say, at, heading, points, colour, 20 + 2 * event.count)
            case EventKind.ESCAPE:
                self._add(1.4, _say, at, heading, f"Close!  ×{event.count}", theme.INK, 15)
            case EventKind.BOUNTY:
                self._add(1, effects.sparks, at, theme.GOLD)
                self._add(2.5, _announce, f"Habit broken!  {points}", theme.GOLD, 26)
            case EventKind.BET_LOST:
                self._add(2.5, _announce, "Habit kept: you lose the bet", theme.FORECAST, 17)
            case EventKind.FORGOT:
                self._add(2.5, _announce, "They forget your routes", theme.FORECAST, 17)
            case EventKind.EXTRA_LIFE:
                self._add(1.4, _say, at, heading, "Extra life", theme.PLAYER, 22)

    def add_lesson(self, report: Report) -> bool:
        """Returns whether a ghost was replaced. That all four shifted a little is no news."""
        replaced = report.replaced if len(report.replaced) < GHOSTS else ()
        news, population = report.succession, report.population
        for ghost in replaced:
            self._add(1.6, self._halo, ghost)
        # More than one teacher, one tag and one turn at a time cannot be read in play.
        if population:
            pupils = [population.copied_from.count(agent) for agent in population.in_maze]
            self._add(2.2, self._pupils, pupils.index(max(pupils)), min(max(pupils), _MOST_PUPILS))
        if news:
            self._add(2.2, self._tag, news.ghost, "new pupil" if population else "evolved")
            if news.parent not in (None, news.ghost):
                self._add(1.2, self._clone, news.parent, news.ghost)
        if news and news.change and news.change.example:
            self._add(3, _turn, news.ghost, news.change.example, "new turn")
        elif population and (rule := population.handover) and rule.teachers_ghost is not None:
            self._add(3, _turn, rule.teachers_ghost, rule.turn, "copied turn")
        return bool(replaced)

    def age(self, seconds: float) -> None:
        for callout in self._shown:
            callout.age += seconds
        self._shown = [callout for callout in self._shown if callout.age < callout.seconds]

    def draw(self, view: MazeView, player: Point, ghosts: Sequence[Point]) -> None:
        self._player, self._ghosts = player, ghosts
        for callout in self._shown:
            callout.draw(view, callout.age / callout.seconds, *callout.arguments)

    def _fly(self, view: MazeView, share: float, pellets: Sequence[Place]) -> None:
        for place in pellets:
            at = place if view.calm else effects.between(place, self._player, share**2)
            view.put_disc(at, 0.4, theme.GOLD, 1 - share if view.calm else 1)

    def _halo(self, view: MazeView, share: float, ghost: int) -> None:
        view.put_disc(self._ghosts[ghost], 2.2, theme.FORECAST, 2 * share * (1 - share))
        effects.ripple(view, 2 * share - 1, self._ghosts[ghost], 2, theme.FORECAST)

    def _tag(self, view: MazeView, share: float, ghost: int, words: str) -> None:
        x, y = self._ghosts[ghost]
        view.put_label(words, (x, y + (1.5 if y < 2 else -1.5)), theme.FORECAST, 14, _opacity(share))

    def _clone(self, view: MazeView, share: float, parent: int, ghost: int) -> None:
        """A copy flies from the parent to the ghost that it replaces, and leaves a trail."""
        ends, way = (self._ghosts[parent], self._ghosts[ghost]), 0.5 if view.calm else effects.eased(share)
        for behind in range(1, 9):
            at = effects.between(*ends, way * behind / 9)
            view.put_disc(at, 0.3, theme.GHOST_CAST[parent].colour, 0.7 * _opacity(share), rim=0.07)
        _small(view, parent, effects.between(*ends, way), _opacity(share))

    def _pupils(self, view: MazeView, share: float, ghost: int, count: int) -> None:
        """A kitten circles a ghost for each pupil that copied from it, up to a few."""
        for pupil in range(count):
            angle = tau * pupil / count + (0 if view.calm else 3 * share)
            _small(view, ghost, effects.around(self._ghosts[ghost], angle, 1.2), _opacity(share))


def _gains(bluff: Event) -> str:
    return f"  +{bluff.points:,}" * bool(bluff.points) + f"  ×{bluff.count}" * (bluff.count > 1)


def _opacity(share: float) -> float:
    return min((1 - share) / _FADING_SHARE, 1)


def _say(view: MazeView, share: float, at: Place, way: int, words: str, ink: theme.Colour, size: int) -> None:
    """The words drift out of the player's way."""
    side = 1 if at[1] < 4 or (way == UP and at[1] < view.maze.height - 4) else -1
    rise = 1.7 + (0 if view.calm else _RISE_CELLS * effects.eased(share))
    view.put_label(words, (at[0], at[1] + side * rise), ink, size, _opacity(share))


def _announce(view: MazeView, share: float, words: str, ink: theme.Colour, size: int) -> None:
    """The words stand on the top wall, as such news often comes in the same step as a bluff's words."""
    view.put_label(words, ((view.maze.width - 1) / 2, 0), ink, size, _opacity(share))


def _sweep(view: MazeView, share: float, pellets: list[Place], start: Place) -> None:
    """A glint runs over the new pellets, from the player outwards."""
    farthest = max(dist(start, place) for place in pellets) + 1
    for place in () if view.calm else pellets:
        if 0 < (own := 3 * share - 2 * dist(start, place) / farthest) < 1:
            view.put_disc(place, 0.55, theme.PELLET, 0.8 * sin(pi * own))


def _small(view: MazeView, ghost: int, at: Point, opacity: float) -> None:
    """Too small and faint to be taken for a ghost to dodge."""
    view.put(sprites.ghost(ghost, view.span(0.75), STAY, 0, view.look), at, 0.8 * opacity)


def _turn(view: MazeView, share: float, ghost: int, turn: Turn, words: str) -> None:
    """A ghost's choice at a junction, and faintly the one that it replaced."""
    (x, y), opacity = turn.junction, _opacity(share)
    view.put_label(words, (x, y + (1.7 if y < 3 else -1.7)), theme.GHOST_CAST[ghost].colour, 13, opacity)
    _small(view, ghost, turn.junction, opacity)
    for way, colour in ((turn.instead_of, theme.FAINT), (turn.move, theme.GHOST_CAST[ghost].colour)):
        if way is not None:
            view.put_arrow((x + 0.8 * OFFSETS[way][0], y + 0.8 * OFFSETS[way][1]), way, colour, opacity)
