"""A line of text that is being typed or pasted."""

import pygame

from adaptivepac.ui.draw import text, theme
from adaptivepac.ui.draw.canvas import Box, Canvas

_LONGEST = 400
_MOST_SHOWN = 120


class TextField:
    def __init__(self, suggestion: str = "") -> None:
        """The suggestion starts out selected, so typing replaces it."""
        self.text = suggestion
        self._selected = bool(suggestion)
        self._in_shortcut = False
        self._composition = ""

    def intercept(self, event: pygame.Event) -> bool:
        """True for a key that belongs to the input method, such as the Enter that ends a composition."""
        if event.type == pygame.TEXTEDITING:
            self._composition = text.printable(event.text)
        elif event.type == pygame.TEXTINPUT and not self._in_shortcut:
            self._composition = ""
            self._type(event.text)
        elif event.type == pygame.KEYUP:
            self._in_shortcut = False
        elif event.type == pygame.KEYDOWN:
            # Some layouts send a shortcut's letter as text too. Ctrl with Alt is AltGr, which does type.
            command, alt = pygame.KMOD_CTRL | pygame.KMOD_GUI, pygame.KMOD_ALT | pygame.KMOD_MODE
            self._in_shortcut = bool(event.mod & command and not event.mod & alt)
            inserts = event.scancode == pygame.KSCAN_INSERT and event.mod & pygame.KMOD_SHIFT
            if inserts or (self._in_shortcut and _is_v(event)):
                self._type(_clipboard().strip())
        return event.type == pygame.KEYDOWN and bool(self._composition)

    def act(self, action: str) -> None:
        if action == "erase":
            self.text = "" if self._selected else self.text[:-1]
        if action in ("erase", "left", "right"):
            self._selected = False

    def _type(self, letters: str) -> None:
        if letters:
            self.text = (("" if self._selected else self.text) + text.printable(letters))[:_LONGEST]
            self._selected = False

    def draw(self, canvas: Canvas, box: Box) -> None:
        pygame.key.set_text_input_rect(canvas.pixels(box))  # An input method lists its candidates there.
        canvas.box(box, theme.NIGHT, 10)
        composition = self._composition[-_MOST_SHOWN:]
        shown = "" if self._selected and composition else text.printable(self.text)[-_MOST_SHOWN:]
        while text.width(shown + composition, 20) > box.width - 40:
            shown, composition = (shown[1:], composition) if shown else ("", composition[1:])
        if self._selected and shown:
            canvas.box(Box(box.x + 12, box.centery - 15, text.width(shown, 20) + 8, 30), theme.FAINT, 4)
        end = box.x + 16 + canvas.text(shown, (box.x + 16, box.centery), 20)
        if width := canvas.text(composition, (end, box.centery), 20, theme.GOLD):
            canvas.box(Box(end, box.centery + 14, width, 2), theme.GOLD)
        canvas.box(Box(end + width + 3, box.centery - 13, 2, 26), theme.ACCENT)


def _is_v(event: pygame.Event) -> bool:
    """On a layout with no Latin letters, V is the key where other layouts have it."""
    return bool(event.key == pygame.K_v or (event.scancode == pygame.KSCAN_V and not 0 < event.key < 128))


def _clipboard() -> str:
    try:
        return pygame.scrap.get_text()
    except UnicodeDecodeError as error:  # X11's older programs offer Latin-1
        return error.object.decode("latin-1")
    except pygame.error:
        return ""
