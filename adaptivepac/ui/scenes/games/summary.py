"""The end of a Classic sitting: how the player and the ghosts changed, and the offer of a rematch."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from statistics import mean
from typing import TYPE_CHECKING

from adaptivepac.measures.interest import INTERESTING
from adaptivepac.play.run.spec import fresh_seed
from adaptivepac.sim.rules import Outcome
from adaptivepac.ui.app import App
from adaptivepac.ui.draw import theme, widgets
from adaptivepac.ui.draw.canvas import Box, Canvas
from adaptivepac.ui.hud import panels
from adaptivepac.ui.input.menu import Item
from adaptivepac.ui.scene import Scene
from adaptivepac.ui.scenes.base import MenuScene
from adaptivepac.ui.scenes.games.game import snapshot_item

if TYPE_CHECKING:
    from adaptivepac.play.live_session import LiveSession, Played

_YOU = Box(520, 120, 696, 262)
_GHOSTS = Box(520, 398, 696, 282)
_PLOTTED_GAMES = 40


def _average(games: "Sequence[Played]") -> str:
    return f"{round(mean(game.score for game in games)):,}"


class Summary(MenuScene):
    def __init__(self, app: App, live: "LiveSession", play: Callable[["LiveSession"], Scene]) -> None:
        super().__init__(app)
        self._live, self._play = live, play
        self.rematch: LiveSession | None = None
        self._rematch_games: list[Played] = []

    def items(self) -> list[Item]:
        items = [Item("Back to the menu", self.leave)]
        if self._live.learns:
            hint = "Play the ghosts as they were when you sat down, and feel what they have learned since."
            items += [Item("Rematch the first ghosts", self._start_rematch, hint=hint)]
            items += [snapshot_item(self.app, self._live)]
        return items

    def _start_rematch(self) -> None:
        from adaptivepac.play.live_session import LiveSession

        live = self._live
        request = replace(live.spec, seed=fresh_seed())
        self.rematch = LiveSession(request, live.session.brain, live.first_memory, frozen=True)
        self.app.push(self._play(self.rematch))

    def resume(self) -> None:
        if self.rematch:
            self._rematch_games += self.rematch.games
            self.rematch = None

    def draw(self, canvas: Canvas) -> None:
        games = list(self._live.games)
        canvas.text("This sitting", (84, 66), 40, bold=True)
        rows = [
            ("Games", f"{len(games):,}"),
            ("Mazes cleared", f"{sum(game.outcome == Outcome.CLEARED for game in games):,}"),
            ("Best score", f"{max(game.score for game in games):,}"),
            ("Average score", _average(games)),
        ]
        if self._rematch_games:
            rows.append(("Average in the rematch", _average(self._rematch_games)))
        if self._live.changes:
            rows.append(("Changes to the ghosts", f"{self._live.changes:,}"))
        widgets.facts(canvas, rows, Box(84, 126, 380, 0), 20)
        self.menu.draw(canvas, Box(64, 398, 420, 140))
        canvas.paragraph(self.menu.selected.hint, Box(84, 550, 380, 100), 17)
        first = max(len(games) - _PLOTTED_GAMES, 0)
        self._draw_player(canvas, games[first:])
        self._draw_ghosts(canvas, games[first:], first)

    def _draw_player(self, canvas: Canvas, games: "list[Played]") -> None:
        plot = _plot(canvas, _YOU, "You", ("0", "all"), None)
        _legends(canvas, _YOU, [("pellets eaten", theme.WALL_LINE), ("maze cleared", theme.PLAYER)])
        for index, game in enumerate(games):
            colour = theme.PLAYER if game.outcome == Outcome.CLEARED else theme.WALL_LINE
            _column(canvas, plot, index, len(games), game.share_eaten, colour)

    def _draw_ghosts(self, canvas: Canvas, games: "list[Played]", first: int) -> None:
        plot = _plot(canvas, _GHOSTS, "The ghosts", ("0", "1"), INTERESTING)
        most = max(game.changes for game in games)
        legends = [("interest (estimate)", theme.GOLD)]
        if any(game.forecast is not None for game in games):
            legends.append(("their forecast", theme.FORECAST))
        if most:
            legends.append((f"changes (up to {most})", theme.MUTED))
        _legends(canvas, _GHOSTS, legends)
        pitch = plot.width / len(games)
        for index, game in enumerate(games):
            if game.changes:
                _column(canvas, plot, index, len(games), 0.4 * game.changes / most, theme.MUTED)
            if index % (len(games) // 14 + 1) == 0:
                at = plot.x + (index + 0.5) * pitch, plot.bottom + 22
                canvas.text(str(first + index + 1), at, 14, theme.MUTED, align="centre")
        canvas.text("game", (_GHOSTS.x + 18, plot.bottom + 22), 14, theme.MUTED)
        lines = plot.inflate(-pitch, 0)
        widgets.plot_line(canvas, lines, [game.forecast for game in games], theme.FORECAST)
        widgets.plot_line(canvas, lines, [game.interest for game in games], theme.GOLD)


def _plot(canvas: Canvas, panel: Box, title: str, ends: tuple[str, str], mark: float | None) -> Box:
    inside = panels.panel(canvas, panel, title)
    plot = Box(inside.x + 44, inside.y + 12, inside.width - 52, 182)
    widgets.plot_frame(canvas, plot, mark)
    labels = [(ends[0], 0.0), (ends[1], 1.0), *([(str(mark), mark)] if mark else [])]
    for words, share in labels:
        canvas.text(words, (plot.x - 16, plot.bottom - share * plot.height), 14, theme.MUTED, align="right")
    return plot


def _legends(canvas: Canvas, panel: Box, legends: list[tuple[str, theme.Colour]]) -> None:
    x = panel.x + 150
    for words, colour in legends:
        x += 20 + widgets.legend(canvas, words, (x, panel.y + 24), colour)


def _column(canvas: Canvas, plot: Box, index: int, count: int, share: float, colour: theme.Colour) -> None:
    pitch, height = plot.width / count, max(share * plot.height, 2)
    width = min(pitch * 0.6, 44)
    canvas.box(
        Box(plot.x + (index + 0.5) * pitch - width / 2, plot.bottom - height, width, height), colour, 4
    )
