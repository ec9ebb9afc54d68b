"""After a capture: the last seconds again, slowly, with what the ghosts expected."""

from collections.abc import Sequence
from itertools import pairwise

from adaptivepac.play.run_events import Event
from adaptivepac.players.model.guess import Guess
from adaptivepac.sim.log import Frame
from adaptivepac.sim.maze import DIRECTIONS
from adaptivepac.sim.rules import Outcome
from adaptivepac.ui.draw import theme
from adaptivepac.ui.draw.callouts import draw_expected
from adaptivepac.ui.draw.canvas import Canvas
from adaptivepac.ui.draw.game_view import GameView
from adaptivepac.ui.draw.maze_view import MazeView

_SPEED = 0.75
_LAST_GUESS_SECONDS = 0.6  # the recap stops for so long where the last guess was made
_FADE_SECONDS = 0.3


class _Rerun:
    events: Sequence[Event] = ()
    guesses: Sequence[Guess] = ()
    danger = 0.0

    def __init__(self, frames: Sequence[Frame]) -> None:
        self.frame, *self._coming = frames

    def plan(self) -> Frame:
        return self._coming[0]

    def take(self) -> None:
        self.frame = self._coming.pop(0)


class Recap:
    @classmethod
    def of(cls, ended: GameView) -> "Recap | None":
        """None unless the view has just shown a capture."""
        return cls(ended) if ended.frame.outcome == Outcome.CAUGHT and len(ended.recent) > 1 else None

    def __init__(self, ended: GameView) -> None:
        self._frames = list(ended.recent)
        self._guesses = [guess for guess in ended.pilot.guesses if guess.step >= self._frames[0].step]
        self.game_view = GameView(ended.maze_view.maze, ended.maze_view.area, _Rerun(self._frames))
        self.game_view.maze_view = ended.maze_view
        self.game_view.between_steps = self._stop_at_the_last_guess
        self.game_view.held = 2 * _FADE_SECONDS * _SPEED

    @property
    def done(self) -> bool:
        return self.game_view.settled

    def advance(self, seconds: float) -> None:
        self.game_view.advance(seconds, _SPEED)

    def _stop_at_the_last_guess(self) -> None:
        if self._guesses and self._guesses[-1].step == self.game_view.frame.step:
            self.game_view.held = _LAST_GUESS_SECONDS * _SPEED

    def draw(self, canvas: Canvas) -> None:
        game_view = self.game_view
        game_view.draw(canvas, self._draw_route)
        maze_view, made = game_view.maze_view, self._made()
        if made and not game_view.over:
            guess = made[-1]
            words = f"Expected {DIRECTIONS[guess.expected]}, {guess.chances[guess.expected]:.0%}"
            maze_view.put_label_beside(
                words, guess.place, theme.FORECAST, 15, clear_of=game_view.motion.places
            )
        maze_view.put_caption("The last seconds again", theme.INK, self._frames[-1].player)

    def _made(self) -> list[Guess]:
        return [guess for guess in self._guesses if guess.step <= self.game_view.frame.step]

    def _draw_route(self, maze_view: MazeView) -> None:
        route = [frame.player for frame in self._frames if frame.step <= self.game_view.frame.step]
        for start, end in pairwise(route):
            maze_view.put_link(start, end, theme.mix(theme.PLAYER, theme.NIGHT, 0.55), 0.2)
        for guess in self._made():
            draw_expected(maze_view, guess.place, guess.expected, 1)
