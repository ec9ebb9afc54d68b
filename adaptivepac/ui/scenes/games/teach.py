"""Be a ghost: a person's moves become the role model of a team that learns by imitation."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from adaptivepac.learning.memory import TeamMemory, checked_state
from adaptivepac.play.run.spec import RunSpec
from adaptivepac.sim.log import GameLog
from adaptivepac.sim.rules import Outcome
from adaptivepac.ui.app import App
from adaptivepac.ui.draw import theme, widgets
from adaptivepac.ui.draw.canvas import Box, Canvas
from adaptivepac.ui.draw.maze_view import MazeView
from adaptivepac.ui.hud import panels
from adaptivepac.ui.input.menu import Item
from adaptivepac.ui.input.pilots import GhostPilot
from adaptivepac.ui.scenes.games.game import SideCard
from adaptivepac.ui.scenes.games.steered import SteeredScene

if TYPE_CHECKING:
    from adaptivepac.play.live_session import LiveSession

_FULL_BAR = 100
_OWN = theme.GHOST_CAST[0]
_PANEL = Box(990, 20, 270, 330)


def save_pupils(app: App, name: str, request: RunSpec, logs: list[GameLog], ghosts: tuple[int, ...]) -> str:
    """Saves a team that starts by copying these ghosts in these games. Returns the name used."""
    from adaptivepac.brains.imitation.brain import Imitation

    brain = Imitation()
    state = brain.start_from(logs, np.random.default_rng(request.seed), ghosts)
    return app.library.save(
        app.library.free_name(name), TeamMemory(brain.name, checked_state(brain, state)), request.maze_of(1)
    )


class TeachScene(SteeredScene):
    """`taught` gets the name under which the new team was saved."""

    def __init__(self, app: App, live: "LiveSession", taught: Callable[[str], object]) -> None:
        super().__init__(app, live, GhostPilot(live.session, live))
        self._taught = taught
        self.logs: list[GameLog] = []
        self._own_catches = self._team_catches = self._earlier_choices = 0
        self._count_choices()  # now, so that loading the code for it does not stall the game
        self.game_view.between_steps = self._count_choices

    @property
    def catches(self) -> panels.Rows:
        return ("Caught by you", f"{self._own_catches:,}"), (
            "Caught by the others",
            f"{self._team_catches:,}",
        )

    def finish_items(self) -> list[Item]:
        made = [Item("Make your copycats", self._make_team)] if self.choices else []
        return [*made, Item("Leave without a team" if made else "Back to the menu", self.app.home)]

    def pause_items(self) -> list[Item]:
        return self.finish_items()

    def game_over(self) -> None:
        self.logs.append(self.live.session.log)
        self._earlier_choices = self.choices
        catcher = self.game_view.frame.catcher
        self._own_catches += catcher == 0
        self._team_catches += bool(catcher)
        self.app.push(TeachResult(self))

    def _count_choices(self) -> None:
        from adaptivepac.brains.imitation.recording import shown_rules

        self.session_view.catch_up()
        self.choices = self._earlier_choices + len(shown_rules([self.live.session.log], (0,)))

    def _make_team(self) -> None:
        logs = self.logs if self.game_view.over else [*self.logs, self.live.session.log]
        name = save_pupils(self.app, "Your pupils", self.live.spec, logs, ghosts=(0,))
        self.app.home()
        self._taught(name)

    def draw(self, canvas: Canvas) -> None:
        game_view = self.game_view
        game_view.maze_view.calm = self.app.settings.reduced_motion
        game_view.draw(canvas, self._mark_own_ghost)
        if not self.beside_a_card:
            rows = [*self.catches, ("Scripted player", self.live.player_name)]
            self.draw_score(
                canvas, "The fish's score", rows, "The fish's run" if not self.live.spec.is_classic else ""
            )
            panels.draw_ghosts(canvas, game_view.frame, ["you"], ["", *["follows the fish"] * 3], lit=[0])
            panels.draw_keys(canvas, self.view_hints()[2:])
        inside = panels.panel(canvas, _PANEL, "Be a ghost")
        canvas.paragraph(
            f"You are {_OWN.name}. Catch the fish. A ghost is slow and cannot turn back, so cut it off. "
            "Your choices at junctions are recorded, and a new team will start by copying them."
            + (" After a power pellet you flee by yourself." if not self.live.spec.is_classic else ""),
            Box(inside.x, inside.y, inside.width, 200),
            16,
        )
        widgets.facts(canvas, [("Choices recorded", f"{self.choices:,}")], inside.move(0, 206), 15.5)
        progress = Box(inside.x, inside.y + 238, inside.width, 6)
        widgets.bar(canvas, progress, self.choices / _FULL_BAR, _OWN.colour)
        canvas.text("The more, the closer they copy you", (inside.x, inside.y + 262), 14, theme.MUTED)
        if self.app.scenes[-1] is self:
            self.session_view.draw_card(canvas)
        self.draw_count(canvas, self.game_view.motion.places[1], _OWN.colour)

    def change_view(self, action: str) -> None: ...

    def _mark_own_ghost(self, maze_view: MazeView) -> None:
        maze_view.put_disc(self.game_view.motion.places[1], 2, _OWN.colour, 0.3)


class TeachResult(SideCard):
    def __init__(self, teach: TeachScene) -> None:
        super().__init__(teach.app)
        self._teach = teach
        self.title = "The fish got away"
        if teach.game_view.frame.outcome == Outcome.CAUGHT:
            catcher = theme.GHOST_CAST[teach.game_view.catcher]
            self.title = f"{'You' if catcher is _OWN else catcher.name} caught it"
            self.colour = catcher.colour

    def draw_body(self, canvas: Canvas, box: Box) -> None:
        teach = self._teach
        widgets.facts(canvas, [("Games", f"{len(teach.logs):,}"), *teach.catches], box)

    def items(self) -> list[Item]:
        return [Item("Record another", self._teach.next_game), *self._teach.finish_items()]

    def leave(self) -> None:
        self.menu.index = len(self.items()) - 1  # one key press must not throw the recording away
