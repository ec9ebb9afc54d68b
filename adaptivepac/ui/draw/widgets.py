"""Small pieces that several screens draw."""

from collections.abc import Sequence
from datetime import datetime

from adaptivepac.brains.challenges import RANKS
from adaptivepac.sim.maze import DOWN
from adaptivepac.ui.draw import sprites, text, theme
from adaptivepac.ui.draw.canvas import Box, Canvas
from adaptivepac.ui.draw.shapes import Point

_MOST_POINTS = 120
_RUNG_GAP = 4


def heading(canvas: Canvas, words: str, at: Point) -> None:
    canvas.text(words.upper(), at, 14, theme.MUTED, bold=True)


def legend(canvas: Canvas, words: str, at: Point, colour: theme.Colour) -> float:
    """Returns its width."""
    canvas.box(Box(at[0], at[1] - 2, 14, 4), colour)
    return 22 + canvas.text(words, (at[0] + 22, at[1]), 15, colour)


def key_cap(canvas: Canvas, label: str, at: Point, size: float = 14, lit: bool = False) -> Box:
    cap = Box(at[0], at[1] - size * 0.85, max(text.width(label, size, True) + size, size * 1.8), size * 1.7)
    canvas.box(cap, theme.GOLD if lit else theme.RAISED, 6)
    canvas.text(label, cap.center, size, theme.NIGHT if lit else theme.INK, bold=True, align="centre")
    return cap


def key_hints(canvas: Canvas, hints: Sequence[tuple[str, str]], at: Point) -> list[Box]:
    """A row of keys with what they do. Returns the place of each."""
    x, y = at
    places = []
    for key, meaning in hints:
        place = key_cap(canvas, key, (x, y))
        place.width += 8 + canvas.text(meaning, (place.right + 8, y), 16, theme.MUTED)
        places.append(place)
        x = place.right + 26
    return places


def bar(canvas: Canvas, box: Box, share: float, colour: theme.Colour) -> None:
    canvas.box(box, theme.RAISED)
    if share > 0:
        canvas.box(Box(box.x, box.y, max(box.height, box.width * min(share, 1)), box.height), colour)


def facts(canvas: Canvas, rows: Sequence[tuple[str, str]], box: Box, size: float = 17) -> float:
    """Names on the left and values on the right. Returns the height used."""
    pitch = size * 1.6
    for index, (name, value) in enumerate(rows):
        y = box.y + (index + 0.5) * pitch
        used = canvas.text(name, (box.x, y), size, theme.MUTED)
        canvas.text(value, (box.right, y), size, bold=True, align="right", room=box.width - used - 10)
    return len(rows) * pitch


def plot_frame(canvas: Canvas, box: Box, mark: float | None = None) -> None:
    canvas.box(box.inflate(16, 16), theme.NIGHT, 8)
    if mark is not None:
        canvas.box(Box(box.x, box.bottom - mark * box.height, box.width, 1), theme.FAINT, 0)


def plot_line(canvas: Canvas, box: Box, values: Sequence[float | None], colour: theme.Colour) -> None:
    """Values from 0 to 1, one for each game. None is a gap."""
    last = max(len(values), 2) - 1
    points = [
        (index / last, min(max(value, 0), 1)) for index, value in enumerate(values) if value is not None
    ]
    if points:
        canvas.curve(box, points[:: -(len(points) // _MOST_POINTS + 1)][::-1], colour)


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def banner(canvas: Canvas, words: str, at: Point) -> None:
    plate = Box(0, 0, text.width(words, 26, True) + 48, 56)
    plate.center = at
    canvas.box(plate, theme.RAISED, 28)
    canvas.text(words, at, 26, bold=True, align="centre")


def panel(canvas: Canvas, box: Box, title: str) -> Box:
    """Returns the room below its title."""
    canvas.box(box)
    heading(canvas, title, (box.x + 24, box.y + 26))
    return Box(box.x + 24, box.y + 48, box.width - 48, box.height - 64)


def cast(canvas: Canvas, centre: Point, size: float, brain: str = "") -> None:
    """The four ghosts in a row, with their names."""
    for index, ghost in enumerate(theme.GHOST_CAST):
        x = centre[0] + (index - 1.5) * size * 1.4
        canvas.picture(sprites.ghost(index, canvas.length(size), DOWN, look=theme.look(brain)), x, centre[1])
        canvas.text(ghost.name, (x, centre[1] + size / 2 + 16), 16, ghost.colour, bold=True, align="centre")


def rung(rank: float | None) -> int:
    """A rank as it is shown, or 0 for none."""
    return 0 if rank is None else min(max(round(rank), 1), RANKS)


def ladder(canvas: Canvas, box: Box, rank: float | None) -> None:
    pitch = (box.width + _RUNG_GAP) / RANKS
    for index in range(RANKS):
        colour = theme.GOLD if index < rung(rank) else theme.RAISED
        canvas.box(Box(box.x + index * pitch, box.y, pitch - _RUNG_GAP, box.height), colour, 3)


def moment(time: datetime) -> str:
    """Words a moment in local time. An earlier year takes the place of the hour."""
    try:
        local = time.astimezone()
    except (OverflowError, ValueError, OSError):
        return "unknown"
    return f"{local.day} {local.strftime('%b, %H:%M' if local.year == datetime.now().year else '%b %Y')}"
