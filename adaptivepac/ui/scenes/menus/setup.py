"""The pages on which a Classic game, a demo or a lesson is chosen."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from adaptivepac.brains.registry import brain_names
from adaptivepac.play.run.spec import RunSpec
from adaptivepac.players.registry import PLAYERS, load_player
from adaptivepac.sim.maze import GHOSTS
from adaptivepac.sim.rules import ARCADE, PUBLISHED, RULE_SETS
from adaptivepac.storage.brain_choice import open_brain
from adaptivepac.ui import teams
from adaptivepac.ui.app import App
from adaptivepac.ui.draw import widgets
from adaptivepac.ui.draw.canvas import Box, Canvas
from adaptivepac.ui.draw.maze_view import MazeView
from adaptivepac.ui.input.menu import Item, next_of
from adaptivepac.ui.scenes.base import SIDE, Page
from adaptivepac.ui.scenes.games import launch
from adaptivepac.ui.scenes.games.demo import Show, changed_speed, speed_label
from adaptivepac.ui.scenes.games.teach import save_pupils
from adaptivepac.ui.scenes.loading import when_ready
from adaptivepac.ui.scenes.menus.choices import TeamDial, challenge_item, chosen_maze, maze_items
from adaptivepac.ui.scenes.menus.saves import TeamPage
from adaptivepac.ui.scenes.menus.starting import DEMO_PLAYER, spec_for

_RULES_NAMES = {"arcade": "Arcade", "published": "Classic"}
_NOBODY = "nobody"
_PATIENT = "wait for them"
_WHEN_OUTRUN = {
    "play on": "A fast demo outruns the ghosts' thinking, and they learn less from each game.",
    _PATIENT: "A fast demo slows down, so that the ghosts get every chance to learn.",
}


def _brains() -> list[str]:
    """Those that come with the game in the order of the list of kinds, and then the plug-ins."""
    return [name for name in dict.fromkeys([*teams.KINDS, *brain_names()]) if name in brain_names()]


class _WithMaze(Page):
    _maze_view: MazeView | None = None

    def __init__(self, app: App, **chosen: str) -> None:
        super().__init__(app)
        self.chosen = chosen

    def dial(
        self, label: str, key: str, options: Sequence[str], hint: str, name: Callable[[str], str] = str
    ) -> Item:
        def turn(step: int) -> None:
            self.chosen[key] = next_of(options, self.chosen[key], step)

        return Item(label, None, name(self.chosen[key]), turn, hint)

    def player_item(self) -> Item:
        return self.dial("Scripted player", "player", list(PLAYERS), PLAYERS[self.chosen["player"]])

    def rules_item(self) -> Item:
        hint = "Arcade has lives, levels and power pellets. Classic is one life on one maze."
        return self.dial("Rules", "rules", list(RULE_SETS), hint, _RULES_NAMES.__getitem__)

    def spec(self, brain: str) -> RunSpec:
        return spec_for(self.app, brain, RULE_SETS[self.chosen["rules"]], self.chosen["player"])

    @property
    def _is_a_run(self) -> bool:
        return self.chosen.get("rules") == ARCADE.id

    def maze_items(self) -> list[Item]:
        """A run draws its own mazes."""
        return [] if self._is_a_run else maze_items(self.app)

    def draw_side(self, canvas: Canvas) -> None:
        if self._is_a_run:
            widgets.cast(canvas, (SIDE.centerx, 270), 84, self.chosen.get("brain", ""))
            return
        if self._maze_view is None or self._maze_view.maze is not chosen_maze(self.app):
            self._maze_view = MazeView(chosen_maze(self.app), Box(SIDE.x, 100, SIDE.width, 590))
        self._maze_view.draw_start(canvas)


class ClassicPage(_WithMaze):
    title = "Classic"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.resume()

    def resume(self) -> None:
        self._dial = TeamDial(self.app)

    def items(self) -> list[Item]:
        start = partial(launch.play, self.app, spec_for(self.app, self._dial.team.choice, PUBLISHED))
        hint = "One life and no power pellets. Eat every pellet, and don't get caught."
        return [
            Item("Start", start, "Enter", hint=hint),
            *self.maze_items(),
            challenge_item(self.app),
            self._dial.item(),
        ]


class DemoPage(_WithMaze):
    title = "Watch a demo"

    def __init__(self, app: App) -> None:
        super().__init__(
            app,
            player=DEMO_PLAYER,
            brain=teams.FIRST_TEAM,
            rival=_NOBODY,
            outrun="play on",
            rules=app.settings.rules,
        )
        self._saved = {entry.name: entry for entry in app.library.entries() if not entry.problem}
        self._teams = [*_brains(), *self._saved]
        self._speed = 1.0

    def items(self) -> list[Item]:
        beside = "A second team, shown side by side, against the same player and seed."
        saved = self._saved.get(self.chosen["brain"])
        about = teams.about(saved.brain if saved and not saved.shipped else self.chosen["brain"])
        return [
            Item("Start", self._start, hint="A scripted player plays while you watch the ghosts learn."),
            self.player_item(),
            self.dial("Ghosts", "brain", self._teams, about, self._name),
            self.dial("Beside them", "rival", [_NOBODY, *self._teams], beside, self._name),
            self.rules_item(),
            *self.maze_items(),
            challenge_item(self.app),
            Item(
                "Speed",
                None,
                speed_label(self._speed),
                self._change_speed,
                "You can also change it as you watch.",
            ),
            self.dial(
                "While ghosts think", "outrun", list(_WHEN_OUTRUN), _WHEN_OUTRUN[self.chosen["outrun"]]
            ),
        ]

    def _name(self, choice: str) -> str:
        saved = self._saved.get(choice)
        return f"your {choice}" if saved and not saved.shipped else teams.plain_name(choice)

    def _change_speed(self, step: int) -> None:
        self._speed = changed_speed(self._speed, step)

    def _start(self) -> None:
        chosen = self.chosen
        self.app.settings.rules = chosen["rules"]
        rival = None if chosen["rival"] == _NOBODY else chosen["rival"]
        show = Show(rival, self._speed, patient=chosen["outrun"] == _PATIENT)
        launch.demo(self.app, self.spec(chosen["brain"]), show)


class TeachPage(_WithMaze):
    title = "Be a ghost"

    def __init__(self, app: App) -> None:
        super().__init__(app, player="novice", model="followers", rules=PUBLISHED.id)

    def items(self) -> list[Item]:
        hint = "Steer one ghost against a scripted player. A new team then starts out by copying you."
        copy = "Or leave the teaching to these ghosts: Enter makes a team that copies them."
        model = self.dial("Copy other ghosts", "model", _brains(), copy, teams.plain_name)
        return [
            Item("Start", self._teach, hint=hint),
            self.player_item(),
            self.rules_item(),
            *self.maze_items(),
            replace(model, choose=self._ask_to_copy),
        ]

    def _teach(self) -> None:
        launch.teach(self.app, self.spec("followers"), self._show_team)

    def _ask_to_copy(self) -> None:
        spec = self.spec(self.chosen["model"])
        when_ready(self.app, partial(self._copy, spec), [spec.brain, "imitation"], [spec.player])

    def _copy(self, spec: RunSpec) -> None:
        from adaptivepac.brains.imitation.recording import record_role_model

        model, memory = open_brain(spec.brain, spec.seed)
        player = load_player(self.chosen["player"], spec.maze_of(1))
        logs = record_role_model(model, memory.state, spec.seed, spec.maze_of(1), player)
        name = f"Pupils of the {teams.plain_name(spec.brain)}"
        self._show_team(save_pupils(self.app, name, spec, logs, tuple(range(GHOSTS))))

    def _show_team(self, name: str) -> None:
        self.app.notify(f'The new team is saved as "{name}".')
        self.app.push(TeamPage(self.app, name))
