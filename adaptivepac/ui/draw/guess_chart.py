"""The panel that shows how often the model has guessed a player's turns."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from adaptivepac.ui.draw import theme, widgets
from adaptivepac.ui.draw.canvas import Box, Canvas

if TYPE_CHECKING:
    from adaptivepac.play.dossier.guess_trend import Stretch


def draw_guesses(canvas: Canvas, panel: Box, trend: "Sequence[Stretch]") -> None:
    inside = widgets.panel(canvas, panel, "How often your turns can be guessed")
    if not trend:
        words = "Wherever the way forks, the game guesses which way you will take. It has had no guess yet."
        canvas.paragraph(words, inside.move(0, 8), 18)
        return
    first, latest = trend[0], trend[-1]
    canvas.text(f"{latest.rate:.0%}", (inside.x, inside.y + 32), 60, theme.FORECAST, bold=True)
    canvas.text(f"{latest.right:,} of your last {latest.total:,}", (inside.x, inside.y + 80), 17, room=190)
    rows = [("At first", f"{first.rate:.0%}")] if len(trend) > 1 else []
    widgets.facts(
        canvas,
        [*rows, ("A blind guess", f"{latest.blind_rate:.0%}")],
        Box(inside.x, inside.y + 100, 170, 0),
        16,
    )
    plot = Box(inside.x + 250, inside.y + 8, inside.width - 258, inside.height - 38)
    widgets.plot_frame(canvas, plot)
    for share in (0, 0.5, 1):
        y = plot.bottom - share * plot.height
        canvas.box(Box(plot.x, y, plot.width, 1), theme.PANEL, 0)
        canvas.text(f"{share:.0%}", (plot.x - 14, y), 13, theme.MUTED, align="right")
    _draw_lines(canvas, plot, trend)


def _draw_lines(canvas: Canvas, plot: Box, trend: "Sequence[Stretch]") -> None:
    start, end = trend[0].last_game, trend[-1].last_game
    across = [(stretch.last_game - start) / (end - start) if end > start else 1 for stretch in trend]
    blind = [(x, stretch.blind_rate) for x, stretch in zip(across, trend, strict=True)]
    theirs = [(x, stretch.rate) for x, stretch in zip(across, trend, strict=True)]
    canvas.curve(plot, blind, theme.FAINT, 1.8)
    canvas.curve(plot, theirs, theme.FORECAST, 3)
    for x, rate in theirs[:-1]:
        canvas.dot(plot.x + x * plot.width, plot.bottom - rate * plot.height, 7, theme.FORECAST)
    y = plot.bottom + 24
    if end > start:
        canvas.text(f"life {start:,}", (plot.x - 6, y), 13, theme.MUTED)
    canvas.text("now", (plot.right + 6, y), 13, theme.MUTED, align="right")
    x = plot.centerx - 84
    x += 14 + widgets.legend(canvas, "guess", (x, y), theme.FORECAST)
    widgets.legend(canvas, "blind", (x, y), theme.FAINT)
