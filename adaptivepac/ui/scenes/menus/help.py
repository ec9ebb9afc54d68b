"""The one card that explains the game."""

from adaptivepac.sim.maze import RIGHT
from adaptivepac.ui.app import App
from adaptivepac.ui.draw import sprites, theme, traps, widgets
from adaptivepac.ui.draw.canvas import Box, Canvas
from adaptivepac.ui.input.menu import Item
from adaptivepac.ui.scenes.base import Card

_TRAPS = (
    ("Traps", theme.ALERT, "Hunters learn your routes. When they set a trap on one, you see it:"),
    ("Bluff", theme.PLAYER, "Leave the drawn route before the jaws, and they close on nothing."),
)
_ARCADE = (
    ("Points", theme.GOLD, "Bluffs multiply them, and so does the rank, which rises with each level."),
    ("Waves", theme.PELLET, "Pellets come half a maze at a time. Each level earns you a perk."),
    ("Fight back", theme.POWER, "A large pellet lets you eat the ghosts, for a short while."),
)
_CLASSIC = (
    ("One life", theme.GOLD, "There are no power pellets, and a quick clear earns a bonus."),
    ("Outrun them", theme.PELLET, "You are twice as fast, and they cannot turn back."),
)
_LEGEND_HEIGHT = 60


class Help(Card):
    title = "How to play"
    width = 840

    def __init__(self, app: App, arcade: bool = False) -> None:
        super().__init__(app)
        self._lessons = _TRAPS + (_ARCADE if arcade else _CLASSIC)

    def items(self) -> list[Item]:
        return [Item("Got it", self.leave, "Enter")]

    def leave(self) -> None:
        self.app.settings.seen_help = True
        self.app.remember()
        super().leave()

    def body_height(self) -> float:
        return 294 + _LEGEND_HEIGHT + 32 * len(self._lessons)

    def draw_body(self, canvas: Canvas, box: Box) -> None:
        goal = "You are the fish. Eat the pellets, and don't get caught."
        canvas.text(goal, (box.centerx, box.y + 14), 23, bold=True, align="centre")
        widgets.cast(canvas, (box.centerx + 50, box.y + 70), 52)
        canvas.picture(sprites.player(canvas.length(52), RIGHT), box.centerx - 180, box.y + 70)
        traps.legend(canvas, Box(box.centerx - 220, box.y + 172, 440, _LEGEND_HEIGHT - 8))
        for index, (name, colour, words) in enumerate(self._lessons):
            y = box.y + 152 + 32 * index + _LEGEND_HEIGHT * bool(index)
            canvas.text(name, (box.x + 124, y), 18, colour, bold=True, align="right")
            canvas.text(words, (box.x + 142, y), 18, theme.MUTED)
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
