"""The one controller of difficulty, which every built-in learner uses to meet the challenge.

A team's *danger* is log(-log(1 - catch rate)), the log of its cumulative hazard over one game. Imagined
games measure the danger to the model. The real hazard is taken to be the imagined one times a ratio, which
is estimated from the real deaths and from those that the imagined games foretold for the same play.
"""

import zlib
from dataclasses import astuple, dataclass, fields, replace

import numpy as np

from adaptivepac.brains.challenges import LADDER_SLOPE
from adaptivepac.brains.lesson import Lesson
from adaptivepac.measures.progress import Floats, earnest_progress, progress
from adaptivepac.sim.log import Results
from adaptivepac.sim.rules import CAUGHT

# A model either foretells its player or does not. Each case has a prior chance, and a standard deviation
# of the log hazard ratio. The real games move belief from one case to the other.
_CASES = ((0.5, 0.25), (0.5, 1.0))
_USUAL_EXCESS = 0.2  # the prior mean; players tend to be caught more often than their models
_LOG_RATIOS = np.linspace(-4, 4, 161)
_PRIOR = sum(
    chance / spread * np.exp(-0.5 * ((_LOG_RATIOS - _USUAL_EXCESS) / spread) ** 2)
    for chance, spread in _CASES
)

_HALF_LIFE = 20  # whole real games
_NEWCOMERS_SHARE = 0.5  # of the real evidence stays when the model finds that somebody else is playing
_WARM_UP = 100  # steps that the model must have seen before its forecasts are held against it
_SETTLED = 800  # steps, after which the model changes slowly
_MEMORY = (0.5, 0.8)  # the share of the imagined games' weight that a round keeps, at first and once settled
_SURPRISE = 2.8  # standard errors, past which the earlier imagined games are out of date
_LONGEST_DESCENT = 0.02  # of the ladder in a round once settled, so that a few thrown games buy little
_TELLING_RATES = (0.15, 0.9)  # Imagined games say little about a catch rate outside these.
_PROFILE_DEATHS = 50  # the weight of the earlier imagined deaths, against those of a round
_MARKS = np.linspace(0, 1, 7)  # of progress, between which the hazard is taken to be even


def danger_of(catch_rate: float) -> float:
    return float(np.log(-np.log(1 - np.clip(catch_rate, 0.002, 0.998))))


def catch_rate_at(danger: float) -> float:
    return float(1 - np.exp(-np.exp(danger)))


def correction(deaths: float, expected: float) -> float:
    """Returns the posterior mean of the log hazard ratio, for deaths ~ Poisson(ratio * expected)."""
    support = deaths * _LOG_RATIOS - expected * np.exp(_LOG_RATIOS)
    return float(np.average(_LOG_RATIOS, weights=_PRIOR * np.exp(support - support.max())))


@dataclass
class _Tally:
    """What the controller keeps from round to round. It belongs to the player's `skill`."""

    steps: float = 0
    """Earnest real steps in all."""
    deaths: float = 0
    expected: float = 0
    """Deaths that the imagined games foretold."""
    foot: float = 0
    """The danger to the model at strength 0."""
    imagined: float = 0
    """The weight of the imagined games behind `foot`."""
    setting: float = 0
    """A hash of the maze and the rules for which `foot` holds."""


def _unpacked(stored: Floats) -> tuple[_Tally, Floats]:
    """Returns the tally and, by mark, the share of a game's hazard that comes before it.

    An array that is empty or makes no sense gives a fresh start.
    """
    numbers, profile = stored[: -len(_MARKS)], stored[-len(_MARKS) :]
    if len(numbers) == len(fields(_Tally)) and (np.diff(profile) >= 0).all():
        tally = _Tally(*numbers.tolist())
        if abs(tally.foot) < 50 and min(astuple(replace(tally, foot=0))) >= 0:
            return tally, profile
    return _Tally(), _MARKS


class Difficulty:
    """One round's view of how dangerous the ghosts are, and should be. It saves itself in the lesson.

    A learner with a ladder plays games at `probe` and calls `next_strength`. Any other calls `review`.
    """

    def __init__(self, lesson: Lesson) -> None:
        self._lesson, (self._tally, self._profile) = lesson, _unpacked(lesson.tally)
        tally = self._tally
        setting = zlib.crc32(f"{lesson.maze.hash} {lesson.rules!r}".encode())
        if lesson.has_new_player:
            self._fade(_NEWCOMERS_SHARE)
        if lesson.has_new_player or setting != tally.setting:
            tally.imagined, tally.setting = 0, setting

    @property
    def excess(self) -> float:
        """How much more dangerous the ghosts are to the player than to the model."""
        return correction(self._tally.deaths, self._tally.expected)

    @property
    def imagined_aim(self) -> float:
        """The catch rate against the model at which the real one should meet the aim."""
        aim = self._lesson.aim
        return catch_rate_at(danger_of(aim) - self.excess) if 0 < aim < 1 else aim

    def foretold(self, imagined_rate: float) -> float:
        """Returns the real catch rate that is to be expected of a team with this imagined one."""
        return catch_rate_at(danger_of(imagined_rate) + self.excess)

    def review(self, results: Results) -> None:
        """Sets the real play since the last round against these imagined games of the same team."""
        self._shape_profile(results)
        self._count_real_play(danger_of((results["outcome"] == CAUGHT).mean()))

    def probe(self, strength: float) -> float:
        """Returns the strength to imagine games at, given the present one. There the model meets the aim."""
        telling = danger_of(np.clip(self._lesson.aim, *_TELLING_RATES))
        if not self._tally.imagined:
            self._tally.foot = telling - LADDER_SLOPE * strength
        return (telling - self._tally.foot) / LADDER_SLOPE

    def next_strength(self, strength: float, probe: float, results: Results) -> float:
        """Takes the strength of the real play since the last round, and the games imagined at `probe`."""
        tally = self._tally
        is_held = tally.steps >= _SETTLED and (tally.imagined or self._lesson.has_new_player)
        self._shape_profile(results)
        self._move_foot(probe, results["outcome"] == CAUGHT)
        self._count_real_play(tally.foot + LADDER_SLOPE * strength)
        fitting = (danger_of(self._lesson.aim) - self.excess - tally.foot) / LADDER_SLOPE
        return max(fitting, strength - _LONGEST_DESCENT) if is_held else fitting

    def _move_foot(self, probe: float, caught: np.ndarray) -> None:
        """Takes a Newton step on the error in the catch rate, shortened by the weight of earlier games.

        The rate is used as it is, since the danger of a few games would be biased.
        """
        tally = self._tally
        danger = tally.foot + LADDER_SLOPE * probe
        rate = catch_rate_at(danger)
        error, memory = caught.mean() - rate, float(np.interp(tally.steps, (0, _SETTLED), _MEMORY))
        if abs(error) > _SURPRISE * np.sqrt(rate * (1 - rate) / len(caught)):
            memory /= 2
        tally.imagined = memory * tally.imagined + len(caught)
        gradient = max((1 - rate) * np.exp(danger), 0.2)
        tally.foot += float(np.clip(error / gradient * len(caught) / tally.imagined, -1.5, 1.5))

    def _shape_profile(self, results: Results) -> None:
        """Learns from imagined games when in a game the deaths come."""
        caught, lesson = results[results["outcome"] == CAUGHT], self._lesson
        if len(caught):
            reached = progress(caught["eaten"], caught["steps"], lesson.maze, lesson.rules)
            dead = np.searchsorted(np.sort(reached), _MARKS[1:], side="right") / (len(results) + 1)
            hazard = np.concatenate([[0], -np.log(1 - dead)])
            self._profile = self._profile + len(caught) / (len(caught) + _PROFILE_DEATHS) * (
                hazard / hazard[-1] - self._profile
            )

    def _count_real_play(self, danger: float) -> None:
        """Counts the deaths since the last round, and those that this danger foretells for the same play."""
        tally, deaths, games = self._tally, 0, 0.0
        is_warm = tally.steps >= _WARM_UP and not self._lesson.has_new_player
        for log, first in self._lesson.stretches(self._lesson.new_steps):
            reached, died = earnest_progress(log)
            if first < len(reached):
                before, after = np.interp(reached[[first, -1]], _MARKS, self._profile)
                deaths, games = deaths + died, games + after - before
                tally.steps += len(reached) - 1 - first
        self._fade(0.5 ** (games / _HALF_LIFE))
        if is_warm:
            tally.deaths += deaths
            tally.expected += games * np.exp(danger)
        self._lesson.tally = np.concatenate([astuple(tally), self._profile])

    def _fade(self, share: float) -> None:
        self._tally.deaths *= share
        self._tally.expected *= share
