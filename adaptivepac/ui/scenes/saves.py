"""The browser of saved ghosts."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import pygame

from adaptivepac.play.request import Show, short_name
from adaptivepac.storage import save_names
from adaptivepac.storage.library import Entry
from adaptivepac.support.errors import BadInputError
from adaptivepac.ui.draw import theme, widgets
from adaptivepac.ui.draw.canvas import Box, Canvas
from adaptivepac.ui.input.menu import Item
from adaptivepac.ui.scenes import launch
from adaptivepac.ui.scenes.base import SIDE, Confirm, Page, Prompt
from adaptivepac.ui.scenes.choices import chosen_plan
from adaptivepac.ui.scenes.files import ask_where_to_export, typed_path

if TYPE_CHECKING:
    from adaptivepac.ui.app import App

_MEASURES = {"interest": "Interest", "catch_rate": "Catch rate", "performance": "Performance"}


def _draw_entry(canvas: Canvas, entry: Entry) -> None:
    inside = SIDE.inflate(-56, -56)
    canvas.box(Box(SIDE.x, SIDE.y, SIDE.width, 330))
    canvas.text(entry.name, (inside.x, inside.y + 10), 26, bold=True, room=inside.width)
    if entry.problem:
        canvas.paragraph(
            f"Cannot be opened: {entry.problem}",
            Box(inside.x, inside.y + 44, inside.width, 230),
            17,
            theme.ALERT,
        )
        return
    rows = [
        ("Brain", short_name(entry.brain)),
        ("Maze", entry.maze or "–"),
        ("Games played", f"{entry.games:,}"),
        ("Saved", "comes with the game" if entry.shipped else f"{entry.saved:%d %b %Y, %H:%M}"),
        *((label, f"{entry.measures[key]:.2f}") for key, label in _MEASURES.items() if key in entry.measures),
    ]
    widgets.facts(canvas, rows, inside.move(0, 44), 19)


class SavesPage(Page):
    title = "Saved ghosts"

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.resume()

    def resume(self) -> None:
        self._entries = self.app.library.entries()

    def items(self) -> list[Item]:
        app = self.app
        items = [
            Item(
                entry.name,
                partial(self._open, entry.name),
                _remark(entry),
                hint="Enter to play, rename and more.",
            )
            for entry in self._entries
        ]
        ask = partial(
            Prompt, app, "Import", "The brain file to read. You can also drop it here.", "", self._import
        )
        return [
            *items,
            Item("Import a file", lambda: app.push(ask()), hint="Or drop a brain file on the window."),
        ]

    def intercept(self, event: pygame.Event) -> bool:
        if event.type == pygame.DROPFILE:
            self._import(event.file)
            self.resume()
        return False

    def _open(self, name: str) -> None:
        self.app.push(SavePage(self.app, name))

    def _import(self, entry: str) -> None:
        self.app.notify(f'Imported as "{self.app.library.import_file(typed_path(entry))}".')
        self.menu.index = 0

    def draw_side(self, canvas: Canvas) -> None:
        if self.menu.index < len(self._entries):
            _draw_entry(canvas, self._entries[self.menu.index])


def _remark(entry: Entry) -> str:
    if entry.problem:
        return "broken"
    return "built in" if entry.shipped else widgets.counted(entry.games, "game")


class SavePage(Page):
    title = "Saved ghosts"

    def __init__(self, app: "App", name: str) -> None:
        super().__init__(app)
        self._look_up(name)

    def _look_up(self, name: str) -> None:
        entry = next((entry for entry in self.app.library.entries() if entry.name == name), None)
        if entry is None:
            raise BadInputError(f'"{name}" is no longer among the saved ghosts.')
        self._entry = entry

    def items(self) -> list[Item]:
        app, name = self.app, self._entry.name
        actions: dict[str, Callable[[], object]] = {}
        if not self._entry.problem:
            export = partial(app.library.export, name)
            actions |= {
                "Play against them": lambda: launch.play(app, chosen_plan(app, name)),
                "Watch them in a demo": lambda: launch.demo(app, chosen_plan(app, name, "casual"), Show()),
                "Export": lambda: ask_where_to_export(app, save_names.file_name(name), export),
            }
        if not self._entry.shipped:
            warning = f'"{name}" and all that they have learned will be gone for good.'
            actions |= {
                "Rename": lambda: app.push(Prompt(app, "Rename", "Their new name:", name, self._rename)),
                "Delete": lambda: app.push(Confirm(app, "Delete", warning, self._delete)),
            }
        return [Item(label, action) for label, action in (actions | {"Back": self.leave}).items()]

    def _rename(self, new_name: str) -> None:
        self._look_up(self.app.library.rename(self._entry.name, new_name))

    def _delete(self) -> None:
        self.app.library.delete(self._entry.name)
        self.leave()

    def draw_side(self, canvas: Canvas) -> None:
        _draw_entry(canvas, self._entry)
