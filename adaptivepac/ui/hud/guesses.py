"""How often the player's latest turns were guessed."""

from collections.abc import Sequence

from adaptivepac.players.model.guess import RECENT, Guess
from adaptivepac.ui.draw import sprites, theme
from adaptivepac.ui.draw.canvas import Box, Canvas
from adaptivepac.ui.hud.panels import panel

GUESSES = Box(990, 20, 270, 140)


def guessers(learning_ghosts: bool) -> str:
    """Ghosts that never learn guess nothing, though the model of the player still does."""
    return "They" if learning_ghosts else "The game"


def draw_guesses(canvas: Canvas, latest: Sequence[Guess], learning_ghosts: bool) -> None:
    """A disc for each turn, oldest first, with the way taken. It is filled if that way was guessed."""
    inside, who = panel(canvas, GUESSES, "Your turns"), guessers(learning_ghosts)
    if latest:
        first = f"{who} guessed {sum(guess.right for guess in latest)}"
        second = f"of your last {len(latest)} turns" if len(latest) > 1 else "of your 1 turn so far"
    else:
        first, second = f"{who} will guess", "your way at each junction"
    canvas.text(first, (inside.x, inside.y + 12), 22, theme.FORECAST, bold=True)
    canvas.text(second, (inside.x, inside.y + 38), 16.5)
    pitch = inside.width / RECENT
    for slot in range(RECENT):
        x, y = inside.x + (slot + 0.5) * pitch, inside.y + 72
        if slot >= len(latest):
            canvas.dot(x, y, pitch - 3, theme.NIGHT)
            continue
        right = latest[slot].right
        canvas.dot(x, y, pitch - 3, theme.FORECAST if right else theme.PLAYER, rim=0 if right else 1.5)
        colour = theme.NIGHT if right else theme.PLAYER
        canvas.picture(sprites.arrow(canvas.length(11), latest[slot].taken, colour), x, y)
