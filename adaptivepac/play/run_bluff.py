"""Tells a bluff from any other turn."""

from collections.abc import Iterator

from adaptivepac.players.model.guess import Guess
from adaptivepac.sim.atlas import Atlas
from adaptivepac.sim.log import Doing, Frame
from adaptivepac.sim.maze import STAY, Place
from adaptivepac.sim.rules import Mode

UNLIKELY = 1 / 3
REACH = 12  # a trap that lies farther off was not set for this turn
_COMMITTED = Doing.AMBUSHING, Doing.CLOSING_EXIT


def is_bluff(atlas: Atlas, before: Frame, guess: Guess) -> bool:
    """A turn that the ghosts thought unlikely, away from where one of them had gone to meet the player."""
    if guess.taken == STAY or guess.chances[guess.taken] >= UNLIKELY:
        return False
    expected, taken = (atlas.maze.neighbour(guess.place, way) for way in (guess.expected, guess.taken))
    if expected is None or taken is None:
        return False
    return any(
        atlas.distance(expected, trap) < min(atlas.distance(taken, trap), REACH)
        for trap in _traps(atlas, before)
    )


def _traps(atlas: Atlas, frame: Frame) -> Iterator[Place]:
    """A ghost that does not say what it is doing has committed itself if it is heading for the player."""
    for place, heading, mode, intent in zip(
        frame.ghosts, frame.ghost_headings, frame.modes, frame.intents, strict=True
    ):
        if mode != Mode.HUNTING:
            continue
        if intent.doing in _COMMITTED:
            yield intent.target
        elif intent.doing == Doing.UNSAID and heading != STAY:
            behind = atlas.maze.neighbour(place, heading ^ 1)
            if behind and atlas.distance(place, frame.player) < atlas.distance(behind, frame.player):
                yield place
