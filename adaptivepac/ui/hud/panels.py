"""Where the maze and its two sides lie, and the pieces that both sides draw."""

from collections.abc import Sequence

from adaptivepac.brains.challenges import RANKS
from adaptivepac.ui.draw import widgets
from adaptivepac.ui.draw.canvas import Box, Canvas

MAZE_AREA = Box(246, 6, 788, 708)
LEFT_SIDE = Box(16, 20, 224, 680)
RIGHT_SIDE = Box(1040, 20, 224, 680)
Rows = Sequence[tuple[str, str]]


def panel(canvas: Canvas, box: Box, title: str) -> Box:
    """Returns the room under the title."""
    canvas.box(box)
    widgets.heading(canvas, title, (box.x + 18, box.y + 24))
    return Box(box.x + 18, box.y + 42, box.width - 36, box.height - 54)


def rank_words(rank: int, ranked: bool) -> str:
    return f"{rank} of {RANKS}" if ranked else f"points ×{rank}"
