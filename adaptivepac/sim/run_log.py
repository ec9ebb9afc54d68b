"""A whole run as plain data. Free of numba."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from adaptivepac.sim.log import GameLog
from adaptivepac.sim.rules import Rules

MOST_LEVELS = 60  # an arcade run that clears them all is won


class Bet(NamedTuple):
    """A level card's bet that the player will keep to a named habit."""

    text: str
    habit: str = ""
    """The habit itself, in the form from which an open bet is taken up again."""
    winner: Literal["ghosts", "player"] | None = None
    step: int = 0
    """The step of the whole run in which the bet was settled."""


@dataclass(frozen=True, eq=False)
class RunLog:
    """A run's games, and all that their moves do not tell. The score follows from it."""

    games: tuple[GameLog, ...]
    """A game ends with a life or with a level. In a suspended run the last may still be going on."""
    first_rank: int = 1
    ranked: bool = False
    """Whether the ghosts played at the rank. Otherwise it only multiplied the points."""
    sets_traps: bool = False
    leaps: Mapping[int, int] = field(default_factory=dict)
    """For each level at which the rank rose by more than one, that rank."""
    perks: Mapping[int, str] = field(default_factory=dict)
    """For each level at whose start a perk was chosen, its id."""
    bets: Mapping[int, Bet] = field(default_factory=dict)
    """Each level's bet, if it had one."""
    old_bluffs: tuple[tuple[tuple[int, int], ...], ...] = ()
    """Version 1 of the arcade rules had no traps. For each game, its bluffs' steps and fooled ghosts."""

    @property
    def rules(self) -> Rules:
        """The rules before any perk."""
        return self.games[0].rules
