"""Who decides the moves: a script, a person as the fish, or a person as a ghost."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from adaptivepac.play.run.events import Event
from adaptivepac.players.model.guess import Guess
from adaptivepac.sim.log import Frame
from adaptivepac.sim.maze import STAY, Place
from adaptivepac.sim.rules import Outcome
from adaptivepac.ui.draw.game_view import GameView

if TYPE_CHECKING:
    from adaptivepac.play.live_session import LiveSession
    from adaptivepac.play.run.run import Run
    from adaptivepac.play.session import Session

_POINT_OF_NO_RETURN = 0.5  # past the middle of a step, a sprite is nearer to the next cell than to the last


def opposite(direction: int) -> int:
    return direction ^ 1


class ScriptPilot:
    """`live` is given where the session may be part of a run."""

    def __init__(self, session: "Session", live: "LiveSession | None" = None) -> None:
        self.session, self._live = session, live

    @property
    def _game(self) -> "Run | Session":
        return self._live.run if self._live else self.session

    @property
    def events(self) -> Sequence[Event]:
        return self._live.run.events if self._live else ()

    @property
    def guesses(self) -> Sequence[Guess]:
        return self._live.guesses if self._live else ()

    @property
    def danger(self) -> float:
        return self._live.run.status.danger if self._live else 0.0

    @property
    def frame(self) -> Frame:
        return self.session.frame

    def plan(self) -> Frame:
        return self.session.peek()

    def take(self) -> None:
        self._game.step()

    def is_open(self, position: Place, direction: int) -> bool:
        return direction != STAY and self.session.maze.neighbour(position, direction) is not None


class PersonPilot(ScriptPilot):
    """The last direction pressed waits for the first opening. After that, a key that is still held steers."""

    wanted = STAY
    held: Callable[[], int] = staticmethod(lambda: STAY)
    _move = STAY

    def plan(self) -> Frame:
        frame, held = self.frame, self.held()
        if self.wanted == frame.heading and held != STAY:
            self.wanted = held
        choices = (move for move in (self.wanted, held, frame.heading) if self.is_open(frame.player, move))
        self._move = next(choices, STAY)
        return self.session.peek(self._move)

    def take(self) -> None:
        self._game.step(self._move)

    def press(self, direction: int, game_view: GameView) -> None:
        self.wanted = direction
        if game_view.motion.phase < _POINT_OF_NO_RETURN and self.is_open(game_view.frame.player, direction):
            game_view.replan()
        elif self._move == STAY:
            game_view.facing = direction
        elif direction == opposite(self._move) and game_view.coming.outcome == Outcome.PLAYING:
            game_view.facing = direction
            game_view.motion.turn_back(game_view.frame)


class GhostPilot(ScriptPilot):
    """A person steers the first ghost, which like any other never turns back."""

    wanted = STAY
    held: Callable[[], int] = staticmethod(lambda: STAY)
    _move: int | None = None

    def plan(self) -> Frame:
        frame = self.frame
        position, heading = frame.ghosts[0], frame.ghost_headings[0]
        if self.wanted == heading and self.held() != STAY:
            self.wanted = self.held()
        choices = (move for move in (self.wanted, self.held(), heading) if move != opposite(heading))
        self._move = next((move for move in choices if self.is_open(position, move)), None)
        return self.session.peek(ghost_move=self._move)

    def take(self) -> None:
        self._game.step(ghost_move=self._move)

    def press(self, direction: int, game_view: GameView) -> None:
        self.wanted = direction
        game_view.replan()
