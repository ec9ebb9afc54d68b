"""The colours and the cast."""

from typing import NamedTuple

Colour = tuple[int, int, int]

NIGHT = (9, 13, 28)
PANEL = (19, 26, 50)
RAISED = (35, 46, 82)
WALL = (15, 33, 58)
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


class Ghost(NamedTuple):
    name: str
    colour: Colour


GHOST_CAST = (
    Ghost("Wick", (255, 186, 73)),
    Ghost("Burr", (160, 222, 84)),
    Ghost("Rook", (172, 132, 255)),
    Ghost("Kite", (255, 106, 134)),
)


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue
