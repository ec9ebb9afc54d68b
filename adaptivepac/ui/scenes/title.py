"""The title screen: the menu, with a game running beside it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from adaptivepac.brains.registry import DEFAULT_BRAIN, load_brain
from adaptivepac.learning.memory import new_memory
from adaptivepac.play.request import fresh_seed
from adaptivepac.players.registry import load_player
from adaptivepac.sim.maze_file import shipped_mazes
from adaptivepac.storage.library import Entry
from adaptivepac.support.errors import unknown_name
from adaptivepac.ui.draw import theme, widgets
from adaptivepac.ui.draw.canvas import Box, Canvas
from adaptivepac.ui.draw.game_view import GameView
from adaptivepac.ui.draw.maze_view import MazeView
from adaptivepac.ui.input.menu import Item
from adaptivepac.ui.input.pilots import ScriptPilot
from adaptivepac.ui.scene import CALM, STILL, Scene
from adaptivepac.ui.scenes import launch
from adaptivepac.ui.scenes.base import MenuScene
from adaptivepac.ui.scenes.choices import challenge_item, chosen_maze, chosen_plan, maze_item
from adaptivepac.ui.scenes.help import Help
from adaptivepac.ui.scenes.loading import Loading, draw_progress, when_ready
from adaptivepac.ui.scenes.replay import ReplaysPage
from adaptivepac.ui.scenes.saves import SavesPage
from adaptivepac.ui.scenes.scores import ScoresPage
from adaptivepac.ui.scenes.settings import SettingsPage
from adaptivepac.ui.scenes.setup import DemoPage, NewGhostsPage, TeachPage

if TYPE_CHECKING:
    from adaptivepac.ui.app import App

_STAGE = Box(590, 24, 660, 672)


class Title(MenuScene):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.game_view: GameView | None = None
        self._maze_view = MazeView(chosen_maze(app), _STAGE)
        self._latest: Entry | None = app.library.latest()
        if app.settings.maze != self._maze_view.maze.name:
            app.notify(f"In your settings: {unknown_name('maze', app.settings.maze, shipped_mazes())}")
            app.settings.maze = self._maze_view.maze.name

    @property
    def pace(self) -> int:
        return CALM if self.app.focused or self.game_view is None else STILL

    def resume(self) -> None:
        self._latest = self.app.library.latest()
        self.app.remember()

    def leave(self) -> None:
        self.menu.index = len(self.items()) - 1

    def items(self) -> list[Item]:
        app, latest = self.app, self._latest
        first = Item("Play", self._play, "Enter", hint="Meet four ghosts that know nothing about you yet.")
        if latest:
            hint = f'Your latest ghosts: "{latest.name}", {widgets.counted(latest.games, "game")} old.'
            first = Item("Continue", self._play, "Enter", hint=hint)
        return [
            first,
            challenge_item(app),
            maze_item(app),
            self._page("New ghosts", NewGhostsPage, "Start afresh, with any kind of brain.", loads=True),
            self._page("Saved ghosts", SavesPage, "Load, rename, export or import a team.", loads=True),
            self._page(
                "Watch a demo", DemoPage, "See one or two teams take on a scripted player.", loads=True
            ),
            self._page("Be a ghost", TeachPage, "Show a new team how it is done.", loads=True),
            self._page("Replays", ReplaysPage, "Watch a recent game again, step by step."),
            self._page("Scores", ScoresPage, "Your best scores, streaks and ratings."),
            self._page("Settings", SettingsPage, "Speed, sound, full screen and keys."),
            self._page("How to play", Help, ""),
            Item("Quit", app.quit),
        ]

    def _page(self, label: str, page: "Callable[[App], Scene]", hint: str, loads: bool = False) -> Item:
        def show() -> None:
            self.app.push(page(self.app))

        return Item(label, (lambda: when_ready(self.app, show)) if loads else show, hint=hint)

    def _play(self) -> None:
        request = chosen_plan(self.app, self._latest.name if self._latest else DEFAULT_BRAIN)
        when_ready(self.app, lambda: launch.play(self.app, request))
        if isinstance(self.app.scenes[-1], Loading) and not self.app.settings.seen_help:
            self.app.push(Help(self.app))  # something to read meanwhile

    def advance(self, seconds: float) -> None:
        maze = chosen_maze(self.app)
        if maze is not self._maze_view.maze:
            self._maze_view, self.game_view = MazeView(maze, _STAGE), None
        if self.app.preloader.ready and (self.game_view is None or self.game_view.settled):
            from adaptivepac.brains.conditions import Conditions
            from adaptivepac.play.session import Session

            brain, player = load_brain(DEFAULT_BRAIN), load_player("skilled", maze)
            session = Session(Conditions(maze), brain, new_memory(brain), player=player, seed=fresh_seed())
            self.game_view = GameView(maze, _STAGE, ScriptPilot(session))
        if self.game_view and self.app.focused:
            self.game_view.advance(seconds)

    def draw(self, canvas: Canvas) -> None:
        if self.game_view:
            self.game_view.draw(canvas)
        else:
            self._maze_view.draw_start(canvas)
        if self.app.preloader.compiling and not self.game_view and self.app.scenes[-1] is self:
            plate = Box(0, 0, 500, 92)
            plate.center = _STAGE.center
            canvas.box(plate)
            draw_progress(canvas, self.app, plate.inflate(-48, -36))
        width = canvas.text("Adaptive", (82, 76), 68, bold=True)
        canvas.text("Pac", (82 + width, 76), 68, theme.ACCENT, bold=True)
        canvas.text("The ghosts learn how you play.", (86, 134), 21, theme.MUTED)
        self.menu.draw(canvas, Box(64, 172, 450, 12 * 39 + 1), 39, 20)
        canvas.paragraph(self.menu.selected.hint, Box(84, 654, 490, 48), 16.5)
