"""The ten best runs of one category."""

from collections.abc import Callable, Sequence
from functools import partial

from adaptivepac.storage.formats.scores import TOP, Category, RunRecord
from adaptivepac.ui import teams
from adaptivepac.ui.app import App
from adaptivepac.ui.draw import theme, widgets
from adaptivepac.ui.draw.canvas import Align, Box, Canvas
from adaptivepac.ui.input.menu import Item
from adaptivepac.ui.scenes.base import Page
from adaptivepac.ui.scenes.menus.dossier import DossierPage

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


def category_facts(category: Category) -> list[tuple[str, str]]:
    return [
        ("Ghosts", teams.plain_name(category.ghosts) if category.ghosts else "not noted"),
        ("Game speed", f"{category.speed}%" if category.speed else "not noted"),
    ]


class TopTenPage(Page):
    """After a run, `highlight` is that run and `then` is the menu. With no `then`, the table is the menu."""

    title = "Top ten"

    def __init__(
        self,
        app: App,
        category: Category,
        highlight: RunRecord | None = None,
        then: Sequence[Item] = (),
        watch: Callable[[str], object] | None = None,
    ) -> None:
        super().__init__(app)
        self._category, self._highlight, self._then, self._watch = category, highlight, list(then), watch
        self._records = app.profile.records.top_ten(category)

    @property
    def _lit(self) -> RunRecord | None:
        return self._highlight if self._then or not self._records else self._records[self.menu.index]

    def items(self) -> list[Item]:
        rows = [
            Item(str(place), partial(self._watch, record.replay) if self._watch and record.replay else None)
            for place, record in enumerate(self._records, 1)
        ]
        return self._then or rows or [Item("Back", self.leave)]

    def act(self, action: str) -> None:
        if action == "dossier":
            self.app.push(DossierPage(self.app))
        else:
            super().act(action)

    def hints(self) -> list[tuple[str, str, str]]:
        if self._then:
            return super().hints()
        return [
            ("Esc", "Back", "back"),
            *[("Enter", "Watch the replay", "confirm")] * bool(self.menu.selected.choose),
        ]

    def draw_menu(self, canvas: Canvas) -> None:
        facts = category_facts(self._category)
        if run := self._lit:
            place = self._records.index(run) + 1 if run in self._records else None
            verdict = {None: "Not in your top ten", 1: "Your best run!"}.get(
                place, f"Number {place} of your top ten"
            )
            canvas.text(f"{run.score:,}", (84, 160), 64, theme.GOLD, bold=True, room=400)
            canvas.text(verdict, (84, 216), 21, theme.GOLD if place else theme.MUTED)
            facts = [
                ("Levels cleared", f"{run.levels:,}"),
                *[("Rank reached", str(run.rank))] * bool(run.rank),
                *facts,
            ]
        widgets.facts(canvas, facts, Box(84, 250 if run else 126, 380, 0), 19)
        if self._then:
            self.menu.draw(canvas, Box(64, 392, 420, 4 * 44 + 1))
            canvas.paragraph(self.menu.selected.hint, Box(84, 578, 390, 72), 17)

    def draw_side(self, canvas: Canvas) -> None:
        canvas.box(_TABLE)
        _draw_cells(
            canvas, [column[0].upper() for column in _COLUMNS], _TABLE.y + 28, 14, theme.MUTED, bold=True
        )
        rows = [
            Box(_TABLE.x + 12, _TABLE.y + 56 + _ROW * index, _TABLE.width - 24, _ROW) for index in range(TOP)
        ]
        if not self._then:
            self.menu.rows = dict(enumerate(rows[: len(self._records)]))
        for index, row in enumerate(rows):
            if index >= len(self._records):
                _draw_cells(canvas, [str(index + 1), "–"], row.centery, 19, theme.FAINT)
                continue
            run = self._records[index]
            lit = run == self._lit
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
