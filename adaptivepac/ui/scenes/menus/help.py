"""The one card that explains the game."""

from adaptivepac.sim.maze import LEFT, RIGHT
from adaptivepac.ui.app import App
from adaptivepac.ui.draw import sprites, theme, widgets
from adaptivepac.ui.draw.canvas import Box, Canvas
from adaptivepac.ui.input.menu import Item
from adaptivepac.ui.scenes.base import Card

_LEARNING = ("They learn", theme.FORECAST, "They watch which way you turn, and wait where they expect you.")
_ARCADE = (
    _LEARNING,
    ("Bluff", theme.GOLD, "Turn another way than they expect, and your points are multiplied."),
    ("Fight back", theme.PELLET, "A large pellet lets you eat them, for a short while."),
    ("Rank", theme.PLAYER, "It rises with each level: stronger ghosts, and more points."),
)
_CLASSIC = (
    _LEARNING,
    ("One life", theme.GOLD, "There are no power pellets, and a quick clear earns a bonus."),
    ("Outrun them", theme.PLAYER, "You are twice as fast, and they cannot turn back."),
)


class Help(Card):
    title = "How to play"
    width = 800

    def __init__(self, app: App, arcade: bool = False) -> None:
        super().__init__(app)
        self._lessons = _ARCADE if arcade else _CLASSIC

    def items(self) -> list[Item]:
        return [Item("Got it", self.leave, "Enter")]

    def leave(self) -> None:
        self.app.settings.seen_help = True
        self.app.remember()
        super().leave()

    def body_height(self) -> float:
        return 314 + 32 * len(self._lessons)

    def draw_body(self, canvas: Canvas, box: Box) -> None:
        size, left = canvas.length(58), box.x + 106
        canvas.picture(sprites.player(size, RIGHT), left, box.y + 34)
        canvas.text("You", (left, box.y + 80), 17, theme.PLAYER, bold=True, align="centre")
        for index, ghost in enumerate(theme.GHOST_CAST):
            x = left + 254 + 90 * index
            canvas.dot(left + 64 + 40 * index, box.y + 34, 9, theme.PELLET)
            canvas.picture(sprites.ghost(index, size, LEFT), x, box.y + 34)
            canvas.text(ghost.name, (x, box.y + 80), 17, ghost.colour, bold=True, align="centre")
        goal = "Eat every pellet, and don't get caught."
        canvas.text(goal, (box.centerx, box.y + 126), 23, bold=True, align="centre")
        for index, (name, colour, words) in enumerate(self._lessons):
            y = box.y + 172 + 32 * index
            canvas.text(name, (box.x + 134, y), 18, colour, bold=True, align="right")
            canvas.text(words, (box.x + 152, y), 18, theme.MUTED)
        label = self.app.controls.label
        letters = " ".join(label(action) for action in ("up", "left", "down", "right"))
        rows = (
            [("↑ ← ↓ →", "or"), (letters, "Steer. You can press a turn early.")],
            [(label("dossier"), "What they know about you"), (label("overlay"), "What they think now")],
            [
                (label("pause"), "Pause"),
                (label("details"), "Details"),
                (label("mute"), "Mute"),
                (label("fullscreen"), "Full screen"),
            ],
        )
        for index, hints in enumerate(rows):
            widgets.key_hints(canvas, hints, (box.x + 120, box.bottom - 118 + 42 * index))
