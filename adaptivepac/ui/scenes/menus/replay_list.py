"""The list of a player's replays."""

from contextlib import suppress
from functools import partial

from adaptivepac.sim.rules import PUBLISHED
from adaptivepac.storage.replay_shelf import LATEST, ReplayEntry
from adaptivepac.support.errors import BadInputError
from adaptivepac.ui import teams
from adaptivepac.ui.app import App
from adaptivepac.ui.draw import theme, widgets
from adaptivepac.ui.draw.canvas import Box, Canvas
from adaptivepac.ui.draw.maze_view import MazeView
from adaptivepac.ui.input.menu import Item
from adaptivepac.ui.scenes.base import SIDE, Page
from adaptivepac.ui.scenes.games import launch

_ENDINGS = {"caught": "caught", "cleared": "cleared", "timed_out": "out of time", "playing": "left"}
_PASSING = (
    f"Your last {LATEST['play']} games stay here, and {LATEST['demo']} demos. Keep one to hold on to it."
)


def _label(entry: ReplayEntry) -> str:
    is_run = entry.rules != PUBLISHED.id
    kind = "Demo" if entry.player else "Run" if is_run else "Classic"
    return f"{kind}: {f'level {entry.level}, ' if is_run else ''}{entry.maze}"


def _why_it_stays(entry: ReplayEntry) -> str:
    if entry.kept:
        return "You have kept this one."
    return "It shows a record, and stays as long as the record does." if entry.record else _PASSING


class ReplaysPage(Page):
    title = "Replays"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._maze_view: MazeView | None = None
        self._read()

    def _read(self) -> None:
        self.entries = sorted(self.app.profile.replays.entries(), key=lambda one: one.player is not None)
        self._rows = [
            Item(
                _label(entry),
                partial(self._watch, entry),
                f"{entry.score:,}, {_ENDINGS[entry.outcome]}",
                hint=_why_it_stays(entry),
                marked=entry.kept or entry.record,
            )
            for entry in self.entries
        ]

    def _watch(self, entry: ReplayEntry) -> None:
        launch.watch(self.app, entry.path, entry.replay)

    def items(self) -> list[Item]:
        return self._rows or [Item("No games yet", self.leave, hint=_PASSING)]

    def hints(self) -> list[tuple[str, str, str]]:
        if not self.entries:
            return super().hints()
        keep = "Stop keeping" if self.entries[self.menu.index].kept else "Keep"
        return [
            ("Esc", "Back", "back"),
            ("Enter", "Watch", "confirm"),
            (self.app.controls.label("details"), keep, "details"),
        ]

    def act(self, action: str) -> None:
        if action == "details" and self.entries:
            entry = self.entries[self.menu.index]
            self.app.profile.replays.keep(entry.name, not entry.kept)
            self.app.speaker.play("choose")
            self._read()
        else:
            super().act(action)

    def draw_side(self, canvas: Canvas) -> None:
        if not self.entries:
            return
        entry = self.entries[self.menu.index]
        # A replay that cannot be read says why when it is chosen.
        with suppress(BadInputError):
            maze = entry.replay.logs[-1].maze
            if self._maze_view is None or self._maze_view.maze is not maze:
                self._maze_view = MazeView(maze, Box(SIDE.x, 110, SIDE.width, 370))
            self._maze_view.draw_start(canvas)
        rows = [
            ("Played", widgets.moment(entry.played)),
            ("Player", f"{entry.player} (scripted)" if entry.player else "you"),
            ("Ghosts", teams.plain_name(entry.brain)),
            ("Challenge", entry.challenge),
        ]
        widgets.facts(canvas, rows, Box(SIDE.x + 90, 496, SIDE.width - 180, 0), 18)
        canvas.paragraph(str(entry.path), Box(SIDE.x, 630, SIDE.width, 60), 13, theme.FAINT, "centre")
