"""Teaches the game on the maze: one thing at a time, when it first matters, and only once."""

from collections.abc import Iterator
from math import dist
from typing import NamedTuple

from adaptivepac.play.run.events import EventKind
from adaptivepac.play.run.spec import RunSpec
from adaptivepac.sim.log import TrapState
from adaptivepac.sim.rules import Mode
from adaptivepac.storage.formats.settings import Settings
from adaptivepac.ui.draw import theme
from adaptivepac.ui.draw.game_view import GameView
from adaptivepac.ui.draw.shapes import Point

HINTS = ("steering", "trap", "trap left", "trap sprung", "wave", "fright", "prize", "fading")

_LETTERS_A_SECOND = 17
_WARNING_SECONDS = 0.7  # for so long before the game goes on, a ring closes on the fish
_STEPS_BETWEEN = 120  # before a hint that can wait, so that a first level is mostly play
_FADED_SHARE = 0.7


class Hint(NamedTuple):
    name: str
    words: str
    place: Point
    colour: theme.Colour


def _about_a_trap(game_view: GameView) -> Iterator[Hint]:
    frame, status = game_view.frame, game_view.frame.trap
    if status is None or status.since != frame.step:
        return
    if status.state == TrapState.STANDING:
        yield Hint("trap", "A trap! They expect you on this route. Leave it", status.trap.place, theme.ALERT)
    elif status.state == TrapState.BLUFFED:
        pays = any(event.kind == EventKind.BLUFF and event.count > 1 for event in game_view.pilot.events)
        words = "You fooled them! Bluffs multiply your points" if pays else "You fooled them! That is a bluff"
        yield Hint("trap left", words, frame.player, theme.PLAYER)
    elif status.state == TrapState.SPRUNG:
        yield Hint("trap sprung", "You went where they expected. Run!", frame.player, theme.ALERT)


def _about_the_rest(game_view: GameView) -> Iterator[Hint]:
    """What could be explained now, the most fleeting first."""
    frame = game_view.frame
    if any(event.kind == EventKind.WAVE for event in game_view.pilot.events):
        ys, xs = frame.pellets.nonzero()
        words = f"A new wave of pellets. Eat {frame.waves} waves to clear the level"
        yield Hint("wave", words, (float(xs.mean()), float(ys.mean())), theme.PELLET)
    ghosts = zip(game_view.motion.places[1:], frame.modes, strict=True)
    if fleeing := [place for place, mode in ghosts if mode == Mode.FLEEING]:
        nearest = min(fleeing, key=lambda place: dist(place, frame.player))
        yield Hint("fright", "They flee! Eat them before your ring runs out", nearest, theme.POWER)
    if frame.prize:
        yield Hint("prize", "A prize! Get there before its ring runs out", frame.prize.place, theme.GOLD)
    for place, charge in zip(frame.power_pellets, frame.charges, strict=True):
        if charge < _FADED_SHARE:
            yield Hint("fading", "A power pellet fades if you hang about", place, theme.POWER)


class Hints:
    """The game stands still while a hint is read. Unless it is `teaching`, there are none."""

    def __init__(self, settings: Settings, game_view: GameView, spec: RunSpec, teaching: bool) -> None:
        self._settings, self._game_view, self._teaching = settings, game_view, teaching
        self.awaiting_first_key = teaching and not spec.is_classic and "steering" not in settings.hints_seen
        self._shown: Hint | None = None
        self._steps_since = 0

    def steered(self) -> None:
        self.awaiting_first_key = False
        self._settings.hints_seen = [*self._settings.hints_seen, "steering"]

    def after_step(self) -> None:
        game_view, settings = self._game_view, self._settings
        self._shown = None
        self._steps_since += 1
        if not self._teaching or game_view.over:
            return
        # A trap or a wave cannot wait for a quiet moment, and nothing else may break into a trap.
        trap = game_view.frame.trap
        busy = self._steps_since < _STEPS_BETWEEN or (
            trap and trap.state in (TrapState.STANDING, TrapState.SPRUNG)
        )
        others = (hint for hint in _about_the_rest(game_view) if hint.name == "wave" or not busy)
        if hint := next(
            (h for h in (*_about_a_trap(game_view), *others) if h.name not in settings.hints_seen), None
        ):
            settings.hints_seen = [*settings.hints_seen, hint.name]
            self._shown, self._steps_since = hint, 0
            game_view.held = len(hint.words) / _LETTERS_A_SECOND + _WARNING_SECONDS

    def skip(self) -> None:
        self._game_view.held = min(self._game_view.held, _WARNING_SECONDS)

    def draw(self) -> None:
        game_view, hint = self._game_view, self._shown
        maze_view, player = game_view.maze_view, game_view.frame.player
        if self.awaiting_first_key:
            hint = Hint("steering", "Eat the pellets. Steer with the arrow keys", player, theme.PLAYER)
        elif hint is None or game_view.held <= 0:
            return
        elif game_view.held < _WARNING_SECONDS:
            share = 0 if maze_view.calm else game_view.held / _WARNING_SECONDS
            maze_view.put_ring(player, 2 + 2 * share, theme.PLAYER, 0.8)
        if hint.name not in ("trap", "wave"):
            maze_view.put_ring(hint.place, 2.1, hint.colour, 1)
        game_view.put_note(hint.words, hint.place, hint.colour)
