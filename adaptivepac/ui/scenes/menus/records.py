"""A player's records: the top tens of runs, Classic's best scores and streaks, and the export of ratings."""

from datetime import date
from functools import partial

from adaptivepac.storage.formats.scores import Standing, TopTen
from adaptivepac.ui.app import App
from adaptivepac.ui.draw import theme, widgets
from adaptivepac.ui.draw.canvas import Box, Canvas
from adaptivepac.ui.input.menu import Item
from adaptivepac.ui.scenes.base import SIDE, Page
from adaptivepac.ui.scenes.menus.files import ask_where_to_save
from adaptivepac.ui.scenes.menus.top_ten import (
    TopTenPage,
    category_facts,
    category_name,
    kind_of_run,
    watch_record,
)

_APART = "Records are kept apart by rules, kind of ghosts and game speed."


class RecordsPage(Page):
    title = "Records"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        scores = app.profile.records.read()
        self._runs = sorted(
            (top for top in scores.runs if top.records),
            key=lambda top: (top.daily or date.max, top.rules.version, top.records[0].score),
            reverse=True,
        )
        self._standings = sorted(
            (one for one in scores.standings if one.games), key=lambda one: -one.best_score
        )
        self._ratings = app.profile.records.ratings()

    def items(self) -> list[Item]:
        items = [
            Item(
                f"{kind_of_run(top)}: {category_name(top)}",
                partial(self._open, top),
                f"{top.records[0].score:,}",
                hint=_APART,
            )
            for top in self._runs
        ]
        items += [
            Item(
                f"Classic: {standing.maze}, {standing.challenge}",
                partial(watch_record, self.app, standing.replay) if standing.replay else None,
                f"{category_name(standing)}   {standing.best_score:,}",
                hint="Enter shows the replay of this record." if standing.replay else _APART,
            )
            for standing in self._standings
        ]
        if self._ratings.ratings:
            hint = "A CSV file with each rating beside that game's measures."
            items.append(
                Item(
                    "Export your ratings",
                    self._export,
                    widgets.counted(len(self._ratings.ratings), "rating"),
                    hint=hint,
                )
            )
        return items or [Item("No records yet", self.leave, hint=_APART)]

    def _open(self, top: TopTen) -> None:
        self.app.push(TopTenPage(self.app, top.category))

    def _export(self) -> None:
        ask_where_to_save(self.app, "Export ratings", "adaptivepac-ratings.csv", self._ratings.export)

    def draw_side(self, canvas: Canvas) -> None:
        rows: list[TopTen | Standing] = [*self._runs, *self._standings]
        if self.menu.index >= len(rows):
            return
        row = rows[self.menu.index]
        if isinstance(row, TopTen):
            best = row.records[0]
            title, score = "Best run", best.score
            figures = [("Levels cleared", f"{best.levels:,}"), ("Played", widgets.moment(best.played))]
        else:
            title, score = "Best score", row.best_score
            figures = [
                ("Games played", f"{row.games:,}"),
                ("Mazes cleared", f"{row.cleared:,}"),
                ("Cleared in a row, now", f"{0 if row.under_way else row.streak:,}"),
                ("Cleared in a row, at best", f"{row.best_streak:,}"),
            ]
        figures = [*category_facts(row), *figures]
        inside = widgets.panel(canvas, Box(SIDE.x, SIDE.y, SIDE.width, 150 + 30 * len(figures)), title)
        canvas.text(f"{score:,}", (inside.x, inside.y + 28), 52, theme.GOLD, bold=True, room=inside.width)
        widgets.facts(canvas, figures, inside.move(0, 76), 18)
