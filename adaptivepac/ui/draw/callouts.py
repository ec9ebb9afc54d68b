"""A run's events, called out on the maze where they happen."""

from collections.abc import Sequence
from dataclasses import dataclass

from adaptivepac.play.run_events import Event, Kind
from adaptivepac.players.model.guess import Guess
from adaptivepac.sim.maze import OFFSETS
from adaptivepac.ui.draw import effects, theme
from adaptivepac.ui.draw.maze_view import MazeView
from adaptivepac.ui.draw.shapes import Point

_SECONDS = 1.4
_FADING_SHARE = 0.3
_RISE_CELLS = 0.9


@dataclass
class _Callout:
    event: Event
    expected: int | None
    """For a bluff, the way that the ghosts had expected."""
    age: float = 0


def _colour(event: Event) -> theme.Colour:
    return theme.INK if event.ghost is None else theme.GHOST_CAST[event.ghost].colour


def _words(event: Event) -> tuple[str, theme.Colour, float] | None:
    """What to write, in which colour, and how large."""
    match event.kind:
        case Kind.GHOST:
            return f"+{event.points:,}", _colour(event), 17 + 3 * event.count
        case Kind.PRIZE:
            return f"+{event.points:,}", theme.GOLD, 22
        case Kind.BLUFF:
            return f"Bluff!  ×{event.count}", theme.PLAYER, 22
        case Kind.ESCAPE:
            return f"Close!  ×{event.count}", theme.INK, 15
        case Kind.EXTRA_LIFE:
            return "Extra life", theme.PLAYER, 22
    return None


class Callouts:
    def __init__(self) -> None:
        self._shown: list[_Callout] = []

    def add(self, events: Sequence[Event], guesses: Sequence[Guess]) -> None:
        for event in events:
            if event.kind in (Kind.POWER_PELLET, Kind.PRIZE_SHOWN) or _words(event):
                fooled = event.kind == Kind.BLUFF and guesses and guesses[-1].place == event.place
                self._shown.append(_Callout(event, guesses[-1].expected if fooled else None))

    def age(self, seconds: float) -> None:
        for callout in self._shown:
            callout.age += seconds
        self._shown = [callout for callout in self._shown if callout.age < _SECONDS]

    def draw_under(self, maze_view: MazeView) -> None:
        for callout in self._shown:
            event, share = callout.event, callout.age / _SECONDS
            match event.kind:
                case Kind.POWER_PELLET:
                    effects.ripple(maze_view, event.place, 2 * share, 7, theme.POWER)
                case Kind.PRIZE_SHOWN:
                    effects.ripple(maze_view, event.place, share, 4, theme.GOLD)
                case Kind.PRIZE:
                    effects.sparks(maze_view, event.place, 2 * share, theme.GOLD)
                case Kind.GHOST:
                    effects.sparks(maze_view, event.place, 2 * share, _colour(event))
                case Kind.BLUFF:
                    effects.ripple(maze_view, event.place, 2 * share, 2.5, theme.PLAYER)
            if callout.expected is not None:
                draw_expected(maze_view, event.place, callout.expected, _opacity(share))

    def draw_over(self, maze_view: MazeView, player: Point, ghosts: Sequence[Point]) -> None:
        for callout in self._shown:
            event, share = callout.event, callout.age / _SECONDS
            if event.kind == Kind.BLUFF and event.ghost is not None:
                x, y = ghosts[event.ghost]
                maze_view.put_label("?", (x + 0.6, y - 0.8), _colour(event), 17, _opacity(share))
            if written := _words(event):
                rise = 0 if maze_view.calm else _RISE_CELLS * effects.eased(share)
                maze_view.put_label_beside(
                    written[0], event.place, *written[1:], _opacity(share), rise, [player, *ghosts]
                )


def draw_expected(maze_view: MazeView, junction: Point, way: int, opacity: float) -> None:
    """Two arrows down the way that the ghosts expected."""
    for cells in (0.65, 1.1):
        at = junction[0] + cells * OFFSETS[way][0], junction[1] + cells * OFFSETS[way][1]
        maze_view.put_arrow(at, way, theme.FORECAST, opacity)


def _opacity(share: float) -> float:
    return min((1 - share) / _FADING_SHARE, 1)
