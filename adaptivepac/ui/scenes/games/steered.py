"""A game in which a person steers: it counts in, and pauses when their attention goes."""

from math import ceil, dist
from typing import TYPE_CHECKING

from adaptivepac.sim.maze import DIRECTIONS, STAY
from adaptivepac.ui.app import App
from adaptivepac.ui.draw import theme
from adaptivepac.ui.draw.canvas import Canvas
from adaptivepac.ui.draw.shapes import Point
from adaptivepac.ui.hud.panels import MAZE_AREA
from adaptivepac.ui.input.pilots import GhostPilot, PersonPilot
from adaptivepac.ui.scenes.games.game import GameScene, SessionView

if TYPE_CHECKING:
    from adaptivepac.play.live_session import LiveSession

_COUNT_SECONDS = 0.5
_COUNTS, _COUNTS_AFTER_A_PAUSE = 3, 1
_BADGE = 116


class SteeredScene(GameScene):
    def __init__(self, app: App, live: "LiveSession", pilot: PersonPilot | GhostPilot) -> None:
        super().__init__(app, SessionView(app, live, pilot))
        self.pilot, pilot.held = pilot, app.controls.held
        self.game_view.sound = app.speaker.play
        self.counting = _COUNTS * _COUNT_SECONDS
        self._count = 0
        self._began_unseen = not app.focused  # the player went elsewhere while the game was loading

    @property
    def speed(self) -> int:
        """In percent."""
        return self.app.settings.speed

    def game_over(self) -> None:
        """The ending has been shown."""
        raise NotImplementedError

    def next_game(self, advance: bool = True) -> None:
        self.pilot.wanted = STAY
        self.session_view.next_game(advance)
        self.counting = _COUNTS * _COUNT_SECONDS
        self._began_unseen = not self.app.focused
        self.app.back_to(self)

    def resume(self) -> None:
        if not self.game_view.over:
            self.counting = max(self.counting, _COUNTS_AFTER_A_PAUSE * _COUNT_SECONDS)

    def interrupt(self) -> None:
        if not self.game_view.over:
            self.pause()

    def act(self, action: str) -> None:
        if self.game_view.over and action in ("confirm", "back"):
            self.game_view.skip_ending()
        elif self.game_view.over:
            self.change_view(action)
        elif action == "confirm":
            self.session_view.card_seconds = 0
        elif action in DIRECTIONS:
            self.pilot.press(DIRECTIONS.index(action), self.game_view)
        else:
            super().act(action)

    def advance(self, seconds: float) -> None:
        if self._began_unseen:
            self._began_unseen = False
            self.interrupt()
            return
        seconds = self.session_view.after_card(seconds)
        if self.counting > 0 and not self.session_view.card_seconds:
            waited = min(seconds, self.counting)
            self._count_in(waited)
            seconds -= waited
        self.game_view.advance(seconds, self.speed / 100)
        if self.game_view.settled:
            self.session_view.catch_up()
            self.game_over()

    def _count_in(self, seconds: float) -> None:
        self.counting -= seconds
        self.game_view.age(seconds)
        count = ceil(self.counting / _COUNT_SECONDS)
        if count != self._count:
            self._count = count
            self.app.speaker.play("count" if count else "go")
            if self.game_view.frame.step == 0:
                self.session_view.catch_up()
            self.game_view.replan()

    def draw_count(self, canvas: Canvas, own_place: Point, colour: theme.Colour) -> None:
        """A ring closes on the person's own sprite, so that they find it in time."""
        if self.counting <= 0 or self.session_view.card_seconds or self.app.scenes[-1] is not self:
            return
        maze_view, beat = self.game_view.maze_view, self.counting / _COUNT_SECONDS
        maze_view.put_ring(own_place, 2 + (0 if maze_view.calm else 1.2 * beat), colour, 0.8)
        if self.game_view.frame.step == 0:
            x, y = _clear_spot(
                [canvas.on_page(maze_view.pixel(place)) for place in self.game_view.motion.places]
            )
            canvas.dot(x, y, _BADGE, colour)
            canvas.dot(x, y, _BADGE - 8, theme.NIGHT)
            canvas.text(str(ceil(beat)), (x, y - 1), 68, colour, bold=True, align="centre")


def _clear_spot(sprites: list[Point]) -> Point:
    """For the count: the middle of the maze, unless it would hide somebody there."""
    spots = [(MAZE_AREA.centerx, MAZE_AREA.centery + offset) for offset in (0, -_BADGE, _BADGE)]
    return max(spots, key=lambda spot: min(_BADGE, *(dist(spot, sprite) for sprite in sprites)))
