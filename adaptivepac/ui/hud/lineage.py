"""What the networks and the rule sets just learned: whose clone replaced whom, and who copied whom."""

from collections.abc import Sequence

from adaptivepac.brains.report import Change, Handover, Population, Report, Succession, Turn
from adaptivepac.sim.maze import DIRECTIONS, OFFSETS, RIGHT, STAY
from adaptivepac.ui.draw import sprites, theme, widgets
from adaptivepac.ui.draw.canvas import Box, Canvas
from adaptivepac.ui.draw.maze_view import MazeView
from adaptivepac.ui.draw.shapes import Point

SHOWN_SECONDS = 3
_FADE_SECONDS = 0.4
_MOST_TEACHERS, _MOST_PUPILS = 8, 9
_TENDENCIES = {
    "player": "heads for you",
    "apart": "keeps apart from the others",
    "together": "sticks with the others",
    "fresh": "takes a way that is new to it",
    "pellets": "makes for pellets",
} | {direction: f"goes {direction}" for direction in DIRECTIONS}


def has_lineage(report: Report) -> bool:
    return report.succession is not None or report.population is not None


def draw_lineage(canvas: Canvas, box: Box, reports: Sequence[Report], details: bool) -> None:
    """The latest news among the reports, which are oldest first. `details` adds agents' numbers."""
    latest = reports[-1]
    news = next((report for report in reversed(reports) if report.succession), latest)
    if latest.population:
        _draw_copying(canvas, box, latest.population, details)
        if news.succession:
            words = _promotion(news.succession)
            canvas.paragraph(words, Box(box.x, box.y + 152, box.width, box.height - 150), 14)
    elif news.succession:
        _draw_succession(canvas, box, news.succession)
        if news is not latest:
            words = f"That was {widgets.counted(latest.round - news.round, 'round')} ago."
            canvas.text(words, (box.x, box.bottom - 9), 14, theme.MUTED, room=box.width)


def draw_on_maze(maze_view: MazeView, report: Report, places: Sequence[Point], age: float) -> None:
    """One turn that was learned: where the player stands, and the way that the ghost then takes."""
    opacity = min(age / _FADE_SECONDS, (SHOWN_SECONDS - age) / _FADE_SECONDS, 1)
    if report.population and (handover := report.population.handover):
        ghost = handover.teachers_ghost
        words = "A pupil's rule" if ghost is None else f"{_name(ghost)}'s rule"
        _put_turn(maze_view, handover.turn, words, _colour(ghost), places, opacity)
    elif (news := report.succession) and news.change and news.change.example:
        words = f"{_name(news.ghost)}'s new turn"
        _put_turn(maze_view, news.change.example, words, _colour(news.ghost), places, opacity)


def _name(ghost: int) -> str:
    return theme.GHOST_CAST[ghost].name


def _colour(ghost: int | None) -> theme.Colour:
    return theme.MUTED if ghost is None else theme.GHOST_CAST[ghost].colour


def _draw_ghost(canvas: Canvas, ghost: int, x: float, y: float, size: float) -> None:
    canvas.picture(sprites.ghost(ghost, canvas.length(size), STAY), x, y)


def _draw_succession(canvas: Canvas, box: Box, news: Succession) -> None:
    ghost, parent = news.ghost, news.parent
    if parent is None:
        canvas.dot(box.x + 16, box.y + 21, 24, theme.MUTED, rim=2)
    else:
        _draw_ghost(canvas, parent, box.x + 16, box.y + 21, 34)
    canvas.picture(sprites.arrow(canvas.length(16), RIGHT, theme.MUTED), box.x + 42, box.y + 21)
    _draw_ghost(canvas, ghost, box.x + 68, box.y + 21, 34)
    heir = "A newcomer" if parent is None else f"{_name(parent)}'s clone"
    for line, words in enumerate((heir, f"replaced {_name(ghost)}")):
        canvas.text(words, (box.x + 96, box.y + 12 + 19 * line), 15, bold=True, room=box.width - 96)
    if news.change:
        _draw_change(canvas, Box(box.x, box.y + 50, box.width, box.height - 70), ghost, news.change)


def _draw_change(canvas: Canvas, box: Box, ghost: int, change: Change) -> None:
    junctions = f"its last {change.junctions} junctions" if change.junctions > 1 else "its last junction"
    if not change.grown:
        differing = f"another way at {change.differing} of" if change.differing else "as before at"
        canvas.paragraph(f"{_name(ghost)} would turn {differing} {junctions}.", box, 15, theme.INK)
        return
    words = f"{_name(ghost)} now {_TENDENCIES[change.grown.name]} more often."
    y = box.y + canvas.paragraph(words, Box(box.x, box.y, box.width, 44), 15, theme.INK) + 14
    for label, count, colour in (
        ("Before", change.grown.before, theme.FAINT),
        ("Now", change.grown.after, _colour(ghost)),
    ):
        canvas.text(label, (box.x, y), 14, theme.MUTED)
        widgets.bar(canvas, Box(box.x + 56, y - 3, box.width - 90, 6), count / change.junctions, colour)
        canvas.text(str(count), (box.right, y), 14, align="right")
        y += 20
    canvas.text(f"of {junctions}", (box.right, y), 14, theme.MUTED, align="right", room=box.width)


def _draw_copying(canvas: Canvas, box: Box, population: Population, details: bool) -> None:
    """A column for each teacher, with a dot for each of its pupils. A ring is a teacher outside the maze."""
    moved = f"{widgets.counted(sum(population.rules_taken), 'rule')} copied"
    used = canvas.text(moved, (box.right, box.y + 9), 14, theme.MUTED, align="right")
    canvas.text("Their pupils", (box.x, box.y + 9), 15, bold=True, room=box.width - used - 6)
    teachers, handover = population.elite[:_MOST_TEACHERS], population.handover
    for column, teacher in enumerate(teachers):
        x = box.x + (column + 0.5) * box.width / len(teachers)
        ghost = population.in_maze.index(teacher) if teacher in population.in_maze else None
        if ghost is not None:
            _draw_ghost(canvas, ghost, x, box.y + 37, 26)
        elif details:
            canvas.text(str(teacher + 1), (x, box.y + 37), 14, theme.MUTED, align="centre")
        else:
            canvas.dot(x, box.y + 37, 16, theme.MUTED, rim=2)
        pupils = population.copied_from.count(teacher)
        for nth in range(min(pupils, _MOST_PUPILS)):
            row, across = divmod(nth, 3)
            middle = (min(pupils - 3 * row, 3) - 1) / 2
            canvas.dot(x + 8 * (across - middle), box.y + 57 + 8 * row, 6, _colour(ghost))
    if handover:
        _draw_rule(canvas, box.move(0, 82), handover, details)


def _draw_rule(canvas: Canvas, box: Box, handover: Handover, details: bool) -> None:
    pupil = f"Pupil {handover.pupil + 1}" if details else "A pupil"
    teacher = "another" if handover.teachers_ghost is None else _name(handover.teachers_ghost)
    canvas.text(f"{pupil} learned from {teacher}:", (box.x, box.y + 10), 15, room=box.width)
    (x, y), (player_x, player_y) = handover.turn.junction, handover.turn.player
    sides = (player_x - x, "left", "right"), (player_y - y, "up", "down")
    where = " and ".join(
        f"{widgets.counted(abs(away), 'cell')} {less if away < 0 else more}"
        for away, less, more in sides
        if away
    )
    words = f"With the player {where}, go {DIRECTIONS[handover.turn.move]}."
    canvas.paragraph(words, Box(box.x, box.y + 20, box.width, 42), 15, _colour(handover.teachers_ghost))


def _promotion(news: Succession) -> str:
    words = f"A pupil became {_name(news.ghost)}"
    if news.change and news.change.grown:
        return f"{words}, and {_TENDENCIES[news.change.grown.name]} more often."
    return f"{words}."


def _put_turn(
    maze_view: MazeView, turn: Turn, words: str, colour: theme.Colour, ghosts: Sequence[Point], opacity: float
) -> None:
    """Marks and no figures, so that nobody takes them for a ghost to dodge."""
    (x, y), (dx, dy) = turn.junction, OFFSETS[turn.move]
    maze_view.put_disc(turn.junction, 0.9, colour, opacity, rim=0.12)
    for cells in (0.9, 1.4):
        maze_view.put_arrow((x + cells * dx, y + cells * dy), turn.move, colour, opacity)
    if turn.instead_of is not None:
        old_dx, old_dy = OFFSETS[turn.instead_of]
        maze_view.put_arrow((x + 0.9 * old_dx, y + 0.9 * old_dy), turn.instead_of, theme.MUTED, 0.6 * opacity)
    maze_view.put_disc(turn.player, 0.9, theme.PLAYER, opacity, rim=0.12)
    marks = [turn.junction, turn.player, (x + 1.4 * dx, y + 1.4 * dy)]
    for label, (at_x, at_y), ink in (
        (words, turn.junction, colour),
        ("if you are here", turn.player, theme.PLAYER),
    ):
        # The nearest row that hides none of the marks.
        rows = [at_y + away for away in (-1.2, 1.2, -2.5, 2.5, -3.8, 3.8)]
        row = next((row for row in rows if not _hides((at_x, row), marks)), rows[0])
        maze_view.put_label(
            label, (at_x, row), ink, 14, opacity * (0.45 if _hides((at_x, row), ghosts) else 0.9)
        )
        marks += [(at_x - 2, row), (at_x + 2, row)]


def _hides(label: Point, places: Sequence[Point]) -> bool:
    return any(abs(x - label[0]) < 3.5 and abs(y - label[1]) < 1.1 for x, y in places)
