"""Who decides the moves: a script, a person as the fish, or a person as a ghost."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from adaptivepac.play.run.events import Event
from adaptivepac.sim.log import Frame
from adaptivepac.sim.maze import STAY, Place
from adaptivepac.sim.rules import Outcome
from adaptivepac.ui.draw import theme
from adaptivepac.ui.draw.game_view import GameView

if TYPE_CHECKING:
    from adaptivepac.play.run.run import Run

_POINT_OF_NO_RETURN = 0.5  # past the middle of a step, a sprite is nearer to the next cell than to the last


def opposite(direction: int) -> int:
    return direction ^ 1


class ScriptPilot:
    """The run's own scripted player moves."""

    def __init__(self, run: "Run") -> None:
        self.run = run

    @property
    def frame(self) -> Frame:
        return self.run.frame

    @property
    def events(self) -> Sequence[Event]:
        return self.run.events

    @property
    def danger(self) -> float:
        return self.run.status.danger

    def plan(self) -> Frame:
        return self.run.peek()

    def take(self) -> None:
        self.run.step()


class PersonPilot(ScriptPilot):
    """The last direction pressed waits for the first opening. After that, a key that is still held steers."""

    figure = 0
    """The person's place among the figures: the fish, and then the ghosts."""
    colour = theme.PLAYER

    def __init__(self, run: "Run", held: Callable[[], int]) -> None:
        super().__init__(run)
        self.wanted, self._held = STAY, held
        self._move: int | None = STAY

    def _is_open(self, position: Place, direction: int) -> bool:
        return direction != STAY and self.run.session.maze.neighbour(position, direction) is not None

    def _open_moves(self, position: Place, heading: int) -> list[int]:
        """The moves that the keys ask for and the walls allow, the most wanted first."""
        if self.wanted == heading and self._held() != STAY:
            self.wanted = self._held()
        return [move for move in (self.wanted, self._held(), heading) if self._is_open(position, move)]

    def plan(self) -> Frame:
        self._move = next(iter(self._open_moves(self.frame.player, self.frame.heading)), STAY)
        return self.run.peek(self._move)

    def take(self) -> None:
        self.run.step(self._move)

    def press(self, direction: int, game_view: GameView) -> None:
        self.wanted = direction
        if game_view.motion.phase < _POINT_OF_NO_RETURN and self._is_open(game_view.frame.player, direction):
            game_view.replan()
        elif self._move == STAY:
            game_view.facing = direction
        elif opposite(direction) == self._move and game_view.coming.outcome == Outcome.PLAYING:
            game_view.facing = direction
            game_view.motion.turn_back(game_view.frame)


class GhostPilot(PersonPilot):
    """A person steers the first ghost, which like any other never turns back."""

    figure = 1
    colour = theme.GHOST_CAST[0].colour

    def plan(self) -> Frame:
        heading = self.frame.ghost_headings[0]
        moves = self._open_moves(self.frame.ghosts[0], heading)
        self._move = next((move for move in moves if move != opposite(heading)), None)
        return self.run.peek(ghost_move=self._move)

    def take(self) -> None:
        self.run.step(ghost_move=self._move)

    def press(self, direction: int, game_view: GameView) -> None:
        self.wanted = direction
        game_view.replan()
