"""The interest meter: a range that narrows as games are played."""

from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from adaptivepac.measures.interest import INTERESTING, SAMPLE
from adaptivepac.measures.interest_range import Reading, Sample, reading_of
from adaptivepac.sim.rules import STEPS_PER_SECOND, Outcome
from adaptivepac.ui.draw import theme, widgets
from adaptivepac.ui.draw.canvas import Box, Canvas

if TYPE_CHECKING:
    from adaptivepac.measures.meter import Meter
    from adaptivepac.play.session import Session

_PLOTTED_GAMES = 20
_RANGE = theme.mix(theme.GOLD, theme.PANEL, 0.45)
_live: "WeakKeyDictionary[Session, tuple[object, Reading]]" = WeakKeyDictionary()


def live_reading(session: "Session") -> Reading:
    """What the meter would read if this game ended now in a capture. It is worked out once a second."""
    meter, step = session.meter, session.frame.step
    if session.outcome != Outcome.PLAYING or step < STEPS_PER_SECOND:
        return meter.reading
    moment = meter.games, step // STEPS_PER_SECOND
    if session not in _live or _live[session][0] != moment:
        parameters = session.conditions.parameters
        length = (step - parameters.t_min) / (parameters.t_max - parameters.t_min)
        now = Sample(min(max(length, 0), 1), session.game_measures().coverage)
        _live[session] = moment, reading_of([*meter.record.samples, now][-SAMPLE:], parameters)
    return _live[session][1]


def draw_gauge(canvas: Canvas, reading: Reading, box: Box) -> None:
    """The likely range from 0 to 1, with a tick where games begin to be gripping. It is 46 high."""
    widgets.heading(canvas, "Interest", (box.x, box.y + 8))
    gauge = Box(box.x, box.y + 28, box.width, 8)
    canvas.box(gauge, theme.RAISED)
    if reading.games:
        low, high = reading.low, reading.high
        canvas.text(f"{low:.2f}–{high:.2f}", (box.right, box.y + 8), 15, theme.GOLD, bold=True, align="right")
        canvas.box(Box(gauge.x + low * box.width, gauge.y, (high - low) * box.width, 8), _RANGE)
        canvas.dot(gauge.x + reading.middle * box.width, gauge.centery, 12, theme.GOLD)
    canvas.box(Box(gauge.x + INTERESTING * box.width - 1, gauge.y - 4, 2, 16), theme.MUTED, 0)


def draw_history(canvas: Canvas, meter: "Meter", box: Box) -> None:
    """The range after each of the latest games, those of earlier days included."""
    widgets.plot_frame(canvas, box, INTERESTING)
    readings, pitch = list(meter.history)[-_PLOTTED_GAMES:], box.width / _PLOTTED_GAMES
    if not readings:
        canvas.text("A bar for each game", (box.centerx, box.bottom - 18), 14, theme.MUTED, align="centre")
    for index, reading in enumerate(readings):
        x, height = box.x + (index + 0.5) * pitch, (reading.high - reading.low) * box.height
        canvas.box(Box(x - 3, box.bottom - reading.high * box.height, 6, height), _RANGE, 3)
        canvas.dot(x, box.bottom - reading.middle * box.height, 6, theme.GOLD)
