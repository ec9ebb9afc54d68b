"""The panels on the right of the maze: how interesting the games are, and what the learner just did."""

from typing import TYPE_CHECKING

from adaptivepac.brains.conditions import BEAT
from adaptivepac.brains.report import Population, Report
from adaptivepac.measures.interest import INTERESTING
from adaptivepac.ui.draw import text, theme, widgets
from adaptivepac.ui.draw.canvas import LEADING, Box, Canvas
from adaptivepac.ui.hud.panels import panel

if TYPE_CHECKING:
    from adaptivepac.play.live_session import LiveSession

INTEREST = Box(990, 20, 270, 412)
LEARNING = Box(990, 444, 270, 256)
_PLAIN_PARTS = ("Suspense", "Variety", "Roaming")
_PUBLISHED_PARTS = ("Challenge T", "Variety S", "Coverage Hn")
_COMPARING_PARTS = 2  # the first two compare games with each other
_PLOTTED_GAMES = 10
_ELITE_ROWS = 4


def draw_figure(canvas: Canvas, live: "LiveSession", box: Box) -> None:
    """The measured interest. An estimate is hollow-toned and says what it is."""
    meter, interest = live.session.meter, live.measures.interest
    estimate = meter.is_estimate
    figure = f"{'~' if estimate else ''}{interest:.2f}"
    canvas.text(figure, (box.x, box.y + 20), 40, theme.MUTED if estimate else theme.GOLD, bold=not estimate)
    basis = f"from {widgets.counted(meter.games, 'game')}" if meter.games else "from this game"
    for line, words in enumerate(("estimate", basis) if estimate else ("measured", "last 50 games")):
        canvas.text(words, (box.right, box.y + 11 + 19 * line), 14.5, theme.MUTED, align="right")
    gauge = Box(box.x, box.y + 52, box.width, 10)
    widgets.bar(canvas, gauge, interest, theme.mix(theme.GOLD, theme.PANEL, 0.35 if estimate else 0))
    mark = gauge.x + INTERESTING * gauge.width
    canvas.box(Box(mark - 1, gauge.y - 4, 2, 18), theme.INK, 0)
    canvas.text("dull", (gauge.x, gauge.y + 26), 14, theme.MUTED)
    canvas.text(f"{INTERESTING} gripping", (mark - 9, gauge.y + 26), 14, theme.MUTED)


def draw_history(canvas: Canvas, live: "LiveSession", box: Box) -> None:
    widgets.plot_frame(canvas, box, INTERESTING)
    games = live.games
    widgets.plot_line(canvas, box, [game.forecast for game in games], theme.FORECAST, _PLOTTED_GAMES)
    widgets.plot_line(canvas, box, [game.interest for game in games], theme.GOLD, _PLOTTED_GAMES)
    if not games:
        canvas.text("A point for each game", (box.centerx, box.bottom - 18), 14, theme.MUTED, align="centre")


def draw_interest(canvas: Canvas, live: "LiveSession", details: bool) -> None:
    inside, measures = panel(canvas, INTEREST, "Interest I" if details else "Interest"), live.measures
    draw_figure(canvas, live, inside)
    parts = measures.challenge, measures.variety, measures.coverage
    for index, (name, part) in enumerate(
        zip(_PUBLISHED_PARTS if details else _PLAIN_PARTS, parts, strict=True)
    ):
        y = inside.y + 114 + 26 * index
        canvas.text(name, (inside.x, y), 15.5)
        if details:
            canvas.text(f"{part:.3f}", (inside.right, y), 15.5, bold=True, align="right")
        elif index < _COMPARING_PARTS and live.session.meter.games < 2:
            canvas.text("after two games", (inside.right, y), 14, theme.MUTED, align="right")
        else:
            widgets.bar(canvas, Box(inside.x + 96, y - 3, inside.width - 96, 6), part, theme.WALL_LINE)
    forecast = live.forecast
    draw_history(canvas, live, Box(inside.x + 8, inside.y + 198, inside.width - 16, 98))
    widgets.legend(canvas, "Measured in real games", (inside.x, inside.y + 323), theme.GOLD)
    if forecast is not None:
        words = f"The ghosts' forecast: {forecast:.2f}"
        widgets.legend(canvas, words, (inside.x, inside.y + 346), theme.FORECAST)


def who_changed(report: Report) -> str:
    names = [theme.GHOST_CAST[ghost].name for ghost in report.replaced]
    if len(names) in (0, len(theme.GHOST_CAST)):
        return "All four changed" if names else "No ghost changed"
    return f"{' and '.join(names) if len(names) == 2 else ', '.join(names)} changed"


def in_brief(report: Report) -> str:
    """For the list of past rounds. Where a team always changes as one, who changed is no news."""
    if len(report.replaced) < len(theme.GHOST_CAST) or not report.headline.startswith("They "):
        return who_changed(report)
    return report.headline.removeprefix("They ").rstrip(".").capitalize()


def draw_learning(canvas: Canvas, live: "LiveSession") -> None:
    inside, session = panel(canvas, LEARNING, "Learning"), live.session
    if not live.learns:
        canvas.paragraph("These ghosts stay as they are: they do not learn.", inside, 16)
        return
    state = "thinking…" if session.learning else "watching"
    canvas.text(state, (inside.right, LEARNING.y + 24), 14.5, theme.FORECAST, align="right")
    beat = 1 - session.steps_to_next_round / BEAT
    widgets.bar(canvas, Box(inside.x, inside.y, inside.width, 4), beat, theme.FORECAST)
    feed = Box(inside.x, inside.y + 14, inside.width, inside.height - 14)
    if not live.reports:
        canvas.paragraph("Each time this bar fills, the ghosts think over what they have seen.", feed, 16)
    elif population := live.reports[-1].population:
        _draw_round(canvas, live.reports[-1], feed, newest=True)
        _draw_population(canvas, population, feed.move(0, 28))
    else:
        _draw_feed(canvas, list(live.reports), feed)


def _draw_round(canvas: Canvas, report: Report, box: Box, newest: bool) -> None:
    used = canvas.text(f"#{report.round}", (box.right, box.y + 11), 14, theme.MUTED, align="right")
    colour = theme.INK if newest else theme.MUTED
    words = who_changed(report) if newest else in_brief(report)
    canvas.text(words, (box.x, box.y + 11), 15, colour, bold=newest, room=box.width - used - 4)


def _draw_feed(canvas: Canvas, reports: list[Report], box: Box) -> None:
    *older, newest = reports
    _draw_round(canvas, newest, box, newest=True)
    y = box.y + 34 + canvas.paragraph(newest.headline, Box(box.x, box.y + 24, box.width, 62 * LEADING), 15)
    if older:
        canvas.box(Box(box.x, y - 3, box.width, 1), theme.RAISED, 0)
    while older and y + 22 <= box.bottom:
        _draw_round(canvas, older.pop(), Box(box.x, y + 2, box.width, 22), newest=False)
        y += 23


def _draw_population(canvas: Canvas, population: Population, box: Box) -> None:
    """Each of the elite, by number, and the agents that copied from it."""
    widgets.heading(canvas, "Elite", (box.x, box.y + 8), 12)
    widgets.heading(canvas, "Copied by", (box.x + 42, box.y + 8), 12)
    canvas.text(
        f"{len(population.scores)} in training", (box.right, box.y + 8), 13, theme.MUTED, align="right"
    )
    for row, elite in enumerate(population.elite[:_ELITE_ROWS]):
        y = box.y + 32 + 26 * row
        widgets.key_cap(canvas, f"{elite + 1:02}", (box.x, y), 13, lit=True)
        pupils = [str(agent + 1) for agent, source in enumerate(population.copied_from) if source == elite]
        canvas.text(_listed(pupils, box.width - 42), (box.x + 42, y), 14, room=box.width - 42)
    moved = f"{widgets.counted(sum(population.rules_taken), 'rule')} changed hands"
    canvas.text(moved, (box.x, box.y + 142), 15.5, theme.GOLD, room=box.width)


def _listed(numbers: list[str], room: float) -> str:
    for count in range(len(numbers), 0, -1):
        words = " ".join(numbers[:count]) + (f" +{len(numbers) - count}" if count < len(numbers) else "")
        if text.width(words, 14) <= room:
            return words
    return "nobody"
