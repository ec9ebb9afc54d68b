"""After a capture: the last seconds again, slowly, and whether it was a trap."""

from collections.abc import Sequence

from adaptivepac.play.run_events import Event
from adaptivepac.sim.log import Frame
from adaptivepac.sim.rules import Outcome
from adaptivepac.ui.draw import theme
from adaptivepac.ui.draw.canvas import Canvas
from adaptivepac.ui.draw.game_view import GameView

_SPEED = 0.75
_FIRST_LOOK_SECONDS = 0.6


class _Rerun:
    events: Sequence[Event] = ()
    danger = 0.0

    def __init__(self, frames: Sequence[Frame]) -> None:
        self.frame, *self._coming = frames

    def plan(self) -> Frame:
        return self._coming[0]

    def take(self) -> None:
        self.frame = self._coming.pop(0)


class Recap:
    @classmethod
    def of(cls, ended: GameView, habit: str = "") -> "Recap | None":
        """None unless the view has just shown a capture. `habit` is the one behind its last trap."""
        return cls(ended, habit) if ended.frame.outcome == Outcome.CAUGHT and len(ended.recent) > 1 else None

    def __init__(self, ended: GameView, habit: str) -> None:
        self._last = ended.frame
        self.game_view = GameView(ended.maze_view.maze, ended.maze_view.area, _Rerun(list(ended.recent)))
        self.game_view.maze_view, self.game_view.revealing = ended.maze_view, ended.revealing
        self.game_view.held = _FIRST_LOOK_SECONDS * _SPEED
        self._caption = "The last seconds again", theme.INK
        if self._last.trapped and ended.revealing:
            self._caption = f"A trap! {habit or 'They expected you to go this way'}", theme.ALERT
        elif self._last.trap and ended.revealing:
            self._caption = f"No trap: {theme.GHOST_CAST[ended.catcher].name} ran you down", theme.INK

    @property
    def done(self) -> bool:
        return self.game_view.settled

    def advance(self, seconds: float) -> None:
        self.game_view.advance(seconds, _SPEED)

    def draw(self, canvas: Canvas) -> None:
        self.game_view.draw(canvas)
        self.game_view.maze_view.put_caption(*self._caption, self._last.player)
