"""The two forms of a menu, a full page and a card over another scene, and the commonest cards."""

from collections.abc import Callable

from adaptivepac.support.errors import AdaptivePacError
from adaptivepac.ui.app import App
from adaptivepac.ui.draw import text, theme, widgets
from adaptivepac.ui.draw.canvas import LEADING, PAGE, Box, Canvas
from adaptivepac.ui.draw.shapes import Point
from adaptivepac.ui.hud.panels import LEFT_SIDE
from adaptivepac.ui.input.menu import Item, Menu
from adaptivepac.ui.input.text_field import TextField
from adaptivepac.ui.scene import Scene

SIDE = Box(680, 120, 536, 520)


class MenuScene(Scene):
    is_menu = True
    title = ""

    def __init__(self, app: App) -> None:
        self.app = app
        self.menu = Menu(self.items, app.speaker)

    def items(self) -> list[Item]:
        raise NotImplementedError

    def leave(self) -> None:
        self.app.pop()

    def act(self, action: str) -> None:
        if action == "back":
            self.leave()
        else:
            self.menu.act(action)

    def point(self, at: Point, clicked: bool) -> None:
        self.menu.point(at, clicked)


class Page(MenuScene):
    """A title, a menu on the left, and a side that tells about the selected item."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._hint_places: list[tuple[Box, str]] = []
        self.owner = app.profile.name if len(app.profiles.all()) > 1 else ""
        """Whose page this is, where there is any doubt."""

    def hints(self) -> list[tuple[str, str, str]]:
        """Each key at the foot of the page, what it does, and the action that a click on it gives."""
        item = self.menu.selected
        change, choose = ("← →", "Change", "right"), ("Enter", "Choose", "confirm")
        return [("Esc", "Back", "back"), *[change] * bool(item.adjust), *[choose] * bool(item.choose)]

    def draw_menu(self, canvas: Canvas) -> None:
        self.menu.draw(canvas, Box(64, 120, 570, 445))
        canvas.paragraph(self.menu.selected.hint, Box(84, 572, 540, 72), 17)

    def draw_side(self, canvas: Canvas) -> None: ...

    def point(self, at: Point, clicked: bool) -> None:
        action = next((action for place, action in self._hint_places if place.collidepoint(at)), None)
        if clicked and action:
            self.act(action)
        else:
            super().point(at, clicked)

    def draw(self, canvas: Canvas) -> None:
        room = 1100 - canvas.text(self.title, (84, 66), 40, bold=True, room=1100)
        canvas.text(
            self.owner,
            (SIDE.right, 66),
            21,
            theme.PLAYER,
            bold=True,
            align="right",
            room=min(room, SIDE.width),
        )
        self.draw_menu(canvas)
        self.draw_side(canvas)
        hints = self.hints()
        places = widgets.key_hints(canvas, [hint[:2] for hint in hints], (84, 676))
        self._hint_places = [(place, hint[2]) for place, hint in zip(places, hints, strict=True)]


class Card(MenuScene):
    """A title, a body and a short menu in the middle of the window."""

    see_through = True
    width = 520.0
    shade = 0.7
    colour = theme.INK
    message = ""

    def body_height(self) -> float:
        return len(text.wrap(self.message, 18, self.width - 64, 12)) * 18 * LEADING + 1

    def draw_body(self, canvas: Canvas, box: Box) -> None:
        canvas.paragraph(self.message, box, 18, theme.MUTED, "centre")

    def draw(self, canvas: Canvas) -> None:
        body, rows = self.body_height(), len(self.items()) * 42
        card = Box(0, 0, self.width, 118 + body + rows)
        card.center = PAGE.center
        canvas.shade(self.shade)
        canvas.box(card.inflate(4, 4), theme.RAISED, 22)
        canvas.box(card, theme.PANEL, 20)
        at = card.centerx, card.y + 44
        canvas.text(self.title, at, 32, self.colour, bold=True, align="centre", room=self.width - 48)
        self.draw_body(canvas, Box(card.x + 32, card.y + 80, self.width - 64, body))
        self.menu.draw(canvas, Box(card.x + 24, card.bottom - 22 - rows, self.width - 48, rows + 1), 42, 20)


class SideCard(Card):
    """The card at the end of a game. It stands beside the maze, so that it hides nothing of the ending."""

    def draw(self, canvas: Canvas) -> None:
        card, rows = LEFT_SIDE, len(self.items()) * 40
        canvas.box(card.inflate(4, 4), self.colour, 16)
        canvas.box(card)
        canvas.text(self.title, (card.centerx, card.y + 38), 23, self.colour, bold=True, align="centre")
        self.draw_body(canvas, Box(card.x + 16, card.y + 68, card.width - 32, card.height - rows - 92))
        self.menu.draw(canvas, Box(card.x + 4, card.bottom - 12 - rows, card.width - 8, rows + 1), 40, 18)


class Message(Card):
    width = 680

    def __init__(self, app: App, title: str, message: str) -> None:
        super().__init__(app)
        self.title, self.message = title, message

    def items(self) -> list[Item]:
        return [Item("OK", self.leave)]


class Confirm(Card):
    def __init__(self, app: App, verb: str, message: str, proceed: Callable[[], object]) -> None:
        super().__init__(app)
        self.title, self.message = f"{verb}?", message
        self._verb, self._proceed = verb, proceed

    def items(self) -> list[Item]:
        return [Item("Cancel", self.leave), Item(self._verb, self._agree)]

    def _agree(self) -> None:
        self.leave()
        self._proceed()


class Prompt(Card):
    """Asks for a line of text. If `accept` refuses it, the card stays and says why."""

    typing = True
    width = 760
    field: TextField

    def __init__(
        self, app: App, title: str, message: str, entry: str, accept: Callable[[str], object]
    ) -> None:
        super().__init__(app)
        self.title, self.message, self.field = title, message, TextField(entry)
        self._accept = accept
        self._refused = False

    def items(self) -> list[Item]:
        return [Item("OK", self._submit, "Enter"), Item("Cancel", self.leave, "Esc")]

    def act(self, action: str) -> None:
        self.field.act(action)
        super().act(action)

    def _submit(self) -> None:
        if not (entry := self.field.text.strip()):
            return
        self.leave()  # first, as `accept` may go on to another scene
        try:
            self._accept(entry)
        except AdaptivePacError as error:
            self.message, self._refused = str(error), True
            self.app.push(self)

    def body_height(self) -> float:
        return super().body_height() + 64

    def draw_body(self, canvas: Canvas, box: Box) -> None:
        colour = theme.ALERT if self._refused else theme.MUTED
        canvas.paragraph(self.message, Box(box.x, box.y, box.width, box.height - 63), 18, colour, "centre")
        self.field.draw(canvas, Box(box.x, box.bottom - 50, box.width, 48))
