"""The one card that explains the game."""

from adaptivepac.sim.maze import LEFT, RIGHT
from adaptivepac.ui.draw import sprites, theme, widgets
from adaptivepac.ui.draw.canvas import Box, Canvas
from adaptivepac.ui.input.menu import Item
from adaptivepac.ui.scenes.base import Card


class Help(Card):
    title = "How to play"
    width = 720

    def items(self) -> list[Item]:
        return [Item("Got it", self.leave, "Enter")]

    def leave(self) -> None:
        self.app.settings.seen_help = True
        self.app.remember()
        super().leave()

    def body_height(self) -> float:
        return 392

    def draw_body(self, canvas: Canvas, box: Box) -> None:
        size = canvas.length(58)
        canvas.picture(sprites.player(size, RIGHT), box.x + 66, box.y + 34)
        canvas.text("You", (box.x + 66, box.y + 80), 17, theme.PLAYER, bold=True, align="centre")
        for index, ghost in enumerate(theme.GHOST_CAST):
            x = box.x + 320 + 90 * index
            canvas.dot(box.x + 130 + 40 * index, box.y + 34, 9, theme.PELLET)
            canvas.picture(sprites.ghost(index, size, LEFT), x, box.y + 34)
            canvas.text(ghost.name, (x, box.y + 80), 17, ghost.colour, bold=True, align="centre")
        goal = "Eat every pellet, and don't get caught."
        canvas.text(goal, (box.centerx, box.y + 128), 23, bold=True, align="centre")
        canvas.paragraph(
            "You are twice as fast, but the ghosts learn how you play, and change to keep the games close. "
            "A ring of light shows a ghost that has just changed.",
            Box(box.x + 20, box.y + 152, box.width - 40, 80),
            align="centre",
        )
        label = self.app.controls.label
        letters = " ".join(label(action) for action in ("up", "left", "down", "right"))
        rows = (
            [("↑ ← ↓ →", "or"), (letters, "Steer. You can press a turn early.")],
            [(label("pause"), "Pause"), (label("overlay"), "See what the ghosts think")],
            [(label("details"), "Details"), (label("mute"), "Mute"), (label("fullscreen"), "Full screen")],
        )
        for index, hints in enumerate(rows):
            widgets.key_hints(canvas, hints, (box.x + 100, box.y + 270 + 42 * index))
