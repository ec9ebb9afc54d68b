"""What the ghosts have just learned, and what they have found out about the player."""

from typing import TYPE_CHECKING

from adaptivepac.brains.conditions import BEAT
from adaptivepac.brains.report import Report
from adaptivepac.ui.draw import theme, widgets
from adaptivepac.ui.draw.canvas import LEADING, Box, Canvas
from adaptivepac.ui.hud.lineage import draw_lineage, has_lineage
from adaptivepac.ui.hud.panels import panel

if TYPE_CHECKING:
    from adaptivepac.play.live_session import LiveSession

LEARNING = Box(990, 444, 270, 256)


def who_changed(report: Report) -> str:
    names = [theme.GHOST_CAST[ghost].name for ghost in report.replaced]
    if len(names) in (0, len(theme.GHOST_CAST)):
        return "All four changed" if names else "No ghost changed"
    return f"{' and '.join(names) if len(names) == 2 else ', '.join(names)} changed"


def draw_learning(canvas: Canvas, live: "LiveSession", details: bool) -> None:
    session = live.session
    if not live.learns:
        words = "These ghosts stay as they are: they do not learn."
        canvas.paragraph(words, panel(canvas, LEARNING, "Learning"), 16)
        return
    inside = panel(canvas, LEARNING, "Learning", "thinking…" if session.learning else "watching you")
    beat = 1 - session.steps_to_next_round / BEAT
    widgets.bar(canvas, Box(inside.x, inside.y, inside.width, 4), beat, theme.FORECAST)
    body, reports = Box(inside.x, inside.y + 14, inside.width, inside.height - 14), list(live.reports)
    if any(map(has_lineage, reports)):
        draw_lineage(canvas, body, reports, details)
    elif reports and details:
        _draw_rounds(canvas, reports, body)
    else:
        first = "Each time this bar fills, the ghosts think over what they have seen."
        news = reports[-1].headline if reports else first
        canvas.paragraph(news, Box(body.x, body.y, body.width, 3 * 15 * LEADING + 1), 15)
        if live.remark:
            widgets.heading(canvas, "After your last game", (body.x, body.y + 74), 12)
            canvas.paragraph(
                live.remark, Box(body.x, body.y + 86, body.width, body.height - 80), 15, theme.FORECAST
            )


def _draw_rounds(canvas: Canvas, reports: list[Report], box: Box) -> None:
    for row, report in enumerate(reversed(reports)):
        y, colour = box.y + 11 + 23 * row, theme.MUTED if row else theme.INK
        used = canvas.text(f"#{report.round}", (box.right, y), 14, theme.MUTED, align="right")
        canvas.text(who_changed(report), (box.x, y), 15, colour, room=box.width - used - 4)
