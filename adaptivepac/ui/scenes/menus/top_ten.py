"""The ten best runs of one category."""

from functools import partial

from adaptivepac.sim.rules import ARCADE
from adaptivepac.storage.formats.scores import TOP, Category, RunRecord
from adaptivepac.ui import teams
from adaptivepac.ui.app import App
from adaptivepac.ui.draw import theme, widgets
from adaptivepac.ui.draw.canvas import Align, Box, Canvas
from adaptivepac.ui.input.menu import Item
from adaptivepac.ui.scenes.base import Page

_TABLE = Box(520, 120, 696, 530)
_ROW = 46
# Each column's title, its anchor from the table's left, and its room.
_COLUMNS: tuple[tuple[str, float, Align, float], ...] = (
    ("", 54, "right", 40),
    ("Score", 200, "right", 136),
    ("Levels", 286, "right", 70),
    ("Rank", 360, "right", 60),
    ("Challenge", 394, "left", 110),
    ("Played", 668, "right", 160),
)


def category_name(category: Category) -> str:
    ghosts = teams.plain_name(category.ghosts or "release 0.1")
    return ghosts if category.speed in (None, 100) else f"{ghosts} at {category.speed}%"


def kind_of_run(category: Category) -> str:
    if category.daily:
        return f"Daily run, {category.daily.day} {category.daily:%b %Y}"
    is_older = category.rules.id == ARCADE.id and category.rules.version != ARCADE.version
    return "Top ten, own rules" if category.rules.variant else "Top ten, old rules" if is_older else "Top ten"


def category_facts(category: Category) -> list[tuple[str, str]]:
    return [
        ("Ghosts", teams.plain_name(category.ghosts) if category.ghosts else "not noted"),
        ("Game speed", f"{category.speed}%" if category.speed else "not noted"),
        *([("Rules", category.rules.variant)] if category.rules.variant else []),
    ]


def watch_record(app: App, name: str) -> None:
    from adaptivepac.ui.scenes.games import launch

    if entry := next((entry for entry in app.profile.replays.entries() if entry.name == name), None):
        launch.watch(app, entry.path, entry.replay)
    else:
        app.notify("That replay is no longer there.")


class TopTenPage(Page):
    """The table is the menu. It opens on the `latest` run, if that has a place."""

    def __init__(self, app: App, category: Category, latest: RunRecord | None = None) -> None:
        super().__init__(app)
        self.title, self._category = kind_of_run(category), category
        self._records = app.profile.records.top_ten(category)
        self.menu.index = self._records.index(latest) if latest in self._records else 0

    def items(self) -> list[Item]:
        return [
            Item(str(place), partial(watch_record, self.app, record.replay) if record.replay else None)
            for place, record in enumerate(self._records, 1)
        ] or [Item("No runs")]

    def hints(self) -> list[tuple[str, str, str]]:
        return [
            ("Esc", "Back", "back"),
            *[("Enter", "Watch the replay", "confirm")] * bool(self.menu.selected.choose),
        ]

    def draw_menu(self, canvas: Canvas) -> None:
        facts = category_facts(self._category)
        for run in self._records[self.menu.index :][:1]:
            canvas.text(f"{run.score:,}", (84, 160), 64, theme.GOLD, bold=True, room=400)
            facts = [("Levels cleared", f"{run.levels:,}"), ("Rank reached", str(run.rank or "–")), *facts]
        widgets.facts(canvas, facts, Box(84, 220, 380, 0), 19)

    def draw_side(self, canvas: Canvas) -> None:
        canvas.box(_TABLE)
        _draw_cells(
            canvas, [column[0].upper() for column in _COLUMNS], _TABLE.y + 28, 14, theme.MUTED, bold=True
        )
        rows = [
            Box(_TABLE.x + 12, _TABLE.y + 56 + _ROW * index, _TABLE.width - 24, _ROW) for index in range(TOP)
        ]
        self.menu.rows = dict(enumerate(rows[: len(self._records)]))
        for index, row in enumerate(rows):
            if index >= len(self._records):
                _draw_cells(canvas, [str(index + 1), "–"], row.centery, 19, theme.FAINT)
                continue
            run = self._records[index]
            lit = index == self.menu.index
            if lit:
                canvas.box(row.inflate(0, -4), theme.RAISED, 12)
            figures = [f"{run.score:,}", str(run.levels), str(run.rank or "–")]
            cells = [str(index + 1), *figures, run.challenge, widgets.moment(run.played)]
            _draw_cells(canvas, cells, row.centery, 19, theme.GOLD if lit else theme.INK, bold=lit)


def _draw_cells(
    canvas: Canvas, cells: list[str], y: float, size: float, colour: theme.Colour, bold: bool = False
) -> None:
    for words, (_, x, align, room) in zip(cells, _COLUMNS, strict=False):
        canvas.text(words, (_TABLE.x + x, y), size, colour, bold=bold, align=align, room=room)
