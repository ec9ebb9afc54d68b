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
from adaptivepac.ui.hud import panels
from adaptivepac.ui.input.menu import Item
from adaptivepac.ui.input.pilots import GhostPilot
from adaptivepac.ui.scenes.base import SideCard
from adaptivepac.ui.scenes.games.play import PlayScene

if TYPE_CHECKING:
    from adaptivepac.play.live_session import LiveSession

_FULL_BAR = 100  # choices
_OWN = theme.GHOST_CAST[0]
_PANEL = Box(panels.RIGHT_SIDE.topleft, (panels.RIGHT_SIDE.width, 380))


def save_pupils(app: App, name: str, spec: RunSpec, logs: list[GameLog], ghosts: tuple[int, ...]) -> str:
    """Saves a team that starts by copying these ghosts in these games. Returns the name used."""
    from adaptivepac.brains.imitation.brain import Imitation

    brain = Imitation()
    state = checked_state(brain, brain.start_from(logs, np.random.default_rng(spec.seed), ghosts))
    return app.library.save(app.library.free_name(name), TeamMemory(brain.name, state), spec.maze_of(1))


class TeachScene(PlayScene):
    """`taught` gets the name under which the new team was saved."""

    pilot_kind = GhostPilot

    def __init__(self, app: App, live: "LiveSession", taught: Callable[[str], object]) -> None:
        super().__init__(app, live)
        self.game_view.revealing = False
        self._taught = taught
        self.logs: list[GameLog] = []
        self._own_catches = self._team_catches = self._earlier_choices = 0
        self.after_step()  # now, so that loading the code for it does not stall the game

    def after_step(self) -> None:
        from adaptivepac.brains.imitation.recording import shown_rules

        super().after_step()
        self.choices = self._earlier_choices + len(shown_rules([self.live.session.log], (0,)))

    def game_over(self) -> None:
        self.logs.append(self.live.session.log)
        self._earlier_choices = self.choices
        catcher = self.game_view.frame.catcher
        self._own_catches += catcher == 0
        self._team_catches += bool(catcher)
        self.app.push(TeachResult(self))

    def pause_items(self) -> list[Item]:
        made = [Item("Make your copycats", self._make_team)] if self.choices else []
        return [*made, Item("Leave with no team" if made else "Back to the menu", self.app.home)]

    def _make_team(self) -> None:
        logs = self.logs if self.game_view.over else [*self.logs, self.live.session.log]
        name = save_pupils(self.app, "Your pupils", self.live.spec, logs, ghosts=(0,))
        self.app.home()
        self._taught(name)

    def heading(self) -> tuple[str, panels.Rows]:
        return "The fish", (
            ("Caught by you", f"{self._own_catches:,}"),
            ("Caught by the others", f"{self._team_catches:,}"),
            ("Player", self.live.player_name),
        )

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        self.game_view.maze_view.put_ring(self.game_view.motion.places[1], 1.9, _OWN.colour, 0.8)
        inside = panels.panel(canvas, _PANEL, "Be a ghost")
        words = (
            f"You are {_OWN.name}. Catch the fish. A ghost is slow and cannot turn back, so cut it off. "
            "Your choices at junctions are recorded, and a new team will start by copying them."
        )
        fleeing = "" if self.live.spec.is_classic else " After a power pellet you flee by yourself."
        canvas.paragraph(words + fleeing, Box(inside.x, inside.y, inside.width, 260), 16)
        widgets.facts(canvas, [("Choices recorded", f"{self.choices:,}")], inside.move(0, 280), 15)
        widgets.bar(
            canvas, Box(inside.x, inside.y + 312, inside.width, 6), self.choices / _FULL_BAR, _OWN.colour
        )


class TeachResult(SideCard):
    title = "The fish got away"

    def __init__(self, teach: TeachScene) -> None:
        super().__init__(teach.app)
        self._teach = teach
        if teach.game_view.frame.outcome == Outcome.CAUGHT:
            name, self.colour = theme.GHOST_CAST[teach.game_view.catcher]
            self.title = f"{'You' if name == _OWN.name else name} caught it"

    def draw_body(self, canvas: Canvas, box: Box) -> None:
        widgets.facts(canvas, [("Games", f"{len(self._teach.logs):,}"), *self._teach.heading()[1]], box, 15)

    def items(self) -> list[Item]:
        return [Item("Record another", self._teach.next_game), *self._teach.pause_items()]

    def leave(self) -> None:
        self.menu.index = len(self.items()) - 1  # one key press must not throw the recording away
