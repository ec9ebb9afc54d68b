"""The panels on the left of the maze: the score, the ghosts, the details and the keys."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from adaptivepac.brains.challenges import RANKS
from adaptivepac.play.run.events import RunStatus
from adaptivepac.sim.log import Doing, Frame
from adaptivepac.sim.maze import GHOSTS, RIGHT, STAY, Maze
from adaptivepac.sim.rules import Mode
from adaptivepac.ui.draw import sprites, theme, widgets
from adaptivepac.ui.draw.canvas import Box, Canvas
from adaptivepac.ui.draw.figures import ambushes

if TYPE_CHECKING:
    from adaptivepac.play.live_session import LiveSession

MAZE_AREA = Box(246, 6, 788, 708)
LEFT_SIDE = Box(16, 20, 224, 680)
RIGHT_SIDE = Box(1040, 20, 224, 680)
_SCORE = Box(20, 20, 270, 246)
_GHOSTS = Box(20, 278, 270, 270)
_LIVES_ROOM = 130

DOINGS = {
    Doing.CHASING: "chasing you",
    Doing.AMBUSHING: "setting an ambush",
    Doing.CLOSING_EXIT: "closing your way out",
    Doing.GUARDING: "guarding pellets",
    Doing.CIRCLING: "coming round",
    Doing.WAITING_OUT: "waiting you out",
    Doing.HEADING_OFF: "heading you off",
}
SETTING_OUT = "setting out"  # a ghost with a role, before its first choice
_MODES = {Mode.FLEEING: "fleeing", Mode.HOMING: "eaten, going home", Mode.WAITING: "about to return"}

Rows = Sequence[tuple[str, str]]


def panel(canvas: Canvas, box: Box, title: str, aside: str = "") -> Box:
    """Returns the room under the title. `aside` stands at the other end of the title's line."""
    canvas.box(box)
    widgets.heading(canvas, title, (box.x + 18, box.y + 24))
    canvas.text(aside, (box.right - 18, box.y + 24), 14.5, theme.MUTED, align="right", room=box.width / 2)
    return Box(box.x + 18, box.y + 42, box.width - 36, box.height - 54)


def _draw_points(canvas: Canvas, inside: Box, points: int, share_eaten: float) -> None:
    figure = f"{points:,}"
    canvas.text(figure, (inside.x, inside.y + 22), min(46, 390 // len(figure)), theme.PLAYER, bold=True)
    widgets.bar(canvas, Box(inside.x, inside.y + 56, inside.width, 6), share_eaten, theme.PELLET)


def draw_score(
    canvas: Canvas, maze: Maze, frame: Frame, score: int, title: str, rows: Rows, who: str = ""
) -> None:
    """Of a Classic game."""
    inside, pellets = panel(canvas, _SCORE, title, who), maze.pellet_count
    _draw_points(canvas, inside, score, frame.eaten / pellets)
    widgets.facts(canvas, [("Pellets left", f"{pellets - frame.eaten:,}"), *rows], inside.move(0, 78), 17)


def rank_words(rank: int, ranked: bool) -> str:
    return f"{rank} of {RANKS}" if ranked else f"points ×{rank}"


def draw_standing(
    canvas: Canvas, maze: Maze, frame: Frame, standing: RunStatus, rows: Rows, who: str
) -> None:
    """Of an arcade run."""
    inside = panel(canvas, _SCORE, f"Level {standing.level}", who)
    _draw_points(canvas, inside, standing.score, frame.eaten / maze.pellet_count)
    y, pitch = inside.y + 92, min(38, _LIVES_ROOM / max(standing.lives, 1))
    for life in range(standing.lives):
        canvas.picture(sprites.player(canvas.length(36), RIGHT), inside.x + 18 + pitch * life, y)
    raised = standing.multiplier > 1
    pill = Box(inside.right - 78, y - 19, 78, 38)
    canvas.box(pill, theme.RAISED if raised else theme.NIGHT, 10)
    colour = theme.GOLD if raised else theme.FAINT
    canvas.text(
        f"×{standing.multiplier}", (pill.centerx, y - 3 * raised), 25, colour, bold=True, align="centre"
    )
    if raised:
        widgets.bar(canvas, Box(pill.x + 10, pill.bottom - 8, pill.width - 20, 3), standing.glow, theme.GOLD)
    rank = ("Ghosts' rank" if standing.ranked else "Level bonus", rank_words(standing.rank, standing.ranked))
    widgets.facts(canvas, [rank, *rows], inside.move(0, 118), 15.5)


def doing_words(frame: Frame, ghost: int) -> str:
    """Empty for a hunting ghost whose brain does not say."""
    return _MODES.get(frame.modes[ghost]) or DOINGS.get(frame.intents[ghost].doing, "")


def draw_ghosts(
    canvas: Canvas, frame: Frame, roles: Sequence[str], notes: Sequence[str], lit: Sequence[int] = ()
) -> None:
    """A ghost's note stands in where nothing is known of what it is doing."""
    inside, ambushing = panel(canvas, _GHOSTS, "The ghosts"), dict(ambushes(frame))
    for ghost, (name, colour) in enumerate(theme.GHOST_CAST):
        row = Box(inside.x - 8, inside.y + 55 * ghost - 2, inside.width + 16, 52)
        if ghost in lit:
            canvas.box(row, theme.RAISED, 10)
        size, hunting = canvas.length(40), frame.modes[ghost] == Mode.HUNTING
        picture = sprites.ghost(ghost, size, STAY) if hunting else sprites.fleeing_ghost(ghost, size)
        canvas.picture(picture, row.x + 28, row.centery)
        doing = doing_words(frame, ghost)
        x, y = row.x + 60, row.centery - (11 if doing or notes[ghost] else 0)
        used = canvas.text(name, (x, y), 19, colour, bold=True) + 8
        if ghost < len(roles):
            canvas.text(roles[ghost], (x + used, y + 1), 15, theme.MUTED, room=row.right - x - used - 6)
        tone = colour if ghost in ambushing else theme.INK if doing else theme.MUTED
        canvas.text(doing or notes[ghost], (x, row.centery + 12), 15, tone, room=row.right - x - 6)


def change_note(count: int) -> str:
    return {0: "not changed yet", 1: "changed once", 2: "changed twice"}.get(
        count, f"changed {count:,} times"
    )


def draw_team(canvas: Canvas, live: "LiveSession", frame: Frame, latest: Sequence[int]) -> None:
    if live.roles or not live.learns:
        draw_ghosts(canvas, frame, live.roles, [SETTING_OUT if live.roles else ""] * GHOSTS)
        return
    notes = [
        "just changed" if ghost in latest else change_note(count) for ghost, count in enumerate(live.changes)
    ]
    draw_ghosts(canvas, frame, (), notes, latest)


def draw_details(canvas: Canvas, live: "LiveSession", frame: Frame) -> None:
    session, measures = live.session, live.session.meter.measures
    report = session.last_report
    forecast = report.forecast if report else None
    rows = (
        ("Brain", live.brain_label),
        ("Seed", str(session.seed)),
        ("Step", f"{frame.step:,}"),
        ("Games, rounds", f"{session.memory.games:,} · {session.memory.rounds:,}"),
        ("Performance P", f"{measures.performance:.3f}" if measures else "–"),
        ("Late danger", f"{measures.late_danger:.2f}" if measures else "–"),
        ("Catch rate", f"{measures.catch_rate:.2f}" if measures else "–"),
        ("Catch rate, forecast", f"{forecast.catch_rate:.2f}" if forecast else "–"),
        ("Imagined steps", f"{report.imagined_steps:,}" if report else "–"),
    )
    widgets.facts(canvas, rows, panel(canvas, _GHOSTS, "Details"), 14.5)


def draw_keys(canvas: Canvas, hints: Rows, lit: str = "") -> None:
    """`lit` is a key whose feature is switched on."""
    for index, (key, meaning) in enumerate(reversed(hints)):
        cap = widgets.key_cap(canvas, key, (28, 690 - 29 * index), 13, key == lit)
        colour = theme.GOLD if key == lit else theme.MUTED
        canvas.text(
            meaning, (cap.right + 10, cap.centery), 15.5, colour, room=LEFT_SIDE.right - 10 - cap.right
        )
