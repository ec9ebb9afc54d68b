"""The pages on which new ghosts, a demo or a lesson are chosen."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from typing import TYPE_CHECKING

from adaptivepac.brains.registry import BUILT_IN, DEFAULT_BRAIN, brain_names, load_brain
from adaptivepac.play.request import Show
from adaptivepac.players.registry import PLAYERS, load_player
from adaptivepac.sim.maze import GHOSTS
from adaptivepac.storage.brain_choice import open_brain
from adaptivepac.support.errors import AdaptivePacError
from adaptivepac.ui.draw.canvas import Box, Canvas
from adaptivepac.ui.draw.maze_view import MazeView
from adaptivepac.ui.input.menu import Item, next_of
from adaptivepac.ui.scenes import launch
from adaptivepac.ui.scenes.base import SIDE, Page
from adaptivepac.ui.scenes.choices import challenge_item, chosen_maze, chosen_plan, maze_item
from adaptivepac.ui.scenes.demo import changed_speed, speed_label
from adaptivepac.ui.scenes.saves import SavePage
from adaptivepac.ui.scenes.teach import TeachScene, save_pupils

if TYPE_CHECKING:
    from adaptivepac.ui.app import App

_NOBODY = "nobody"
_PATIENT = "wait for them"
_WHEN_OUTRUN = {
    "play on": "A fast demo outruns the ghosts' thinking, and they learn less from each game.",
    _PATIENT: "A fast demo slows down, so that the ghosts get every chance to learn.",
}


@cache
def _about(name: str) -> str:
    """Loads the brain, so it is asked only about one that the player points at."""
    if name not in brain_names():
        return "Saved ghosts."
    try:
        brain = load_brain(name)
    except AdaptivePacError as error:
        return str(error)
    summary = (type(brain).__doc__ or "").strip().split("\n")[0]
    return summary if brain.learns else f"{summary} They do not learn."


class _WithMaze(Page):
    _maze_view: MazeView | None = None

    def __init__(self, app: "App", **chosen: str) -> None:
        super().__init__(app)
        self.chosen = chosen

    def dial(self, label: str, key: str, options: Sequence[str], hint: str) -> Item:
        def turn(step: int) -> None:
            self.chosen[key] = next_of(options, self.chosen[key], step)

        return Item(label, None, self.chosen[key], turn, hint)

    def player_item(self) -> Item:
        return self.dial("Scripted player", "player", list(PLAYERS), PLAYERS[self.chosen["player"]])

    def draw_side(self, canvas: Canvas) -> None:
        if self._maze_view is None or self._maze_view.maze is not chosen_maze(self.app):
            self._maze_view = MazeView(chosen_maze(self.app), Box(SIDE.x, 60, SIDE.width, 610))
        self._maze_view.draw_start(canvas)


class NewGhostsPage(_WithMaze):
    title = "New ghosts"

    def items(self) -> list[Item]:
        return [
            Item(
                name,
                partial(self._play, name),
                "standard" if name == DEFAULT_BRAIN else "" if name in BUILT_IN else "plug-in",
                hint=_about(name) if index == self.menu.index else "",
            )
            for index, name in enumerate(brain_names())
        ]

    def _play(self, name: str) -> None:
        launch.play(self.app, chosen_plan(self.app, name))


class DemoPage(_WithMaze):
    title = "Watch a demo"

    def __init__(self, app: "App") -> None:
        super().__init__(app, player="casual", brain=DEFAULT_BRAIN, rival=_NOBODY, outrun="play on")
        self._brains = [*brain_names(), *(entry.name for entry in app.library.entries() if not entry.problem)]
        self._speed = 1.0

    def items(self) -> list[Item]:
        beside = "A second team, shown side by side, against the same player and seed."
        return [
            Item("Start", self._start, hint="A scripted player plays while you watch the ghosts learn."),
            self.player_item(),
            self.dial("Ghosts", "brain", self._brains, _about(self.chosen["brain"])),
            self.dial("Beside them", "rival", [_NOBODY, *self._brains], beside),
            maze_item(self.app),
            challenge_item(self.app),
            Item(
                "Speed",
                None,
                speed_label(self._speed),
                self._change_speed,
                "It can also be changed as you watch.",
            ),
            self.dial(
                "While ghosts think", "outrun", list(_WHEN_OUTRUN), _WHEN_OUTRUN[self.chosen["outrun"]]
            ),
        ]

    def _change_speed(self, step: int) -> None:
        self._speed = changed_speed(self._speed, step)

    def _start(self) -> None:
        chosen = self.chosen
        rival = None if chosen["rival"] == _NOBODY else chosen["rival"]
        show = Show(rival, self._speed, patient=chosen["outrun"] == _PATIENT)
        launch.demo(self.app, chosen_plan(self.app, chosen["brain"], chosen["player"]), show)


class TeachPage(_WithMaze):
    title = "Be a ghost"

    def __init__(self, app: "App") -> None:
        super().__init__(app, player="novice", model="followers")

    def items(self) -> list[Item]:
        hint = "Steer one ghost against a scripted player. A new team then starts out by copying you."
        copy = "Or leave the teaching to this brain: Enter makes a team that copies it."
        model = self.dial("Copy a brain", "model", brain_names(), copy)
        return [
            Item("Start", self._start, hint=hint),
            self.player_item(),
            maze_item(self.app),
            replace(model, choose=self._copy_brain),
        ]

    def _start(self) -> None:
        app = self.app
        live = launch.open_session(app, chosen_plan(app, "followers", self.chosen["player"]))
        app.push(TeachScene(app, live, self._show_team))

    def _copy_brain(self) -> None:
        from adaptivepac.brains.imitation.recording import record_role_model

        request = chosen_plan(self.app, self.chosen["model"])
        model, memory = open_brain(request.brain, request.seed)
        player = load_player(self.chosen["player"], request.maze)
        logs = record_role_model(model, memory.state, request.seed, request.maze, player)
        self._show_team(
            save_pupils(self.app, f"Pupils of {request.brain}", request, logs, tuple(range(GHOSTS)))
        )

    def _show_team(self, name: str) -> None:
        self.app.notify(f'The new team is saved as "{name}".')
        self.app.push(SavePage(self.app, name))
