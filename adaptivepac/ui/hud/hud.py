"""All that stands beside the maze: the player's side on the left, and the ghosts' on the right."""

from collections.abc import Sequence
from math import ceil
from typing import TYPE_CHECKING

from adaptivepac.play.run.events import Bet, RunStatus
from adaptivepac.sim.log import Frame
from adaptivepac.sim.maze import RIGHT
from adaptivepac.ui.draw import icons, sprites, theme, widgets
from adaptivepac.ui.draw.canvas import Box, Canvas
from adaptivepac.ui.draw.game_view import GameView
from adaptivepac.ui.hud import ghosts, interest, news
from adaptivepac.ui.hud.panels import LEFT_SIDE, RIGHT_SIDE, Rows, draw_keys, rank_words

if TYPE_CHECKING:
    from adaptivepac.play.live_session import LiveSession

_LEFT, _RIGHT = LEFT_SIDE.inflate(-24, -16), RIGHT_SIDE.inflate(-24, -16)
_MOST_FISH = 4  # more lives are shown as a number
_BETS = {
    None: ("Their bet", theme.FORECAST),
    "ghosts": ("They won their bet", theme.MUTED),
    "player": ("You beat their bet", theme.GOLD),
}


def draw_hud(
    canvas: Canvas,
    game_view: GameView,
    title: str,
    score: int,
    standing: RunStatus | None = None,
    rows: Rows = (),
    keys: Rows = (),
    live: "LiveSession | None" = None,
    details: bool = False,
    perks: Sequence[str] = (),
) -> None:
    """Classic has no `standing`. Without `live`, the right side is left free."""
    figure = f"{score:,}"
    canvas.text(title.upper(), (_LEFT.x, _LEFT.y + 8), 14, theme.MUTED, bold=True, room=_LEFT.width)
    canvas.text(figure, (_LEFT.x, _LEFT.y + 46), min(46, 340 // len(figure)), theme.PLAYER, bold=True)
    _draw_waves(canvas, Box(_LEFT.x, _LEFT.y + 80, _LEFT.width, 6), game_view.frame)
    below = _LEFT.move(0, 100)
    if standing:
        below.y += _draw_standing(canvas, below, standing)
    below.y += widgets.facts(canvas, rows, below, 15)
    for index, perk in enumerate(perks):
        row, column = divmod(index, 5)
        canvas.picture(
            icons.perk(perk, canvas.length(36)), below.x + 18 + 41 * column, below.y + 30 + 41 * row
        )
    if standing and standing.bet:
        _draw_bet(canvas, below.move(0, 22 + 41 * ceil(len(perks) / 5)), standing.bet)
    draw_keys(canvas, keys)
    if live:
        draw_ghosts_side(canvas, game_view, live, details)


def draw_ghosts_side(canvas: Canvas, game_view: GameView, live: "LiveSession", details: bool = False) -> None:
    interest.draw_gauge(canvas, interest.live_reading(live.session), _RIGHT)
    news.draw_pulse(canvas, _RIGHT.move(0, 66), game_view, live, details)
    if details:
        ghosts.draw_details(canvas, Box(RIGHT_SIDE.x, 206, RIGHT_SIDE.width, 494), game_view, live)


def _draw_bet(canvas: Canvas, box: Box, bet: Bet) -> None:
    title, colour = _BETS[bet.winner]
    widgets.heading(canvas, title, (box.x, box.y + 8))
    canvas.paragraph(bet.text, Box(box.x, box.y + 20, box.width, 64), 15, colour)


def _draw_waves(canvas: Canvas, box: Box, frame: Frame) -> None:
    """How much of the level is eaten, in a part for each wave."""
    waves = max(frame.waves, 1)
    pitch, eaten = (box.width + 4) / waves, frame.eaten / max(frame.level_pellets, 1)
    for wave in range(waves):
        part = Box(box.x + wave * pitch, box.y, pitch - 4, box.height)
        share = eaten * waves - wave if wave == frame.wave else wave < frame.wave
        widgets.bar(canvas, part, share, theme.PELLET)


def _draw_standing(canvas: Canvas, box: Box, standing: RunStatus) -> float:
    """Returns the height used."""
    y, few = box.y + 22, standing.lives <= _MOST_FISH
    for life in range(standing.lives if few else 1):
        canvas.picture(sprites.player(canvas.length(34), RIGHT), box.x + 17 + 35 * life, y)
    if not few:
        canvas.text(str(standing.lives), (box.x + 42, y), 24, theme.PLAYER, bold=True)
    raised = standing.multiplier > 1
    colour = theme.GOLD if raised else theme.FAINT
    canvas.text(f"×{standing.multiplier}", (box.right, y - 2), 30, colour, bold=True, align="right")
    if raised:
        widgets.bar(canvas, Box(box.right - 44, y + 17, 44, 3), standing.glow, theme.GOLD)
    rank = "Rank" if standing.ranked else "Level bonus", rank_words(standing.rank, standing.ranked)
    return 50 + widgets.facts(canvas, [rank], box.move(0, 50), 15)
