"""Scripted players with habits that people have, kept out of all tuning and of the shipped priors.

Run one with `--player hugger`.
"""

from collections import deque
from collections.abc import Callable, Collection

from adaptivepac.players.view import View

Cell = tuple[int, int]
STEPS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
CLOCKWISE = ["up", "right", "down", "left"]


def after(view: View, cell: Cell, direction: str) -> Cell:
    height, width = view.walls.shape
    return (cell[0] + STEPS[direction][0]) % width, (cell[1] + STEPS[direction][1]) % height


def danger(view: View, cell: Cell) -> int:
    """The distance to the nearest ghost as the eye judges it, through walls."""
    return min(abs(cell[0] - x) + abs(cell[1] - y) for x, y in view.ghosts)


def way_to(view: View, wanted: Callable[[Cell], bool], shunned: Collection[Cell] = ()) -> str | None:
    """The first move of a shortest path to a wanted cell."""
    frontier = deque((after(view, view.player, first), first) for first in view.legal)
    seen = {view.player, *shunned}
    while frontier:
        cell, first = frontier.popleft()
        if cell in seen or view.walls[cell[1], cell[0]]:
            continue
        if wanted(cell):
            return first
        seen.add(cell)
        frontier.extend((after(view, cell, direction), first) for direction in STEPS)
    return None


def way_to_pellet(view: View, shunned: Collection[Cell] = ()) -> str | None:
    return way_to(view, lambda cell: bool(view.pellets[cell[1], cell[0]]), shunned)


def way_out(view: View) -> str:
    return max(view.legal, key=lambda way: danger(view, after(view, view.player, way)) + view.rng.random())


class Hugger:
    """Keeps a hand on the wall, changes hands now and then, and turns away from a ghost just ahead."""

    def __init__(self) -> None:
        self.hand = 1

    def move(self, view: View) -> str:
        if view.rng.random() < 0.04:
            self.hand = -self.hand
        facing = CLOCKWISE.index(view.heading or view.legal[0])
        order = [CLOCKWISE[(facing + turn * self.hand) % 4] for turn in (1, 0, -1, 2)]
        clear = [
            way for way in order if way in view.legal and danger(view, after(view, view.player, way)) > 1
        ]
        return clear[0] if clear else way_out(view)


class Commuter:
    """Tours the same landmarks in the same order in every game, and detours only for a close ghost."""

    LANDMARKS = ((0.0, 1.0), (0.0, 0.5), (0.0, 0.0), (1.0, 0.0), (1.0, 0.5), (1.0, 1.0), (0.5, 0.5))

    def __init__(self) -> None:
        self.leg = 0

    def move(self, view: View) -> str:
        height, width = view.walls.shape
        across, down = self.LANDMARKS[self.leg % len(self.LANDMARKS)]

        def is_there(cell: Cell) -> bool:
            return bool(abs(cell[0] - across * (width - 1)) + abs(cell[1] - down * (height - 1)) <= 3)

        way = way_to(view, is_there)
        self.leg += way is None or is_there(after(view, view.player, way))
        if way is None or danger(view, after(view, view.player, way)) <= 1:
            return way_out(view)
        return way


class Ditherer:
    """Plans a way around the ghosts, but stops to think at junctions and sometimes thinks better of it."""

    def __init__(self) -> None:
        self.pause = 0

    def move(self, view: View) -> str | None:
        if self.pause == 0 and len(view.legal) > 2 and view.rng.random() < 0.3:
            self.pause = int(view.rng.integers(1, 4))
        if self.pause:
            self.pause -= 1
            return None
        if view.rng.random() < 0.05:
            return str(view.rng.choice(view.legal))
        near_ghosts = {after(view, ghost, way) for ghost in view.ghosts for way in STEPS} | set(view.ghosts)
        return way_to_pellet(view, near_ghosts) or way_out(view)


class Camper:
    """Stands still until a ghost comes close, then runs and eats for a while."""

    def __init__(self) -> None:
        self.running = 10

    def move(self, view: View) -> str | None:
        if danger(view, view.player) <= 4:
            self.running = 14
        if self.running == 0:
            return None
        self.running -= 1
        if danger(view, view.player) <= 2:
            return way_out(view)
        return way_to_pellet(view, view.ghosts) or way_out(view)


class Panicker:
    """Eats greedily until a ghost is near, then bolts for some steps and mashes the keys as it goes."""

    def __init__(self) -> None:
        self.fright = 0

    def move(self, view: View) -> str:
        self.fright = 5 if danger(view, view.player) <= 3 else max(self.fright - 1, 0)
        if not self.fright:
            return way_to_pellet(view) or way_out(view)
        return str(view.rng.choice(view.legal)) if view.rng.random() < 0.2 else way_out(view)
