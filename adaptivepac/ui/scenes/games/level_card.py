"""The card that opens a level, with the ghosts' bet on a habit."""

from adaptivepac.play.run.events import LevelCard
from adaptivepac.sim.rules import STEPS_PER_SECOND
from adaptivepac.ui.draw import text, theme, widgets
from adaptivepac.ui.draw.canvas import LEADING, Box, Canvas
from adaptivepac.ui.hud.panels import rank_words

_WIDTH = 480
_MARGIN = 40
_BET_SIZE = 25
_PLAIN_SECONDS = 3
_BET_SECONDS = 6


def reading_seconds(card: LevelCard) -> float:
    return _BET_SECONDS if card.bet else _PLAIN_SECONDS


def draw_level_card(canvas: Canvas, card: LevelCard, next_life_at: int | None, area: Box) -> None:
    room, line = _WIDTH - 2 * _MARGIN, theme.palette(card.maze).line
    bet_height = 84 + len(text.wrap(card.bet, _BET_SIZE, room, 3)) * _BET_SIZE * LEADING if card.bet else 0
    box = Box(0, 0, _WIDTH, 226 + 54 * card.ranked + bet_height)
    box.center = area.center
    canvas.box(box.inflate(6, 6), line, 23)
    canvas.box(box, theme.PANEL, 20)
    canvas.text(f"Level {card.level}", (box.centerx, box.y + 50), 46, bold=True, align="centre")
    name, bright = card.maze.name.replace("generated-", "maze no. "), theme.mix(line, theme.INK, 0.3)
    canvas.text(name.capitalize(), (box.centerx, box.y + 94), 22, bright, align="centre", room=room)
    rest = Box(box.x + _MARGIN, box.y + 122, room, 0)
    if card.bet:
        canvas.box(Box(box.x + 18, rest.y, _WIDTH - 36, bet_height - 10), theme.NIGHT)
        who = "THE GHOSTS BET" if card.ranked else "THE GAME BETS"  # only the Hunters know your habits
        canvas.text(who, (box.centerx, rest.y + 20), 14, theme.FORECAST, bold=True, align="centre")
        canvas.paragraph(
            card.bet, Box(rest.x, rest.y + 34, room, bet_height - 83), _BET_SIZE, theme.INK, "centre"
        )
        reward = f"Break the habit for {card.bounty:,} points"
        canvas.text(reward, (box.centerx, rest.y + bet_height - 32), 17, theme.GOLD, align="centre")
        rest.y += bet_height
    if card.ranked:
        widgets.facts(canvas, [("Ghosts' rank", rank_words(card.rank, card.ranked))], rest)
        widgets.ladder(canvas, Box(rest.x, rest.y + 33, room, 9), card.rank)
        rest.y += 54
    rows = (
        ("All points", f"×{card.rank}"),
        ("A power pellet lasts", f"{card.fright_steps / STEPS_PER_SECOND:.1f} s"),
        ("Extra life at", f"{next_life_at:,}" if next_life_at else "no more"),
    )
    widgets.facts(canvas, rows, rest)
