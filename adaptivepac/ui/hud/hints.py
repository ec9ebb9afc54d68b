"""Teaches the arcade run on the maze: one thing at a time, when it first matters, and only once."""

from collections.abc import Iterator
from math import dist
from typing import NamedTuple

from adaptivepac.play.run.events import EventKind
from adaptivepac.sim.rules import Mode
from adaptivepac.storage.formats.settings import Settings
from adaptivepac.ui.draw import theme
from adaptivepac.ui.draw.figures import ambushes
from adaptivepac.ui.draw.game_view import GameView
from adaptivepac.ui.draw.shapes import Point

HINTS = ("steering", "bluff", "fright", "prize", "power pellet", "fading", "ambush")

_READING_SECONDS = 2.4
_WARNING_SECONDS = 0.7  # for so long before the game goes on, a ring closes on the fish
_STEPS_BETWEEN = 32
_NEAR_CELLS = 4
_FADED = 0.7


class Hint(NamedTuple):
    name: str
    words: str
    place: Point
    colour: theme.Colour
    farther: float = 0
    """Cells to leave free for a callout."""


def _due(game_view: GameView) -> Iterator[Hint]:
    """What could be explained now, the most fleeting first."""
    frame = game_view.frame
    for event in game_view.pilot.events:
        if event.kind == EventKind.BLUFF:
            words = f"You fooled them! Points now count {event.count} times"
            yield Hint("bluff", words, event.place, theme.PLAYER, farther=2.2)
    ghosts = zip(game_view.motion.places[1:], frame.modes, strict=True)
    if fleeing := [place for place, mode in ghosts if mode == Mode.FLEEING]:
        nearest = min(fleeing, key=lambda place: dist(place, frame.player))
        yield Hint("fright", "Eat them before their colour comes back", nearest, theme.POWER)
    if frame.prize:
        yield Hint("prize", "A prize! Get there before its ring runs out", frame.prize.place, theme.GOLD)
    for place, charge in zip(frame.power_pellets, frame.charges, strict=True):
        if charge < _FADED:
            yield Hint("fading", "A power pellet fades if you hang about", place, theme.POWER)
        if dist(place, frame.player) <= _NEAR_CELLS and not frame.fright:
            yield Hint("power pellet", "A power pellet makes the ghosts flee", place, theme.POWER)
    for ghost, place in ambushes(frame):
        name, colour = theme.GHOST_CAST[ghost]
        yield Hint("ambush", f"{name} expects you here. Go another way", place, colour)


class Hints:
    """The game stands still while a hint is read."""

    def __init__(self, settings: Settings, game_view: GameView) -> None:
        self._settings, self._game_view = settings, game_view
        self._shown: Hint | None = None
        self._steps_since = _STEPS_BETWEEN // 2

    @property
    def awaiting_first_key(self) -> bool:
        return "steering" not in self._settings.hints_seen

    @property
    def showing(self) -> bool:
        return self._shown is not None and self._game_view.held > 0

    def steered(self) -> None:
        self._learn("steering")

    def after_step(self) -> None:
        self._shown = None
        self._steps_since += 1
        if self._steps_since >= _STEPS_BETWEEN and not self._game_view.over:
            unseen = (hint for hint in _due(self._game_view) if hint.name not in self._settings.hints_seen)
            if hint := next(unseen, None):
                self._learn(hint.name)
                self._shown, self._steps_since, self._game_view.held = hint, 0, _READING_SECONDS

    def skip(self) -> None:
        self._game_view.held = min(self._game_view.held, _WARNING_SECONDS)

    def _learn(self, name: str) -> None:
        if name not in self._settings.hints_seen:
            self._settings.hints_seen = [*self._settings.hints_seen, name]

    def draw(self) -> None:
        game_view, hint = self._game_view, self._shown
        maze_view, player = game_view.maze_view, game_view.frame.player
        if self.awaiting_first_key:
            hint = Hint("steering", "Eat every pellet. Steer with the arrow keys", player, theme.PLAYER)
        elif hint is None or not self.showing:
            return
        elif game_view.held < _WARNING_SECONDS:
            share = 0 if maze_view.calm else game_view.held / _WARNING_SECONDS
            maze_view.put_ring(player, 2 + 2 * share, theme.PLAYER, 0.8)
        maze_view.put_ring(hint.place, 2.1, hint.colour, 1)
        maze_view.put_label_beside(
            hint.words, hint.place, hint.colour, 20, 1, hint.farther, game_view.motion.places
        )
