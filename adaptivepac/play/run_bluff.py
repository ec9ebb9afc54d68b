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


def fooled_ghost(atlas: Atlas, before: Frame, guess: Guess) -> int | None:
    """If the turn was thought unlikely, the ghost that had gone to meet the player on the expected way."""
    if guess.taken == STAY or guess.chances[guess.taken] >= UNLIKELY:
        return None
    expected, taken = (atlas.maze.neighbour(guess.place, way) for way in (guess.expected, guess.taken))
    if expected is None or taken is None:
        return None
    for ghost, trap in traps(atlas, before):
        if atlas.distance(expected, trap) < min(atlas.distance(taken, trap), REACH):
            return ghost
    return None


def traps(atlas: Atlas, frame: Frame) -> Iterator[tuple[int, Place]]:
    """The ghosts that have committed themselves, each with the place at which it means to meet the player.

    One whose brain does not say what it is doing has committed itself if it is coming the player's way.
    """
    for ghost, (doing, target) in enumerate(frame.intents):
        place, heading = frame.ghosts[ghost], frame.ghost_headings[ghost]
        if frame.modes[ghost] != Mode.HUNTING:
            continue
        if doing in _COMMITTED:
            yield ghost, target
        elif doing == Doing.UNSAID and heading != STAY:
            behind = atlas.maze.neighbour(place, heading ^ 1)
            if behind and atlas.distance(place, frame.player) < atlas.distance(behind, frame.player):
                yield ghost, place
