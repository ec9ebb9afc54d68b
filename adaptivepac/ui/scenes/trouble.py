"""Tells of a stored file that cannot be used, and offers its previous copy."""

from collections.abc import Callable
from functools import partial

from adaptivepac.storage.troubles import Fault, Trouble
from adaptivepac.ui.app import App
from adaptivepac.ui.draw import theme
from adaptivepac.ui.input.menu import Item
from adaptivepac.ui.scenes.base import Card

_TITLES: dict[Fault, str] = {
    "unreadable": "A file cannot be read now",
    "broken": "A file is broken",
    "newer": "A file is from a newer release",
}
_ADVICE: dict[Fault, str] = {
    "unreadable": "It may well be sound, so nothing will be written over it.",
    "broken": "Whatever you choose, the file itself is kept.",
    "newer": "Update the game to use it. Nothing will be written over it.",
}


class TroubleCard(Card):
    width = 760
    colour = theme.GOLD

    def __init__(self, app: App, trouble: Trouble) -> None:
        super().__init__(app)
        self.trouble, self.title = trouble, _TITLES[trouble.fault]
        self.message = f"{trouble.message.removesuffix('.')}. {_ADVICE[trouble.fault]}"

    def items(self) -> list[Item]:
        trouble, waiting = self.trouble, len(self.app.troubles)
        restore = [Item("Use the previous copy", partial(self._mend, trouble.restore))] * trouble.can_restore
        afresh = [Item("Set it aside and start afresh", partial(self._mend, trouble.set_aside))]
        leave = [Item("Leave it for now", self.leave, "Esc")]
        leave += [Item(f"Leave it, and the {waiting} others", self._leave_all)] * (waiting > 1)
        # A hasty Enter must never move a file that may be sound.
        if trouble.fault == "broken":
            return restore + leave + afresh
        return leave + restore + afresh * (trouble.fault == "newer")

    def _mend(self, mend: Callable[[], None]) -> None:
        mend()
        self.app.remember()
        self.app.read_settings()
        self.leave()

    def _leave_all(self) -> None:
        self.app.troubles.clear()
        self.leave()
