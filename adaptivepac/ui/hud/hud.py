"""All that stands beside the maze: the player's side on the left, and the ghosts' on the right."""

from math import ceil
from typing import TYPE_CHECKING

from adaptivepac.play.run.events import RunStatus
from adaptivepac.play.run.perks import AMNESIA
from adaptivepac.sim.log import Frame
from adaptivepac.sim.maze import RIGHT
from adaptivepac.ui.draw import icons, sprites, theme, widgets
from adaptivepac.ui.draw.canvas import Box, Canvas
from adaptivepac.ui.draw.game_view import GameView
from adaptivepac.ui.hud import ghosts, interest, news
from adaptivepac.ui.hud.panels import LEFT_SIDE, RIGHT_SIDE, Rows, rank_words

if TYPE_CHECKING:
    from adaptivepac.play.live_session import LiveSession

_LEFT, _RIGHT = LEFT_SIDE.inflate(-24, -16), RIGHT_SIDE.inflate(-24, -16)
_MOST_FISH = 4  # more lives are shown as a number
_PERKS_A_ROW = 5
_PERK_PITCH = 41
_BETS = {
    None: ("The bet", theme.FORECAST),
    "ghosts": ("You lost the bet", theme.MUTED),
    "player": ("You won the bet", theme.GOLD),
}


def draw_hud(
    canvas: Canvas,
    game_view: GameView,
    title: str,
    score: int,
    status: RunStatus | None = None,
    rows: Rows = (),
    keys: Rows = (),
    live: "LiveSession | None" = None,
    details: bool = False,
) -> None:
    """Classic has no `status`. Without `live`, the right side is left free."""
    figure = f"{score:,}"
    canvas.text(title.upper(), (_LEFT.x, _LEFT.y + 8), 14, theme.MUTED, bold=True, room=_LEFT.width)
    canvas.text(figure, (_LEFT.x, _LEFT.y + 46), min(46, 340 // len(figure)), theme.PLAYER, bold=True)
    _draw_waves(canvas, Box(_LEFT.x, _LEFT.y + 80, _LEFT.width, 6), game_view.frame)
    below = _LEFT.move(0, 100)
    if status:
        below.y += _draw_status(canvas, below, status)
    below.y += widgets.facts(canvas, rows, below, 15)
    if status:
        below.y += _draw_perks(canvas, below, status)
    if status and status.bet:
        heading, colour = _BETS[status.bet.winner]
        widgets.heading(canvas, heading, (below.x, below.y + 30))
        canvas.paragraph(status.bet.text, Box(below.x, below.y + 42, below.width, 64), 15, colour)
    for index, (key, meaning) in enumerate(reversed(keys)):
        cap = widgets.key_cap(canvas, key, (_LEFT.x, 690 - 29 * index), 13)
        canvas.text(meaning, (cap.right + 10, cap.centery), 15.5, theme.MUTED, room=_LEFT.right - cap.right)
    if live:
        draw_ghosts_side(canvas, game_view, live, details)


def draw_ghosts_side(canvas: Canvas, game_view: GameView, live: "LiveSession", details: bool = False) -> None:
    interest.draw_gauge(canvas, interest.live_reading(live.session), _RIGHT)
    news.draw_pulse(canvas, _RIGHT.move(0, 66), game_view, live, details)
    if details:
        ghosts.draw_details(canvas, Box(RIGHT_SIDE.x, 206, RIGHT_SIDE.width, 494), game_view, live)


def _draw_perks(canvas: Canvas, box: Box, status: RunStatus) -> float:
    """Amnesia has a ring while it is at work. Returns the height used."""
    for index, perk in enumerate(status.perks):
        row, column = divmod(index, _PERKS_A_ROW)
        x, y = box.x + 18 + _PERK_PITCH * column, box.y + 30 + _PERK_PITCH * row
        canvas.picture(icons.perk(perk.id, canvas.length(36)), x, y)
        if perk is AMNESIA and status.forgetful:
            canvas.dot(x, y, _PERK_PITCH, theme.GOLD, rim=3)
    return _PERK_PITCH * ceil(len(status.perks) / _PERKS_A_ROW)


def _draw_waves(canvas: Canvas, box: Box, frame: Frame) -> None:
    """Shows how much of the level is eaten, in a part for each wave."""
    waves = max(frame.waves, 1)
    pitch, eaten = (box.width + 4) / waves, frame.eaten / max(frame.level_pellets, 1)
    for wave in range(waves):
        part = Box(box.x + wave * pitch, box.y, pitch - 4, box.height)
        share = eaten * waves - wave if wave == frame.wave else wave < frame.wave
        widgets.bar(canvas, part, share, theme.PELLET)


def _draw_status(canvas: Canvas, box: Box, status: RunStatus) -> float:
    """Returns the height used."""
    y, few = box.y + 22, status.lives <= _MOST_FISH
    for life in range(status.lives if few else 1):
        canvas.picture(sprites.player(canvas.length(34), RIGHT), box.x + 17 + 35 * life, y)
    if not few:
        canvas.text(str(status.lives), (box.x + 42, y), 24, theme.PLAYER, bold=True)
    raised = status.multiplier > 1
    colour = theme.GOLD if raised else theme.FAINT
    canvas.text(f"×{status.multiplier}", (box.right, y - 2), 30, colour, bold=True, align="right")
    if raised:
        widgets.bar(canvas, Box(box.right - 44, y + 17, 44, 3), status.glow, theme.GOLD)
    rank = "Rank" if status.ranked else "Level bonus", rank_words(status.rank, status.ranked)
    return 50 + widgets.facts(canvas, [rank], box.move(0, 50), 15)
