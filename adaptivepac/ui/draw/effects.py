"""The moments worth a second look. Each is drawn from its age in seconds; all fade, and none flashes.

Where the view is `calm`, for reduced motion, nothing spreads, spins or flies.
"""

from math import cos, sin, tau

from adaptivepac.sim.maze import DOWN, LEFT, RIGHT, UP
from adaptivepac.ui.draw import sprites, theme
from adaptivepac.ui.draw.maze_view import MazeView
from adaptivepac.ui.draw.shapes import Point

ENDING_SECONDS = 1.6
_SPIN = (RIGHT, UP, LEFT, DOWN)
_GOLDEN_ANGLE = 2.39996
_CONFETTI = (theme.GOLD, theme.PLAYER, theme.PELLET, *(ghost.colour for ghost in theme.GHOST_CAST))


def eased(share: float) -> float:
    return 1 - (1 - min(max(share, 0), 1)) ** 3


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def around(at: Point, angle: float, distance: float) -> Point:
    return at[0] + distance * cos(angle), at[1] + distance * sin(angle)


def ripple(view: MazeView, share: float, at: Point, cells: float, colour: theme.Colour) -> None:
    if 0 < share < 1 and not view.calm:
        view.put_ring(at, 1.2 + cells * eased(share), colour, 1 - share)


def sparks(view: MazeView, share: float, at: Point, colour: theme.Colour) -> None:
    if 0 < share < 1 and not view.calm:
        for spark in range(10):
            place = around(at, spark * _GOLDEN_ANGLE, (1.1 + spark / 8) * eased(share))
            view.put_disc(place, 0.34, colour, 1 - share**2, rim=0.08)


def capture(view: MazeView, at: Point, heading: int, colour: theme.Colour, age: float) -> None:
    """The fish spins away to nothing and its bubbles rise. A ring stays."""
    shrunk = min(max(age - 0.25, 0) / 0.6, 1)
    if view.calm:
        view.put_player(at, heading, opacity=1 - shrunk)
    elif shrunk < 1:
        view.put_player(at, _SPIN[int(age * 11) % 4] if shrunk else heading, size=1 - shrunk**2)
    ripple(view, age / 0.9, at, 5, colour)
    share = (age - 0.6) / (ENDING_SECONDS - 0.6)
    for bubble in range(14 if share > 0 and not view.calm else 0):
        x, y = around(at, bubble * _GOLDEN_ANGLE, (0.7 + bubble / 7) * eased(share))
        size = 0.3 + 0.12 * (bubble % 4)
        view.put_disc((x, y - 1.6 * share**2), size, theme.PLAYER, 1 - share**2, rim=0.07)
    view.put_ring(at, 2.3, colour, age / 0.3)


def victory(view: MazeView, at: Point, heading: int, age: float) -> None:
    """The fish leaps and turns in a fountain of confetti."""
    if view.calm:
        view.put_player(at, heading)
        return
    share = min(age / ENDING_SECONDS, 1)
    ripple(view, share, at, 7, theme.GOLD)
    for speck in range(48):
        x, y = around(at, speck * _GOLDEN_ANGLE, (1.5 + speck / 7) * eased(share))
        colour = _CONFETTI[speck % len(_CONFETTI)]
        view.put_disc((x, y + 2 * share**2), 0.26 + 0.08 * (speck % 3), colour, 1 - share**3)
    leap = abs(sin(tau * share))
    facing = _SPIN[int(share * 8) % 4] if share < 1 else heading
    view.put_player((at[0], at[1] - 0.6 * leap), facing, int(age * 24) % sprites.POSES, 1 + 0.5 * leap)
