"""Best scores and streaks, and the export of ratings."""

from pathlib import Path
from typing import TYPE_CHECKING

from adaptivepac.storage.records import ratings_file, scores_file
from adaptivepac.ui.draw import theme, widgets
from adaptivepac.ui.draw.canvas import Box, Canvas
from adaptivepac.ui.input.menu import Item
from adaptivepac.ui.scenes.base import SIDE, Page
from adaptivepac.ui.scenes.files import ask_where_to_export

if TYPE_CHECKING:
    from adaptivepac.ui.app import App


class ScoresPage(Page):
    title = "Scores"

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        standings = scores_file(app.notify).read().standings
        self._standings = sorted(standings, key=lambda standing: -standing.best_score)
        self._ratings = ratings_file(app.notify).read()

    def items(self) -> list[Item]:
        rows = [Item(f"{row.maze}, {row.challenge}", value=f"{row.best_score:,}") for row in self._standings]
        export = Item(
            "Export your ratings",
            lambda: ask_where_to_export(self.app, "adaptivepac-ratings.csv", self._export),
            widgets.counted(len(self._ratings.ratings), "rating"),
            hint="A CSV file with each rating beside that game's measures. Ratings stay on this computer.",
        )
        return [*rows, export]

    def _export(self, path: Path) -> None:
        self._ratings.export(path)

    def draw_side(self, canvas: Canvas) -> None:
        if not self._standings:
            words = "No scores yet. Each maze keeps a best score and a streak for each challenge."
            canvas.paragraph(words, SIDE.inflate(-56, -20))
        elif self.menu.index < len(self._standings):
            row = self._standings[self.menu.index]
            inside = SIDE.inflate(-56, -56)
            canvas.box(Box(SIDE.x, SIDE.y, SIDE.width, 270))
            widgets.heading(canvas, "Best score", (inside.x, inside.y + 6))
            canvas.text(f"{row.best_score:,}", (inside.x, inside.y + 52), 52, theme.GOLD, bold=True, room=480)
            figures = (
                ("Games played", f"{row.games:,}"),
                ("Mazes cleared", f"{row.cleared:,}"),
                ("Cleared in a row, now", f"{row.streak:,}"),
                ("Cleared in a row, at best", f"{row.best_streak:,}"),
            )
            widgets.facts(canvas, figures, inside.move(0, 100), 18)
