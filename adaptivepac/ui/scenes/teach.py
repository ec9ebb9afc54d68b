"""Be a ghost: a person's moves become the role model of a team that learns by imitation."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from adaptivepac.learning.memory import TeamMemory, checked_state
from adaptivepac.play.request import Request, short_name
from adaptivepac.sim.log import GameLog
from adaptivepac.sim.rules import Outcome
from adaptivepac.ui.draw import theme, widgets
from adaptivepac.ui.draw.canvas import Box, Canvas
from adaptivepac.ui.draw.maze_view import MazeView
from adaptivepac.ui.hud import panels
from adaptivepac.ui.input.menu import Item
from adaptivepac.ui.input.pilots import GhostPilot
from adaptivepac.ui.scenes.base import Card
from adaptivepac.ui.scenes.steered import SteeredScene

if TYPE_CHECKING:
    from adaptivepac.play.live_session import LiveSession
    from adaptivepac.ui.app import App

_FULL_BAR = 100
_OWN = theme.GHOST_CAST[0]
_PANEL = Box(990, 20, 270, 330)


def save_pupils(app: "App", name: str, request: Request, logs: list[GameLog], ghosts: tuple[int, ...]) -> str:
    """Saves a team that starts by copying these ghosts in these games. Returns the name used."""
    from adaptivepac.brains.imitation.brain import Imitation

    brain = Imitation()
    state = brain.start_from(logs, np.random.default_rng(request.seed), ghosts)
    return app.library.save(
        app.library.free_name(name), TeamMemory(brain.name, checked_state(brain, state)), request.maze
    )


class TeachScene(SteeredScene):
    """`taught` gets the name under which the new team was saved."""

    def __init__(self, app: "App", live: "LiveSession", taught: Callable[[str], object]) -> None:
        super().__init__(app, live, GhostPilot(live.session))
        self._taught = taught
        self.logs: list[GameLog] = []
        self.catches = self._earlier_choices = 0
        self._count_choices()  # now, so that loading the code for it does not stall the game
        self.game_view.between_steps = self._count_choices

    def finish_items(self) -> list[Item]:
        made = [Item("Make ghosts that copy you", self._make_team)] if self.choices else []
        return [*made, Item("Leave without a team" if made else "Back to the menu", self.app.home)]

    def pause_items(self) -> list[Item]:
        return self.finish_items()

    def game_over(self) -> None:
        self.logs.append(self.live.session.log)
        self._earlier_choices = self.choices
        self.catches += self.game_view.frame.outcome == Outcome.CAUGHT
        self.app.push(TeachResult(self))

    def _count_choices(self) -> None:
        from adaptivepac.brains.imitation.recording import shown_rules

        self.choices = self._earlier_choices + len(shown_rules([self.live.session.log], (0,)))

    def _make_team(self) -> None:
        logs = self.logs if self.game_view.over else [*self.logs, self.live.session.log]
        name = save_pupils(self.app, "Your pupils", self.live.request, logs, ghosts=(0,))
        self.app.home()
        self._taught(name)

    def draw(self, canvas: Canvas) -> None:
        request = self.live.request
        self.game_view.draw(canvas, self._mark_own_ghost)
        rows = (
            ("Scripted player", short_name(request.player or "")),
            ("Games", f"{len(self.logs):,}"),
            ("Catches", f"{self.catches:,}"),
        )
        panels.draw_score(canvas, request.maze, self.game_view.frame, "The fish's score", rows)
        panels.draw_ghosts(canvas, ["you", *["follows the fish"] * 3], lit=[0])
        inside = panels.panel(canvas, _PANEL, "Be a ghost")
        canvas.paragraph(
            f"You are {_OWN.name}. Catch the fish. A ghost is slow and cannot turn back, so cut it off. "
            "Your choices at junctions are recorded, and a new team will start by copying them.",
            Box(inside.x, inside.y, inside.width, 200),
            16,
        )
        widgets.facts(canvas, [("Choices recorded", f"{self.choices:,}")], inside.move(0, 206), 15.5)
        progress = Box(inside.x, inside.y + 238, inside.width, 6)
        widgets.bar(canvas, progress, self.choices / _FULL_BAR, _OWN.colour)
        canvas.text("The more, the closer they copy you", (inside.x, inside.y + 262), 14, theme.MUTED)
        panels.draw_keys(canvas, self.view_hints()[2:])
        self.draw_count(canvas, self.game_view.motion.places[1], _OWN.colour)

    def change_view(self, action: str) -> None: ...

    def _mark_own_ghost(self, maze_view: MazeView) -> None:
        maze_view.put_disc(self.game_view.motion.places[1], 2, _OWN.colour, 0.3)


class TeachResult(Card):
    shade = 0.15

    def __init__(self, teach: TeachScene) -> None:
        super().__init__(teach.app)
        self._teach = teach
        self.title = "The fish got away"
        if teach.game_view.frame.outcome == Outcome.CAUGHT:
            catcher = theme.GHOST_CAST[teach.game_view.catcher]
            self.title = f"{'You' if catcher is _OWN else catcher.name} caught it"
            self.colour = catcher.colour
        self.message = f"{widgets.counted(teach.choices, 'choice')} recorded so far."

    def items(self) -> list[Item]:
        return [Item("Record another game", self._teach.next_game), *self._teach.finish_items()]

    def leave(self) -> None:
        self.menu.index = len(self.items()) - 1  # one key press must not throw the recording away
