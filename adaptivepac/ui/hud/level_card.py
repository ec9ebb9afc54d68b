"""The card that opens a level."""

from adaptivepac.play.run.events import LevelCard
from adaptivepac.sim.rules import STEPS_PER_SECOND
from adaptivepac.ui.draw import text, theme, widgets
from adaptivepac.ui.draw.canvas import LEADING, Box, Canvas
from adaptivepac.ui.hud.panels import MAZE_AREA, rank_words

_WIDTH, _MARGIN = 430, 40
_REMARK_SIZE, _REMARK_LINES = 17, 4


def draw_level_card(
    canvas: Canvas, card: LevelCard, next_life_at: int | None, remark: str = "", area: Box = MAZE_AREA
) -> None:
    room, line = _WIDTH - 2 * _MARGIN, theme.palette(card.maze).line
    remark_height = len(text.wrap(remark, _REMARK_SIZE, room, _REMARK_LINES)) * _REMARK_SIZE * LEADING
    box = Box(0, 0, _WIDTH, 286 + (remark_height + 12 if remark else 0))
    box.center = area.center
    canvas.box(box.inflate(6, 6), line, 23)
    canvas.box(box, theme.PANEL, 20)
    canvas.text(f"Level {card.level}", (box.centerx, box.y + 50), 46, bold=True, align="centre")
    bright = theme.mix(line, theme.INK, 0.3)
    canvas.text(card.maze.name.capitalize(), (box.centerx, box.y + 96), 24, bright, align="centre", room=room)
    inside = Box(box.x + _MARGIN, box.y + 126, room, 0)
    if card.ranked:
        widgets.facts(canvas, [("Ghosts' rank", rank_words(card.rank, card.ranked))], inside)
        widgets.ladder(canvas, Box(inside.x, inside.y + 33, room, 9), card.rank)
    rows = (
        ("All points", f"×{card.rank}"),
        ("A power pellet lasts", f"{card.fright_steps / STEPS_PER_SECOND:.1f} s"),
        ("Extra life at", f"{next_life_at:,}" if next_life_at else "no more"),
    )
    widgets.facts(canvas, rows, inside.move(0, 54 if card.ranked else 26))
    below = Box(inside.x, inside.y + 148, room, remark_height + 1)
    canvas.paragraph(remark, below, _REMARK_SIZE, theme.FORECAST, "centre")
