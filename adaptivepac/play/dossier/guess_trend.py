"""How well the model guessed a player's turns over time, in stretches long enough to mean something."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from adaptivepac.play.player_history import GuessTally

LEAST_TURNS = 30
MOST_STRETCHES = 16


class Stretch(NamedTuple):
    """Some games in a row, and the guesses in all of them."""

    last_game: int
    """Counted from 1."""
    right: int
    total: int
    by_chance: float

    @property
    def rate(self) -> float:
        return self.right / self.total

    @property
    def blind_rate(self) -> float:
        return self.by_chance / self.total


def stretches(tallies: "Sequence[GuessTally]") -> list[Stretch]:
    """Oldest first. They are cut from the latest game backwards, and a short remainder joins the first."""
    enough = max(LEAST_TURNS, sum(tally.total for tally in tallies) / MOST_STRETCHES)
    ends, turns = [len(tallies)], 0
    for game in reversed(range(len(tallies))):
        turns += tallies[game].total
        if turns >= enough and sum(tally.total for tally in tallies[:game]) >= enough:
            ends.append(game)
            turns = 0
    pooled = (_pooled(tallies[start:end], end) for start, end in pairwise([0, *reversed(ends)]))
    return [stretch for stretch in pooled if stretch.total]


def _pooled(tallies: "Sequence[GuessTally]", last_game: int) -> Stretch:
    right, total = sum(tally.right for tally in tallies), sum(tally.total for tally in tallies)
    return Stretch(last_game, right, total, sum(tally.by_chance for tally in tallies))
