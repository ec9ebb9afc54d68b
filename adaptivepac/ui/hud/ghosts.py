"""The details that are one key away: what each ghost is doing, and the figures behind the game."""

from typing import TYPE_CHECKING

from adaptivepac.sim.log import Doing, Frame, TrapState
from adaptivepac.sim.maze import STAY
from adaptivepac.sim.rules import Mode
from adaptivepac.ui.draw import sprites, theme, traps, widgets
from adaptivepac.ui.draw.canvas import Box, Canvas
from adaptivepac.ui.draw.game_view import GameView
from adaptivepac.ui.hud import interest
from adaptivepac.ui.hud.panels import panel

if TYPE_CHECKING:
    from adaptivepac.play.live_session import LiveSession

_DOINGS = {
    Doing.CHASING: "chasing you",
    Doing.AMBUSHING: "heading you off",
    Doing.CLOSING_EXIT: "closing your way out",
    Doing.GUARDING: "guarding pellets",
    Doing.CIRCLING: "coming round",
    Doing.WAITING_OUT: "waiting you out",
    Doing.HEADING_OFF: "heading you off",
}
_MODES = {Mode.FLEEING: "fleeing", Mode.HOMING: "eaten, going home", Mode.WAITING: "about to set out"}
_ROW = 38


def _doing(frame: Frame, ghost: int) -> str:
    if ghost in traps.members(frame, TrapState.STANDING, TrapState.SPRUNG):
        return "in the trap"
    if traps.dizziness(frame, frame.step, ghost):
        return "fooled"
    return _MODES.get(frame.modes[ghost]) or _DOINGS.get(frame.intents[ghost].doing, "hunting")


def draw_details(canvas: Canvas, box: Box, game_view: GameView, live: "LiveSession") -> None:
    inside, frame, look = panel(canvas, box, "Details"), game_view.frame, game_view.maze_view.look
    for ghost, (name, colour) in enumerate(theme.GHOST_CAST):
        if frame.modes[ghost] != Mode.ABSENT:
            x, y = inside.x + 40, inside.y + _ROW / 2 - 4
            canvas.picture(sprites.ghost(ghost, canvas.length(30), STAY, 0, look), x - 25, y)
            used = canvas.text(name, (x, y - 8), 15, colour, bold=True) + 8
            role = live.roles[ghost] if live.roles else ""
            canvas.text(role, (x + used, y - 8), 13, theme.MUTED, room=inside.right - x - used)
            canvas.text(_doing(frame, ghost), (x, y + 9), 13, room=inside.right - x)
            inside.y += _ROW
    widgets.facts(canvas, _figures(live), inside, 13.5)
    plot = Box(inside.x + 6, box.bottom - 72, inside.width - 12, 52)
    interest.draw_history(canvas, live.session.meter, plot)


def _figures(live: "LiveSession") -> list[tuple[str, str]]:
    session, reading = live.session, live.session.meter.reading
    rows = [("Brain", live.brain_label), ("Seed, step", f"{session.seed}, {session.frame.step}")]
    if session.brain.sets_traps and (turns := live.run.latest_guesses):
        rows.append(("Turns guessed", f"{sum(guess.right for guess in turns)} of {len(turns)}"))
    if live.learns:
        rows.append(("Rounds of learning", f"{session.memory.rounds:,}"))
    if reading.games:
        rows += [
            ("Games measured", f"{reading.games:,}" + (f", {reading.verdict}" if reading.verdict else "")),
            ("Challenge term T", f"{reading.challenge:.3f}"),
            ("Variety S", f"{reading.variety:.3f}"),
            ("Coverage Hn", f"{reading.coverage:.3f}"),
        ]
    if measures := session.meter.measures:
        rows.append(("Catch rate", f"{measures.catch_rate:.2f}"))
    if live.forecast is not None:
        rows.append(("Interest, forecast", f"{live.forecast:.2f}"))
    return rows
