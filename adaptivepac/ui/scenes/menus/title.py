"""The title screen: a short menu, with a game running beside it."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial

from adaptivepac.brains.challenges import RANKS
from adaptivepac.play.run.spec import RunSpec
from adaptivepac.sim.maze_file import shipped_mazes
from adaptivepac.sim.rules import ARCADE
from adaptivepac.storage.brain_choice import open_brain
from adaptivepac.support.errors import unknown_name
from adaptivepac.ui import teams
from adaptivepac.ui.app import App
from adaptivepac.ui.draw import theme, widgets
from adaptivepac.ui.draw.canvas import Box, Canvas
from adaptivepac.ui.draw.game_view import GameView
from adaptivepac.ui.draw.maze_view import MazeView
from adaptivepac.ui.input.menu import Item, next_of
from adaptivepac.ui.input.pilots import ScriptPilot
from adaptivepac.ui.preload.preloader import FIRST_LINEUP
from adaptivepac.ui.scene import CALM, STILL, Scene
from adaptivepac.ui.scenes.base import MenuScene, Page
from adaptivepac.ui.scenes.games import launch
from adaptivepac.ui.scenes.loading import draw_progress, when_ready
from adaptivepac.ui.scenes.menus.choices import TeamDial, chosen_maze, next_team
from adaptivepac.ui.scenes.menus.dossier import DossierPage
from adaptivepac.ui.scenes.menus.help import Help
from adaptivepac.ui.scenes.menus.profiles import PlayersPage, ask_for_new_player
from adaptivepac.ui.scenes.menus.records import RecordsPage
from adaptivepac.ui.scenes.menus.replay_list import ReplaysPage
from adaptivepac.ui.scenes.menus.saves import GhostsPage
from adaptivepac.ui.scenes.menus.settings import SettingsPage
from adaptivepac.ui.scenes.menus.setup import ClassicPage, DemoPage, TeachPage
from adaptivepac.ui.scenes.menus.starting import spec_for

_STAGE = Box(590, 24, 660, 672)
_RANK = Box(64, 162, 470, 84)
_MENU = Box(64, 258, 470, 9 * 42 + 1)


def _opening(app: App, page: Callable[[App], Scene]) -> Callable[[], None]:
    return lambda: app.push(page(app))


class Title(MenuScene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.game_view: GameView | None = None
        self._maze_view = MazeView(chosen_maze(app), _STAGE)
        self._read_profile()

    @property
    def pace(self) -> int:
        return CALM if self.app.focused or self.game_view is None else STILL

    def resume(self) -> None:
        label = self.menu.selected.label
        self.app.unattended = False  # whoever comes to the menu can read a message
        self.app.remember()
        self._read_profile()
        self.menu.select(label)

    def _read_profile(self) -> None:
        """It runs once for each return to the title, and not for each frame."""
        app, profile = self.app, self.app.profile
        self._players, self._dial, self._run = app.profiles.all(), TeamDial(app), profile.suspended_run()
        self._name, self._rank = profile.name, profile.rank
        today = (top for top in profile.records.read().runs if top.daily == date.today())
        self._daily_best = max((record.score for top in today for record in top.records), default=0)
        self._shows_name = profile.is_named or len(self._players) > 1
        if app.settings.maze != chosen_maze(app).name:
            app.notify(f"In your settings: {unknown_name('maze', app.settings.maze, shipped_mazes())}")
            app.settings.maze = chosen_maze(app).name

    def leave(self) -> None:
        self.menu.index = len(self.items()) - 1

    def act(self, action: str) -> None:
        if action == "dossier":
            self._open_dossier()
        else:
            super().act(action)

    def items(self) -> list[Item]:
        app = self.app
        classic = "One life on one maze, with no way to fight back."
        dossier = "What the ghosts have found out about you."
        return [
            *self._play_items(),
            Item("Classic", _opening(app, ClassicPage), hint=classic),
            self._dial.item(_opening(app, GhostsPage)),
            Item("Dossier", self._open_dossier, f"key {app.controls.label('dossier')}", hint=dossier),
            self._player_item(),
            Item("More", _opening(app, MorePage), hint="Records, replays, demos, settings and help."),
            Item("Quit", app.dismiss),
        ]

    def _play_items(self) -> list[Item]:
        hint = "The same mazes and perks for everybody today, with records of their own."
        best = f"best {self._daily_best:,}" if self._daily_best else f"{date.today().day} {date.today():%b}"
        daily = Item("Daily run", lambda: self._play(date.today()), best, hint=hint)
        if self._run is None:
            hint = "An arcade run: three lives, maze after maze, against ghosts that learn your habits."
            return [Item("Play", self._play, "Enter", hint=hint), daily]
        hint = f"You left it at level {self._run.replay.level}, with {self._run.replay.score:,} points."
        return [
            Item("Resume your run", partial(launch.resume, self.app), "Enter", hint=hint),
            Item("New run", self._play, hint="Start again from the first level."),
            daily,
        ]

    def _play(self, daily: date | None = None) -> None:
        launch.play(self.app, replace(spec_for(self.app, self._dial.team.choice, ARCADE), daily=daily))

    def _player_item(self) -> Item:
        if len(self._players) == 1:
            hint = "Somebody else wants a turn? They get ghosts, a rank and records of their own."
            return Item("Add a player", partial(ask_for_new_player, self.app), hint=hint)
        hint = "Each has their own ghosts, rank and records. Enter to add or rename one."
        return Item("Player", _opening(self.app, PlayersPage), self._name, self._next_player, hint)

    def _next_player(self, step: int) -> None:
        self.app.switch_to(next_of(self._players, self.app.profile, step))
        self._read_profile()
        self.menu.select("Player")

    def _open_dossier(self) -> None:
        when_ready(self.app, _opening(self.app, DossierPage))

    def advance(self, seconds: float) -> None:
        maze, still = chosen_maze(self.app), self.app.settings.reduced_motion
        if maze is not self._maze_view.maze or (still and self.game_view):
            self._maze_view, self.game_view = MazeView(maze, _STAGE), None
        if self.app.preloader.ready and not still and (self.game_view is None or self.game_view.settled):
            from adaptivepac.play.run.run import Run, open_session

            spec = RunSpec(FIRST_LINEUP.brains[0], mazes=(maze,), player=FIRST_LINEUP.players[0])
            run = Run(spec, open_session(spec, *open_brain(spec.brain, spec.seed)))
            self.game_view = GameView(maze, _STAGE, ScriptPilot(run))
        if self.game_view and self.app.focused:
            self.game_view.advance(seconds)

    def draw(self, canvas: Canvas) -> None:
        if self.game_view:
            self.game_view.draw(canvas)
        else:
            self._maze_view.draw_start(canvas)
        preloader = self.app.preloader
        if preloader.compiling and not (self.game_view or preloader.ready) and self.app.scenes[-1] is self:
            plate = Box(0, 0, 500, 92)
            plate.center = _STAGE.center
            canvas.box(plate)
            draw_progress(canvas, self.app, plate.inflate(-48, -36))
        width = canvas.text("Adaptive", (82, 76), 68, bold=True)
        canvas.text("Pac", (82 + width, 76), 68, theme.ACCENT, bold=True)
        canvas.text("The ghosts learn how you play.", (86, 134), 21, theme.MUTED)
        self._draw_rank(canvas)
        self.menu.draw(canvas, _MENU, 42, 22)
        canvas.paragraph(self.menu.selected.hint, Box(84, 642, 490, 72), 17)

    def _draw_rank(self, canvas: Canvas) -> None:
        inside, rank = _RANK.inflate(-40, 0), self._rank
        canvas.box(_RANK)
        words, colour = (
            (f"Rank {widgets.rung(rank)} of {RANKS}", theme.GOLD) if rank else ("No rank yet", theme.MUTED)
        )
        room = inside.width - 16 - canvas.text(words, (inside.x, inside.y + 22), 21, colour, bold=True)
        name = self._name if self._shows_name else ""
        canvas.text(
            name, (inside.right, inside.y + 22), 20, theme.PLAYER, bold=True, align="right", room=room
        )
        widgets.ladder(canvas, Box(inside.x, inside.y + 42, inside.width, 8), rank)
        remark = "How hard they must try to catch you." if rank else "Play a run to earn one."
        why_not = teams.why_no_rank(self._dial.team.brain)
        canvas.text(why_not or remark, (inside.x, inside.y + 67), 15, theme.MUTED, room=inside.width)


class MorePage(Page):
    title = "More"

    def items(self) -> list[Item]:
        pages: list[tuple[str, Callable[[App], Scene], str]] = [
            ("Records", RecordsPage, "Your top ten runs, and your best scores and streaks in Classic."),
            ("Replays", ReplaysPage, "Watch a game again, with what the ghosts expected of you."),
            ("Watch a demo", DemoPage, "See one or two teams take on a scripted player."),
            ("Be a ghost", TeachPage, "Steer a ghost, and show a new team how it is done."),
            ("Players", PlayersPage, "Add a player, or put your name on your records."),
            ("Settings", SettingsPage, "Challenge, speed, sound, motion and keys."),
            ("How to play", partial(Help, arcade=True), "The rules and the keys, on one card."),
        ]
        return [Item(label, _opening(self.app, page), hint=hint) for label, page, hint in pages]

    def draw_side(self, canvas: Canvas) -> None:
        widgets.cast(canvas, (948, 270), 84, next_team(self.app).brain)
