"""What is known of the person behind a profile. It stays with them, whichever ghosts they meet."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from adaptivepac.learning.memory import TeamMemory
from adaptivepac.learning.skill import check_skill, skill_at_rank
from adaptivepac.measures.interest import Parameters
from adaptivepac.measures.meter import Meter, MeterRecord
from adaptivepac.players.model.digest import Arrays
from adaptivepac.players.model.guess import Guess
from adaptivepac.players.model.player_model import PlayerModel
from adaptivepac.storage.profile import Profile

_KEPT_TALLIES = 500


class GuessTally(NamedTuple):
    """The ghosts' guesses in one game."""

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
    arrays: Arrays = field(default_factory=dict)
    team: str | None = None
    steps: int = 0
    """The model counts steps as this team did, when it had played so many."""

    def __post_init__(self) -> None:
        PlayerModel.from_arrays(self.arrays)


@dataclass(frozen=True)
class SkillNotes:
    arrays: Arrays

    def __post_init__(self) -> None:
        check_skill(self.arrays)


@dataclass(frozen=True)
class GuessNotes:
    games: tuple[GuessTally, ...] = ()

    def __post_init__(self) -> None:
        if not all(0 <= part <= game.total > 0 for game in self.games for part in game):
            raise ValueError("a game has more right guesses than turns")


class PlayerHistory:
    """A `team` here is a team's key, or None for a new team."""

    def __init__(self, profile: Profile) -> None:
        self._profile = profile

    def introduce(self, memory: TeamMemory, team: str | None) -> TeamMemory:
        """The same team, knowing of this person and of nobody else."""
        notes = self._profile.read_notes("model", ModelNotes) or ModelNotes()
        arrays = notes.arrays
        if arrays and (notes.team, notes.steps) != (team or "", memory.steps):
            plug_ins = {key: array for key, array in arrays.items() if "/" in key}
            arrays = plug_ins | PlayerModel.from_arrays(arrays).handed_over(memory.steps).to_arrays()
        skill = self._profile.read_notes("skill", SkillNotes) or SkillNotes(skill_at_rank(self._profile.rank))
        return replace(memory, player_model=arrays, skill=skill.arrays, logs=memory.logs if team else ())

    def meter(self, team: str | None, parameters: Parameters) -> Meter:
        """The meter as this person left it with this team."""
        return Meter(parameters, self._profile.read_notes("meter", MeterRecord, team) if team else None)

    def guess_history(self) -> tuple[GuessTally, ...]:
        """Oldest first."""
        return (self._profile.read_notes("dossier", GuessNotes) or GuessNotes()).games

    def note_guesses(self, guesses: Sequence[Guess]) -> None:
        if guesses:
            games = (*self.guess_history(), GuessTally.of(guesses))
            self._profile.write_notes("dossier", GuessNotes(games[-_KEPT_TALLIES:]))

    def save(self, team: str | None, memory: TeamMemory, meter: Meter) -> None:
        if memory.player_model:
            self._profile.write_notes("model", ModelNotes(memory.player_model, team, memory.steps))
        if memory.skill:
            self._profile.write_notes("skill", SkillNotes(memory.skill))
        if team and meter.history:
            self._profile.write_notes("meter", meter.record, team)
