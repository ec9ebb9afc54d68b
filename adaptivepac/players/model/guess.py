"""What the model expected at one junction, and what the player did. Free of numba."""

from typing import NamedTuple

from adaptivepac.sim.maze import Place

RECENT = 10  # the guesses that the running tally counts

Chances = tuple[float, float, float, float]
"""The chance of each direction, which is 0 for a wall."""


class Guess(NamedTuple):
    step: int
    """Steps played in the game before this move."""
    place: Place
    chances: Chances
    taken: int

    @property
    def expected(self) -> int:
        return self.chances.index(max(self.chances))

    @property
    def right(self) -> bool:
        return self.expected == self.taken
