"""After a capture: the last seconds again, slowly, and whether it was a trap."""

from collections.abc import Sequence
from functools import partial

from adaptivepac.play.run.events import Event
from adaptivepac.sim.log import Frame, TrapState
from adaptivepac.sim.rules import Outcome
from adaptivepac.ui.draw import theme, traps
from adaptivepac.ui.draw.canvas import Canvas
from adaptivepac.ui.draw.game_view import GameView

_SPEED = 0.75
_FIRST_LOOK_SECONDS = 0.6
_ENDED = {
    TrapState.BLUFFED: "You left the trap",
    TrapState.CALLED_OFF: "They gave up the trap",
    TrapState.ESCAPED: "You got out of the trap",
}


class Rerun:
    """A pilot that goes through frames which have been played."""

    events: Sequence[Event] = ()
    danger = 0.0

    def __init__(self, frames: Sequence[Frame]) -> None:
        self.frame, *self._coming = frames

    def plan(self) -> Frame:
        return self._coming[0]

    def take(self) -> None:
        self.frame = self._coming.pop(0)


def _verdict(ended: GameView, habit: str) -> tuple[str, theme.Colour]:
    last, name = ended.frame, theme.GHOST_CAST[ended.catcher].name
    if not ended.revealing or ended.maze_view.look != "hunter":
        return "The last seconds again", theme.INK
    if last.trapped:
        return f"A trap! {habit or 'They expected you to go this way'}", theme.ALERT
    if last.trap and last.trap.state in (TrapState.STANDING, TrapState.SPRUNG):
        return f"Not the trap: {name} had no part in it", theme.INK
    if last.trap and last.trap.state in _ENDED and last.trap.since >= ended.recent[0].step:
        return f"{_ENDED[last.trap.state]}, but {name} caught you", theme.INK
    return f"No trap: {name} ran you down", theme.INK


class Recap:
    @classmethod
    def of(cls, ended: GameView, habit: str = "") -> "Recap | None":
        """None unless the view has just shown a capture. `habit` is the one behind its last trap."""
        return cls(ended, habit) if ended.frame.outcome == Outcome.CAUGHT and len(ended.recent) > 1 else None

    def __init__(self, ended: GameView, habit: str) -> None:
        self._last = ended.frame
        self.game_view = GameView(ended.maze_view.maze, ended.maze_view.area, Rerun(list(ended.recent)))
        self.game_view.maze_view, self.game_view.revealing = ended.maze_view, ended.revealing
        self.game_view.held = _FIRST_LOOK_SECONDS * _SPEED
        self._caption = _verdict(ended, habit)

    @property
    def done(self) -> bool:
        return self.game_view.settled

    def advance(self, seconds: float) -> None:
        self.game_view.advance(seconds, _SPEED)

    def draw(self, canvas: Canvas) -> None:
        trap = self._last.trap if self._last.trapped and self.game_view.revealing else None
        self.game_view.draw(canvas, partial(traps.draw_memory, status=trap) if trap else None)
        self.game_view.maze_view.put_caption(*self._caption, self._last.player)
