"""The choice of one perk, between two levels."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from adaptivepac.play.run.perks import Perk
from adaptivepac.ui.draw import icons, theme, widgets
from adaptivepac.ui.draw.canvas import PAGE, Box, Canvas
from adaptivepac.ui.draw.shapes import Point
from adaptivepac.ui.input.menu import Item
from adaptivepac.ui.scenes.base import MenuScene

if TYPE_CHECKING:
    from adaptivepac.ui.scenes.games.play import PlayScene

_TILE = Box(0, 236, 270, 280)
_PITCH = 296
_DEAF_SECONDS = 0.5  # so that the key that skipped the level's ending does not choose as well


class PerkPick(MenuScene):
    see_through = True

    def __init__(self, scene: "PlayScene", perks: Sequence[Perk]) -> None:
        super().__init__(scene.app)
        self._scene, self._perks = scene, perks
        self._deaf_for = _DEAF_SECONDS

    def items(self) -> list[Item]:
        return [Item(perk.name, partial(self._scene.next_game, perk)) for perk in self._perks]

    def advance(self, seconds: float) -> None:
        self._deaf_for -= seconds

    def act(self, action: str) -> None:
        if action in ("back", "pause"):
            self._scene.pause()
        elif self._deaf_for <= 0:
            if action.isdigit() and int(action) <= len(self._perks):
                self.menu.index, action = int(action) - 1, "confirm"
            self._scene.change_view(action)
            self.menu.act({"left": "up", "right": "down"}.get(action, action))

    def point(self, at: Point, clicked: bool) -> None:
        super().point(at, clicked and self._deaf_for <= 0)

    def draw(self, canvas: Canvas) -> None:
        status, middle = self._scene.live.run.status, PAGE.centerx
        canvas.shade(0.88)
        canvas.text(f"Level {status.level} cleared", (middle, 96), 22, theme.GOLD, bold=True, align="centre")
        canvas.text("Choose a perk", (middle, 146), 44, bold=True, align="centre")
        held = ", ".join(perk.name for perk in status.perks)
        about = (
            f"You have: {held}" if held else "It is yours for the rest of this run. Each level earns another."
        )
        canvas.text(about, (middle, 196), 18, theme.MUTED, align="centre", room=PAGE.width - 80)
        left = middle - _TILE.width / 2 - _PITCH * (len(self._perks) - 1) / 2
        self.menu.rows = {index: _TILE.move(left + _PITCH * index, 0) for index in range(len(self._perks))}
        for index, tile in self.menu.rows.items():
            chosen, perk = index == self.menu.index, self._perks[index]
            canvas.box(tile.inflate(8, 8), theme.ACCENT if chosen else theme.NIGHT, 22)
            canvas.box(tile, theme.RAISED if chosen else theme.PANEL, 18)
            widgets.key_cap(canvas, str(index + 1), (tile.x + 16, tile.y + 28))
            canvas.picture(icons.perk(perk.id, canvas.length(84)), tile.centerx, tile.y + 78)
            colour = theme.ACCENT if chosen else theme.INK
            canvas.text(perk.name, (tile.centerx, tile.y + 154), 27, colour, bold=True, align="centre")
            canvas.paragraph(perk.text, Box(tile.x + 22, tile.y + 182, 226, 80), 18, theme.INK, "centre")
        widgets.key_hints(
            canvas, [("← →", "Look"), ("Enter", "Take it"), ("Esc", "Pause")], (middle - 180, 566)
        )
