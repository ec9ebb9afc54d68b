"""The panels on the left of the maze: the score, the ghosts, the details and the keys."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from adaptivepac.play.scoring import score
from adaptivepac.sim.log import Frame
from adaptivepac.sim.maze import STAY, Maze
from adaptivepac.ui.draw import sprites, theme, widgets
from adaptivepac.ui.draw.canvas import Box, Canvas

if TYPE_CHECKING:
    from adaptivepac.play.live_session import LiveSession

MAZE_AREA = Box(302, 12, 676, 696)
_SCORE = Box(20, 20, 270, 222)
_GHOSTS = Box(20, 254, 270, 290)


def panel(canvas: Canvas, box: Box, title: str) -> Box:
    """Returns the room under the title."""
    canvas.box(box)
    widgets.heading(canvas, title, (box.x + 18, box.y + 24))
    return Box(box.x + 18, box.y + 42, box.width - 36, box.height - 54)


def draw_score(canvas: Canvas, maze: Maze, frame: Frame, title: str, rows: Sequence[tuple[str, str]]) -> None:
    inside = panel(canvas, _SCORE, title)
    pellets = maze.pellet_count
    canvas.text(f"{score(frame):,}", (inside.x, inside.y + 22), 46, theme.PLAYER, bold=True)
    widgets.bar(canvas, Box(inside.x, inside.y + 58, inside.width, 6), frame.eaten / pellets, theme.PELLET)
    widgets.facts(canvas, [("Pellets left", f"{pellets - frame.eaten:,}"), *rows], inside.move(0, 72), 15.5)


def draw_ghosts(canvas: Canvas, notes: Sequence[str], lit: Sequence[int] = ()) -> None:
    inside = panel(canvas, _GHOSTS, "The ghosts")
    for index, (ghost, note) in enumerate(zip(theme.GHOST_CAST, notes, strict=True)):
        row = Box(inside.x - 8, inside.y + 59 * index, inside.width + 16, 56)
        if index in lit:
            canvas.box(row, theme.RAISED, 10)
            canvas.dot(row.right - 20, row.centery, 16, ghost.colour, rim=2.5)
        canvas.picture(sprites.ghost(index, canvas.length(42), STAY), row.x + 30, row.centery)
        name_at = row.x + 64, row.centery - (11 if note else 0)
        canvas.text(ghost.name, name_at, 19, ghost.colour, bold=True)
        canvas.text(note, (row.x + 64, row.centery + 12), 15, theme.MUTED, room=row.width - 90)


def change_note(count: int) -> str:
    return {0: "not changed yet", 1: "changed once", 2: "changed twice"}.get(
        count, f"changed {count:,} times"
    )


def draw_team(canvas: Canvas, live: "LiveSession", latest: Sequence[int]) -> None:
    notes = [
        "just changed" if ghost in latest else change_note(count) for ghost, count in enumerate(live.changes)
    ]
    draw_ghosts(canvas, notes if live.learns else [""] * len(notes), latest)


def draw_details(canvas: Canvas, live: "LiveSession", frame: Frame) -> None:
    session, measures = live.session, live.measures
    report = session.last_report
    forecast = report.forecast if report else None
    rows = (
        ("Brain", live.brain_label),
        ("Seed", str(session.seed)),
        ("Step", f"{frame.step:,}"),
        ("Games, rounds", f"{session.memory.games:,} · {session.memory.rounds:,}"),
        ("Performance P", f"{measures.performance:.3f}"),
        ("Late danger", f"{measures.late_danger:.2f}"),
        ("Catch rate", f"{measures.catch_rate:.2f}"),
        ("Catch rate, aim", f"{session.conditions.aim:.2f}"),
        ("Catch rate, forecast", f"{forecast.catch_rate:.2f}" if forecast else "–"),
        ("Imagined steps", f"{report.imagined_steps:,}" if report else "–"),
    )
    widgets.facts(canvas, rows, panel(canvas, _GHOSTS, "Details"), 14.5)


def draw_keys(canvas: Canvas, hints: Sequence[tuple[str, str]], lit: str = "") -> None:
    """`lit` is a key whose feature is switched on."""
    for index, (key, meaning) in enumerate(reversed(hints)):
        cap = widgets.key_cap(canvas, key, (24, 688 - 30 * index), 13, key == lit)
        colour = theme.GOLD if key == lit else theme.MUTED
        canvas.text(meaning, (cap.right + 10, cap.centery), 15.5, colour, room=284 - cap.right)
