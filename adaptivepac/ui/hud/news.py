"""The pulse of learning, and the latest thing that the ghosts learned, in a sentence."""

from typing import TYPE_CHECKING

from adaptivepac.brains.conditions import BEAT
from adaptivepac.brains.report import Report, Succession
from adaptivepac.sim.maze import DIRECTIONS
from adaptivepac.ui.draw import shapes, theme, widgets
from adaptivepac.ui.draw.canvas import Box, Canvas
from adaptivepac.ui.draw.game_view import GameView

if TYPE_CHECKING:
    from adaptivepac.play.live_session import LiveSession

_PULSE_SECONDS = 0.9
_TENDENCIES = {
    "player": "heads for you",
    "apart": "keeps apart from the others",
    "together": "sticks with the others",
    "fresh": "takes a way that is new to it",
    "pellets": "makes for pellets",
} | {direction: f"goes {direction}" for direction in DIRECTIONS}


def draw_pulse(canvas: Canvas, box: Box, game_view: GameView, live: "LiveSession", details: bool) -> None:
    """A ring fills until the next round of learning, and glows when a round is done."""
    widgets.heading(canvas, "Learning" if live.learns else "Not learning", (box.x, box.y + 12))
    if not live.learns:
        return
    x, y = box.right - 12, box.y + 12
    parts = round(shapes.ARC_PARTS * (1 - live.session.steps_to_next_round / BEAT))
    canvas.dot(x, y, 24, theme.RAISED, rim=4)
    canvas.picture(shapes.arc(canvas.length(24), theme.FORECAST, canvas.length(4), parts), x, y)
    glow = 1 - game_view.since_lesson / _PULSE_SECONDS
    canvas.picture(shapes.disc(canvas.length(30), theme.FORECAST), x, y, glow)
    # A trap shows what its ghosts have learned, so their news is a detail.
    if live.reports and (details or not live.session.brain.sets_traps):
        changes = (report for report in reversed(live.reports) if report.succession or report.population)
        canvas.paragraph(sentence(next(changes, live.reports[-1])), Box(box.x, box.y + 32, box.width, 78), 14)


def sentence(report: Report) -> str:
    if report.succession:
        return _succession(report.succession, "A pupil" if report.population else "A newcomer")
    if not report.population:
        return report.headline
    pupils = sum(teacher is not None for teacher in report.population.copied_from)
    rules = sum(report.population.rules_taken)
    return f"{widgets.counted(pupils, 'pupil')} copied {widgets.counted(rules, 'rule')} from the best."


def _succession(news: Succession, outsider: str) -> str:
    heir = outsider if news.parent is None else f"{theme.GHOST_CAST[news.parent].name}'s clone"
    words = f"{heir} replaced {theme.GHOST_CAST[news.ghost].name}."
    if news.change and (grown := news.change.grown):
        counts = f"{grown.after} of {news.change.junctions} turns, up from {grown.before}"
        return f"{words} It {_TENDENCIES[grown.name]} at {counts}."
    return words
