"""The file picker, for import and export."""

import os
import sys
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path

import platformdirs
import pygame

from adaptivepac.support.errors import BadInputError
from adaptivepac.ui.app import App
from adaptivepac.ui.draw import theme, widgets
from adaptivepac.ui.draw.canvas import Box, Canvas
from adaptivepac.ui.input.menu import Item, next_of
from adaptivepac.ui.scenes.base import SIDE, Page, Prompt

_MOST_ENTRIES = 5000
_TO_READ = "Choose a file, or drop one on this window."
_TO_WRITE = "Go to a folder, and choose Save here. No file is ever written over."


def _places() -> dict[str, Path]:
    """The usual folders that this computer has, and its drives on Windows."""
    places = {
        "Home": os.path.expanduser("~"),
        "Downloads": platformdirs.user_downloads_dir(),
        "Documents": platformdirs.user_documents_dir(),
        "Desktop": platformdirs.user_desktop_dir(),
    }
    if os.name == "nt":
        places |= {f"Drive {letter}": f"{letter}:\\" for letter in "CDEFGHIJKLMNOPQRSTUVWXYZ"}
    found = {name: Path(folder) for name, folder in places.items() if os.path.isdir(folder)}
    return found or {"Home": Path.cwd()}


class FilePicker(Page):
    """Lists a folder's folders, and its files that end in `suffix`, and passes the chosen path to `use`.

    With a `new_name` to suggest, it asks where to write a file. Without one, it asks which file to read.
    """

    typing = True

    def __init__(
        self, app: App, title: str, suffix: str, use: Callable[[Path], object], new_name: str = ""
    ) -> None:
        super().__init__(app)
        self.title, self._suffix, self._use, self._new_name = title, suffix, use, new_name
        self._places = _places()
        self._place = next(iter(self._places))
        self._enter(app.last_folder or self._places[self._place])

    def items(self) -> list[Item]:
        return self._items

    def intercept(self, event: pygame.Event) -> bool:
        if event.type == pygame.KEYDOWN and pygame.K_SPACE < event.key <= sys.maxunicode:
            self._jump_to(chr(event.key).casefold())
        elif event.type == pygame.DROPFILE and not self._new_name:
            self._open(event.file)
        return False

    def act(self, action: str) -> None:
        if action == "erase":
            self._go_up()
        else:
            super().act(action)

    def _path_of(self, entry: str) -> Path:
        """File managers put quotes around a path that they copy."""
        return Path(os.path.abspath(self.folder / os.path.expanduser(entry.strip("\"'"))))

    def _open(self, entry: str) -> None:
        if os.path.isdir(path := self._path_of(entry)):
            self._enter(path)
        else:
            self._read(path)

    def _read(self, path: Path) -> None:
        self._use(path)
        self.leave()

    def _write(self, entry: str) -> None:
        path = self._path_of(entry)
        if os.path.isdir(path):
            path /= self._new_name
        elif path.suffix.lower() != self._suffix:
            path = path.with_name(path.name + self._suffix)
        if os.path.lexists(path):
            raise BadInputError(f"{path} exists already. Choose another name.")
        self._use(path)
        self.app.notify(f"Saved as {path}")
        self.leave()

    def _ask(self, name: str) -> None:
        if self._new_name:
            self.app.push(Prompt(self.app, "Save as", "The file's name, or a whole path:", name, self._write))
        else:
            self.app.push(Prompt(self.app, "Import", "A file or a folder:", name, self._open))

    def _enter(self, folder: Path) -> None:
        self.folder = self.app.last_folder = folder
        self._problem, folders, files = "", [], []
        try:
            with os.scandir(folder) as entries:
                names = [entry.name for entry in islice(entries, _MOST_ENTRIES + 1)]
        except OSError as error:
            self._problem, names = f"This folder cannot be read: {error.strerror}.", []
        if len(names) > _MOST_ENTRIES:
            self._problem = "This folder is too full to list whole. Type the name of a file that is missing."
        for name in sorted((name for name in names if not name.startswith(".")), key=str.casefold):
            if os.path.isdir(folder / name):
                folders.append(Item(name, partial(self._enter, folder / name), "folder"))
            elif name.lower().endswith(self._suffix):
                pick = partial(self._ask, name) if self._new_name else partial(self._read, folder / name)
                files.append(Item(name, pick))
        place = self._place if self._places[self._place] == folder else "elsewhere"
        label = "Save here" if self._new_name else "Type or paste a path"
        self._tools = [
            Item(label, partial(self._ask, self._new_name), self._new_name),
            Item("Go to", None, place, self._go_to),
        ]
        if folder.parent != folder:
            self._tools.append(Item("Up one folder", self._go_up, "Backspace"))
        self._items = [*self._tools, *files, *folders]
        self.menu.index = 0

    def _go_to(self, step: int) -> None:
        row, at_place = self.menu.index, self._places[self._place] == self.folder
        self._place = next_of(list(self._places), self._place, step if at_place else 0)
        self._enter(self._places[self._place])
        self.menu.index = row

    def _go_up(self) -> None:
        self._enter(self.folder.parent)

    def _jump_to(self, letter: str) -> None:
        """Selects the next name that begins with the letter."""
        rows = range(len(self._tools), len(self._items))
        found = [row for row in rows if self._items[row].label.casefold().startswith(letter)]
        if found:
            self.menu.index = next((row for row in found if row > self.menu.index), found[0])

    def draw_side(self, canvas: Canvas) -> None:
        inside = widgets.panel(canvas, Box(SIDE.x, SIDE.y, SIDE.width, 400), "In the folder")
        canvas.text(
            self.folder.name or str(self.folder), (inside.x, inside.y + 18), 28, bold=True, room=inside.width
        )
        canvas.paragraph(str(self.folder), Box(inside.x, inside.y + 46, inside.width, 110), 16)
        canvas.paragraph(self._problem, Box(inside.x, inside.y + 170, inside.width, 70), 17, theme.ALERT)
        advice = f"{_TO_WRITE if self._new_name else _TO_READ} A letter key jumps to a name."
        canvas.paragraph(advice, Box(inside.x, inside.bottom - 70, inside.width, 72), 17)


def ask_where_to_save(app: App, title: str, name: str, write: Callable[[Path], object]) -> None:
    app.push(FilePicker(app, title, Path(name).suffix, write, name))
