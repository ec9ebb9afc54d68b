"""What is known of the person behind a profile. It stays with them, whichever ghosts they meet."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from adaptivepac.learning.memory import TeamMemory
from adaptivepac.measures.interest import Parameters
from adaptivepac.measures.meter import Meter, MeterRecord
from adaptivepac.players.model.digest import Arrays
from adaptivepac.players.model.guess import Guess
from adaptivepac.players.model.player_model import PlayerModel
from adaptivepac.storage.profile import Profile

_KEPT_TALLIES, _KEPT_METERS = 500, 12


class GuessTally(NamedTuple):
    """Of one game."""

    right: int
    total: int
    by_chance: float
    """About how many a blind guesser would get right, who picks any way but back."""

    @classmethod
    def of(cls, guesses: Sequence[Guess]) -> "GuessTally":
        blind = sum(1 / (np.count_nonzero(guess.chances) - 1) for guess in guesses)
        return cls(sum(guess.right for guess in guesses), len(guesses), float(blind))


@dataclass(frozen=True)
class ModelNotes:
    arrays: Arrays

    def __post_init__(self) -> None:
        PlayerModel.from_arrays(self.arrays)


@dataclass(frozen=True)
class MeterNotes:
    teams: dict[str, MeterRecord] = field(default_factory=dict)
    """By name, the last played last."""


@dataclass(frozen=True)
class GuessNotes:
    games: tuple[GuessTally, ...] = ()

    def __post_init__(self) -> None:
        if not all(0 <= part <= game.total > 0 for game in self.games for part in game):
            raise ValueError("a game has more right guesses than turns")


class Acquaintance:
    def __init__(self, profile: Profile) -> None:
        self._profile = profile

    def introduce(self, memory: TeamMemory) -> TeamMemory:
        """The same team, with this person's model in place of any other."""
        notes = self._profile.read_notes("model", ModelNotes)
        if notes is None or np.array_equal(
            notes.arrays.get("traits", ()), memory.player_model.get("traits", ())
        ):
            return memory
        model = PlayerModel.from_arrays(notes.arrays).handed_over(memory.steps)
        return replace(memory, player_model=model.to_arrays())

    def meter(self, team: str, parameters: Parameters) -> Meter:
        """As this person left it with this team."""
        return Meter(parameters, self._meters.get(team))

    def guess_history(self) -> tuple[GuessTally, ...]:
        """Oldest first."""
        return (self._profile.read_notes("dossier", GuessNotes) or GuessNotes()).games

    def note_game(self, guesses: Sequence[Guess]) -> None:
        if guesses:
            games = (*self.guess_history(), GuessTally.of(guesses))
            self._profile.write_notes("dossier", GuessNotes(games[-_KEPT_TALLIES:]))

    def save(self, team: str, memory: TeamMemory, meter: Meter) -> None:
        if memory.player_model:
            self._profile.write_notes("model", ModelNotes(memory.player_model))
        if meter.history:
            others = [(name, record) for name, record in self._meters.items() if name != team]
            self._meters = dict([*others, (team, meter.record)][-_KEPT_METERS:])
            self._profile.write_notes("meter", MeterNotes(self._meters))

    @cached_property
    def _meters(self) -> dict[str, MeterRecord]:
        """Read only once, so that a meter which began empty after a failed read is never written."""
        return (self._profile.read_notes("meter", MeterNotes) or MeterNotes()).teams
