"""The colours and the cast."""

from typing import NamedTuple

from adaptivepac.sim.maze import Maze

Colour = tuple[int, int, int]

NIGHT = (9, 13, 28)
PANEL = (19, 26, 50)
RAISED = (35, 46, 82)
WALL_LINE = (52, 160, 184)
INK = (234, 240, 252)
MUTED = (152, 166, 200)
FAINT = (84, 99, 140)
PLAYER = (126, 245, 226)
PELLET = (246, 228, 188)
ACCENT = PLAYER
GOLD = (255, 203, 92)
FORECAST = (196, 160, 255)
ALERT = (255, 128, 128)
POWER = (255, 246, 250)
FRIGHTENED = (64, 84, 132)


class Ghost(NamedTuple):
    name: str
    colour: Colour


GHOST_CAST = (
    Ghost("Wick", (255, 186, 73)),
    Ghost("Burr", (160, 222, 84)),
    Ghost("Rook", (172, 132, 255)),
    Ghost("Kite", (255, 106, 134)),
)


class Palette(NamedTuple):
    """A maze's walls. Their lines are duller than any figure, so that the figures stand out."""

    line: Colour
    wall: Colour


_PALETTES = {
    "pocket": Palette((208, 122, 100), (46, 26, 38)),
    "harbour": Palette((84, 132, 236), (18, 30, 72)),
    "pinwheel": Palette((190, 92, 186), (42, 20, 58)),
    "orchard": Palette((72, 168, 116), (14, 42, 40)),
    "subway": Palette((186, 160, 92), (40, 36, 34)),
    "reference": Palette(WALL_LINE, (15, 33, 58)),
}


def palette(maze: Maze) -> Palette:
    """A maze that is not shipped always gets the same one of the shipped mazes' palettes."""
    return _PALETTES.get(maze.name) or list(_PALETTES.values())[maze.pellet_count % len(_PALETTES)]


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue
