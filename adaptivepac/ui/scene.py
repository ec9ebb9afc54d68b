"""What the event loop asks of a screen."""

import pygame

from adaptivepac.ui.draw.canvas import Canvas
from adaptivepac.ui.draw.shapes import Point
from adaptivepac.ui.input.text_field import TextField

STILL, CALM, FLUID = 0, 30, -1
"""Paces: drawn only after input, at 30 frames a second, or as often as the display refreshes."""


class Scene:
    """Scenes form a stack. The top one gets the input and the time."""

    see_through = False
    is_menu = False
    typing = False
    """Whether letter keys are text here, not actions."""
    field: TextField | None = None
    """Text input, and with it any input method, is on only while a scene with a field is on top."""

    @property
    def pace(self) -> int:
        return STILL

    def advance(self, seconds: float) -> None: ...

    def act(self, action: str) -> None: ...

    def point(self, at: Point, clicked: bool) -> None: ...

    def intercept(self, event: pygame.Event) -> bool:
        """Sees each event first. True keeps it from becoming an action."""
        return False

    def interrupt(self) -> None:
        """The player's attention, or their gamepad, has gone."""

    def draw(self, canvas: Canvas) -> None: ...

    def resume(self) -> None:
        """This scene is on top again."""

    def close(self) -> None:
        """This scene has left the stack, for whatever reason."""
