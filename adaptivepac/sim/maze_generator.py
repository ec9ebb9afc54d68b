"""Makes a maze from a seed. Free of numba.

A coarse grid of tiles is filled with polyominoes, alike on the left and the right. Each piece becomes a wall,
and a corridor runs wherever two pieces meet, so there is no dead end. A plan that would look or play
badly is dropped for the next. A seed's maze is a promise: any change here changes the daily runs.
"""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import accumulate, count, product
from typing import NamedTuple, TypeVar

from adaptivepac.sim.maze import Maze, Place

GENERATED = "generated-"  # followed by its seed, this names a maze
HIGHEST_SEED = 2**64 - 1

# Each shape comes in all its turns and reflections. The number is how much it is favoured.
_SHAPES = {"##": 5, "###": 1, "##/#.": 6, "###/.#.": 9, "###/#..": 2, ".#./###/.#.": 14}
# These only stand across the middle.
_CENTREPIECES = {"####": 4, "#####/..#..": 8, "###/.#./.#.": 8}
# The steps from one corridor to the next, from the left edge to the middle. A last 0 is a middle corridor.
_COLUMNS = ("3334", "4334", "3434", "3344", "4330", "3430", "3340", "4340", "33330")
# The same from the top to the bottom.
_ROWS = [steps for rows in (7, 8) for steps in product((3, 4), repeat=rows) if sum(steps) <= 2 * rows + 9]
_TUNNELS = (0, 1, 2)
_FRAMES = list(product(_COLUMNS, _ROWS, _TUNNELS))
_FRAME_STRIDE = 487  # shares no factor with the count of frames, so 1,026 seeds in a row use each frame once

LONGEST_CORRIDOR = 15  # steps from one junction to the next
_FEWEST_BENT_PIECES = 5  # with fewer, a maze looks like a wall of bricks
_MOST_CROSSROADS = 8
_MOST_AVENUES = 1  # straight lines from one side of the maze to the other, beside those on its rim
_HOME = "home"

_Choice = TypeVar("_Choice")
_Piece = frozenset[Place]
_Edge = tuple[Place, Place]
"""A stretch of corridor between two neighbouring corners of tiles."""


class _Offer(NamedTuple):
    """A piece in one place."""

    tiles: _Piece
    weight: int
    rim: _Piece
    """The tiles beside it."""


class _Dice:
    """Draws from a hash, which no version of Python or numpy changes."""

    def __init__(self, seed: int) -> None:
        self._texts = (f"maze/{seed}/{number}".encode() for number in count())

    def pick(self, choices: Sequence[_Choice], weights: Sequence[int] | None = None) -> _Choice:
        bounds = list(accumulate(weights or [1] * len(choices)))
        drawn = int.from_bytes(hashlib.sha256(next(self._texts)).digest()[:8]) % bounds[-1]
        return next(choice for choice, bound in zip(choices, bounds, strict=True) if drawn < bound)


def generate(seed: int) -> Maze:
    """The same maze for the same seed, on every system."""
    dice, (columns, heights, tunnels) = _Dice(seed), _FRAMES[seed * _FRAME_STRIDE % len(_FRAMES)]
    *sides, middle = map(int, columns)
    widths = [*sides, *([middle] if middle else []), *reversed(sides)]
    while not (plan := _Plan(dice, widths, heights, tunnels)).is_good():
        pass
    return plan.maze(f"{GENERATED}{seed}")


@cache
def _turns(drawing: str) -> list[tuple[Place, ...]]:
    tiles = [(x, y) for y, row in enumerate(drawing.split("/")) for x, tile in enumerate(row) if tile == "#"]
    turns = set()
    for across, down, is_swapped in product((1, -1), (1, -1), (False, True)):
        turned = [(across * y, down * x) if is_swapped else (across * x, down * y) for x, y in tiles]
        left, top = map(min, zip(*turned, strict=True))
        turns.add(tuple(sorted((x - left, y - top) for x, y in turned)))
    return sorted(turns)


@cache
def _placements(columns: int, rows: int) -> dict[Place, list[_Offer]]:
    """For each tile, the pieces that can cover it and do not cut into their own mirror image."""
    found: dict[Place, list[_Offer]] = {tile: [] for tile in product(range(columns), range(rows))}
    for drawing, weight in (_SHAPES | _CENTREPIECES).items():
        for turn, left, top in product(_turns(drawing), range((columns + 1) // 2), range(rows)):
            piece = frozenset((left + x, top + y) for x, y in turn)
            if not piece <= found.keys():
                continue
            image = _mirrored(piece, columns)
            if piece == image or (drawing in _SHAPES and not piece & image):
                offer = _Offer(piece, weight, piece.union(*map(_beside, piece)) - piece)
                for tile in piece:
                    found[tile].append(offer)
    return found


@cache
def _beside(tile: Place) -> _Piece:
    x, y = tile
    return frozenset([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)])


def _strands(offer: _Offer, free: set[Place]) -> bool:
    """Whether the piece would leave a free tile with no free neighbour."""
    return any(_beside(tile) & free <= offer.tiles for tile in offer.rim & free)


def _mirrored(piece: _Piece, columns: int) -> _Piece:
    return frozenset((columns - 1 - x, y) for x, y in piece)


class _Plan:
    """One attempt at a maze: the piece that each tile belongs to, and the corridors between the pieces."""

    def __init__(self, dice: _Dice, widths: Sequence[int], heights: Sequence[int], tunnels: int) -> None:
        self.dice, self.columns, self.rows = dice, len(widths), len(heights)
        # The cell of each corner of a tile. The corners beyond the rim are the mouths of tunnels.
        self.xs = dict(enumerate([0, *accumulate(widths, initial=1), sum(widths) + 2], start=-1))
        self.ys = list(accumulate(heights, initial=1))
        self.pieces: dict[Place, object] = {}
        self.middle, self.home_row = (self.columns - 1) // 2, self.rows // 2 - 1
        self._lay_rim(tunnels)
        self.home_column = self.middle - self.columns % 2
        self._lay(frozenset((x, self.home_row) for x in range(self.home_column, self.middle + 1)), _HOME)
        # Many plans leave the player no start, which shows as soon as the middle is filled.
        sides = range(self.middle - 1, -1, -1)
        self.is_filled = self._fill([self.middle]) and bool(self._start_rows()) and self._fill(sides)

    @cached_property
    def links(self) -> dict[Place, list[Place]]:
        """For each corner that a corridor passes, the corners that it leads on to."""
        links: dict[Place, list[Place]] = {}
        for one, other in self._edges():
            links.setdefault(one, []).append(other)
            links.setdefault(other, []).append(one)
        return links

    def _lay(self, piece: _Piece, name: object = None) -> None:
        for side in (piece, _mirrored(piece, self.columns)):
            self.pieces |= dict.fromkeys(side, side if name is None else name)

    def _lay_rim(self, tunnels: int) -> None:
        """The outer wall is one piece from tunnel to tunnel, and it juts into the maze here and there."""
        pick, last = self.dice.pick, self.rows - 1
        lines = [[], [pick(range(2, last))], [pick((1, 2)), pick((last - 1, last))]][tunnels]
        notch = pick(lines if tunnels == 1 else range(2, last))
        notched = pick(([notch - 1, notch], [notch - 1, notch], [notch]) if tunnels == 1 else ([notch],))
        tiles = [(0, y) for y in notched] + [(self.middle, y) for y in pick(([], [0], [0], [last]))]
        tiles += [(-1, y) for y in range(self.rows)]
        tiles += [(x, y) for x in range(-1, self.middle + 1) for y in (-1, self.rows)]
        for x, y in tiles:
            self._lay(frozenset([(x, y)]), sum(line <= y for line in lines))

    def _fill(self, columns: Sequence[int]) -> bool:
        """Covers the free tiles of some columns, in that order. Returns whether it could."""
        placements = _placements(self.columns, self.rows)
        free = placements.keys() - self.pieces.keys()
        for tile in product(columns, range(self.rows)):
            if tile in free:
                offers = [one for one in placements[tile] if one.tiles <= free and not _strands(one, free)]
                if not offers:
                    return False
                self._lay(self.dice.pick(offers, [offer.weight for offer in offers]).tiles)
                free -= self.pieces.keys()
        return True

    def _edges(self) -> Iterator[_Edge]:
        for x, y in product(range(-1, self.columns + 1), range(self.rows + 1)):
            if self.pieces[x, y] != self.pieces[x, y - 1]:
                yield (x, y), (x + 1, y)
            if x >= 0 and self.pieces[x, y] != self.pieces[x - 1, y]:
                yield (x, y), (x, y + 1)

    def _cell(self, corner: Place) -> Place:
        return self.xs[corner[0]], self.ys[corner[1]]

    def _cells(self, edge: _Edge) -> Iterator[Place]:
        (left, top), (right, bottom) = sorted(map(self._cell, edge))
        return product(range(left, right + 1), range(top, bottom + 1))

    def _corridor(self, junction: Place, way: Place) -> int:
        """The steps from a junction to the next one that way. A tunnel counts from its mouth, and twice."""
        steps, before, here = 0, junction, way
        while True:
            (x, y), (next_x, next_y) = self._cell(before), self._cell(here)
            steps += abs(next_x - x) + abs(next_y - y)
            if len(self.links[here]) != 2:
                return steps if len(self.links[here]) > 2 else 2 * steps + 1
            before, here = here, next(there for there in self.links[here] if there != before)

    def _start_rows(self) -> list[int]:
        """The lines below the middle on which a corridor crosses the maze's axis."""
        lines = (self.rows - 1, self.rows - 2)
        return [y for y in lines if self.pieces[self.middle, y] != self.pieces[self.middle, y - 1]]

    def _bent_pieces(self) -> int:
        pieces = {piece for piece in self.pieces.values() if isinstance(piece, frozenset)}
        return sum(all(len(set(axis)) > 1 for axis in zip(*piece, strict=True)) for piece in pieces)

    def is_good(self) -> bool:
        if not self.is_filled or self._bent_pieces() < _FEWEST_BENT_PIECES:
            return False
        links, columns, rows = self.links, self.columns, self.rows
        across = [all((x + 1, y) in links.get((x, y), ()) for x in range(columns)) for y in range(1, rows)]
        down = [all((x, y + 1) in links.get((x, y), ()) for y in range(rows)) for x in range(1, columns)]
        junctions = [corner for corner in links if len(links[corner]) > 2]
        return (
            Counter(map(len, links.values()))[4] <= _MOST_CROSSROADS
            and sum(across) + sum(down) <= _MOST_AVENUES
            and all(self._corridor(one, way) <= LONGEST_CORRIDOR for one in junctions for way in links[one])
            and self._is_connected()
        )

    def _is_connected(self) -> bool:
        reached = [(0, 0)]
        for corner in reached:
            reached += [there for there in self.links[corner] if there not in reached]
        return len(reached) == len(self.links)

    def maze(self, name: str) -> Maze:
        """Pellets lie everywhere but in the tunnels, round the ghosts' home and under the player."""
        width, height = self.xs[self.columns + 1] + 1, self.ys[-1] + 2
        centre, home_top, home_bottom = width // 2, self.ys[self.home_row], self.ys[self.home_row + 1]
        player = centre, self.ys[self._start_rows()[0]]
        home_left = self.xs[self.home_column]
        bare = {player, *product(range(home_left, width - home_left), range(home_top, home_bottom + 1))}
        for mouth in [corner for corner in self.links if corner[0] == -1]:
            inside = next(x for x in count() if len(self.links[x, mouth[1]]) > 2)
            for x in range(self.xs[inside]):
                bare |= {(x, self.ys[mouth[1]]), (width - 1 - x, self.ys[mouth[1]])}
        grid = [["#"] * width for _ in range(height)]
        for x, y in (cell for edge in self._edges() for cell in self._cells(edge)):
            grid[y][x] = " " if (x, y) in bare else "."
        ghosts = tuple((centre + offset, home_top) for offset in (-2, -1, 1, 2))
        return Maze(tuple(map("".join, grid)), player, ghosts, name)
