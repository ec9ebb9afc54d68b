"""The colours and the cast."""

from colorsys import hls_to_rgb
from typing import Literal, NamedTuple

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
TRAP = (255, 72, 56)
POWER = (255, 246, 250)
SEA = (110, 184, 255)
FRIGHTENED = (64, 84, 132)


class Ghost(NamedTuple):
    name: str
    colour: Colour


GHOST_CAST = (
    Ghost("Wick", (255, 164, 52)),
    Ghost("Burr", (200, 246, 120)),
    Ghost("Rook", (150, 128, 255)),
    Ghost("Kite", (255, 116, 176)),
)

Look = Literal["hunter", "evolver", "copycat"]
_LOOKS: dict[str, Look] = {"neural": "evolver", "neural-2004": "evolver", "imitation": "copycat"}


def look(brain: str) -> Look:
    return _LOOKS.get(brain, "hunter")


class Palette(NamedTuple):
    """A maze's walls. Their lines are duller than any figure, so that the figures stand out."""

    line: Colour
    wall: Colour


_PALETTES = {
    "pocket": Palette((140, 152, 184), (30, 34, 52)),
    "harbour": Palette((84, 132, 236), (18, 30, 72)),
    "pinwheel": Palette((190, 92, 186), (42, 20, 58)),
    "orchard": Palette((72, 168, 116), (14, 42, 40)),
    "subway": Palette((186, 160, 92), (40, 36, 34)),
    "reference": Palette(WALL_LINE, (15, 33, 58)),
}


def palette(maze: Maze) -> Palette:
    """Any other maze takes a hue from its layout, but never the red of a trap."""
    if maze.name in _PALETTES:
        return _PALETTES[maze.name]
    hue = 0.11 + 0.76 * int(maze.hash[:4], 16) / 0xFFFF
    red, green, blue = (round(255 * part) for part in hls_to_rgb(hue, 0.56, 0.45))
    return Palette((red, green, blue), mix((red, green, blue), NIGHT, 0.85))


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue
