"""A Classic game that gives nothing away about the ghosts, for studies."""

from typing import TYPE_CHECKING

from adaptivepac.ui.app import App
from adaptivepac.ui.draw import theme
from adaptivepac.ui.draw.canvas import Canvas
from adaptivepac.ui.hud import panels
from adaptivepac.ui.input.pilots import PersonPilot
from adaptivepac.ui.scenes.games.steered import SteeredScene

if TYPE_CHECKING:
    from adaptivepac.play.live_session import LiveSession


class BlindScene(SteeredScene):
    """It looks and sounds the same with any brain, and stores nothing. A subclass supplies `game_over`."""

    caption = "Score"

    def __init__(self, app: App, live: "LiveSession") -> None:
        super().__init__(app, live, PersonPilot(live.session, live))
        self.game_view.revealing = False

    def change_view(self, action: str) -> None: ...

    def draw(self, canvas: Canvas) -> None:
        self.session_view.draw(canvas, overlaid=False)
        panels.draw_score(
            canvas, self.live.session.maze, self.game_view.frame, self.live.run.status.score, self.caption, ()
        )
        panels.draw_keys(canvas, self.view_hints()[2:])
        self.draw_count(canvas, self.game_view.motion.places[0], theme.PLAYER)
