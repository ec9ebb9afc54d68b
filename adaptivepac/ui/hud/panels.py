"""Where the maze and its two sides lie, and the pieces that both sides draw."""

from collections.abc import Sequence

from adaptivepac.brains.challenges import RANKS
from adaptivepac.ui.draw import theme, widgets
from adaptivepac.ui.draw.canvas import Box, Canvas

MAZE_AREA = Box(246, 6, 788, 708)
LEFT_SIDE = Box(16, 20, 224, 680)
RIGHT_SIDE = Box(1040, 20, 224, 680)
Rows = Sequence[tuple[str, str]]


def panel(canvas: Canvas, box: Box, title: str, aside: str = "") -> Box:
    """Returns the room under the title. `aside` stands at the other end of the title's line."""
    canvas.box(box)
    widgets.heading(canvas, title, (box.x + 18, box.y + 24))
    canvas.text(aside, (box.right - 18, box.y + 24), 14.5, theme.MUTED, align="right", room=box.width / 2)
    return Box(box.x + 18, box.y + 42, box.width - 36, box.height - 54)


def rank_words(rank: int, ranked: bool) -> str:
    return f"{rank} of {RANKS}" if ranked else f"points ×{rank}"


def draw_keys(canvas: Canvas, hints: Rows, lit: str = "") -> None:
    """`lit` is a key whose feature is switched on."""
    for index, (key, meaning) in enumerate(reversed(hints)):
        cap = widgets.key_cap(canvas, key, (28, 690 - 29 * index), 13, key == lit)
        colour = theme.GOLD if key == lit else theme.MUTED
        canvas.text(
            meaning, (cap.right + 10, cap.centery), 15.5, colour, room=LEFT_SIDE.right - 10 - cap.right
        )
