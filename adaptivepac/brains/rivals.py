"""Trials in imagined games, in which rival teams try to take the present team's place."""

from collections.abc import Sequence
from math import hypot

import numpy as np

from adaptivepac.brains.contract import State
from adaptivepac.brains.difficulty import Difficulty
from adaptivepac.brains.lesson import Lesson
from adaptivepac.brains.report import Forecast
from adaptivepac.measures.interest import Measures, measure
from adaptivepac.sim.log import Results
from adaptivepac.sim.policy import Weights

_NOISE = 0.1  # in catch rate; a miss within it costs little, so that luck does not outweigh the objective
_MISS_COST = 1.5  # At 1, the interest that comes with more captures holds a team far above its aim.
_HEATS = ((20, 4), (60, 1))  # the games that each rival plays, and how many rivals go on
_FINAL_GAMES = 200
_GROUPS = 10  # of those games, across which the objective is set against the catch rate
_LEAN = 0.15  # in catch rate


class Aim:
    """One round's search for a team of more merit: the objective, less the miss in catch rate."""

    def __init__(self, state: State, lesson: Lesson) -> None:
        self._lesson, self._final_seed = lesson, lesson.fresh_seed()
        results = lesson.play(state["weights"], lesson.affordable(_FINAL_GAMES), self._final_seed)
        self._difficulty = Difficulty(lesson)
        self._difficulty.review(results)
        self._present = measure(results, lesson.parameters)
        self.catch_rate = self._difficulty.imagined_aim if lesson.has_aim else self._leaning(results)
        """What a team should reach against the model."""
        if lesson.rules.arcade:
            # In an arcade run the ghosts never ease off for a player who is losing.
            self.catch_rate = max(self.catch_rate, self._present.catch_rate)
        self._forecast(self._present)

    def _leaning(self, results: Results) -> float:
        """With no aim: a catch rate on the side of the present one on which the objective is higher."""
        lesson, groups = self._lesson, np.array_split(results, min(_GROUPS, len(results)))
        samples = [measure(group, lesson.parameters) for group in groups]
        covariance = np.cov([(one.catch_rate, lesson.objective(one)) for one in samples], rowvar=False)
        return self._present.catch_rate + _LEAN * float(np.sign(covariance[0, 1]))

    def real_miss(self, imagined_rate: float) -> float:
        """Returns how far from the aim a team with this imagined catch rate should be in real games."""
        return abs(self._difficulty.foretold(imagined_rate) - self._difficulty.foretold(self.catch_rate))

    @property
    def shortfall(self) -> float:
        """How much more often the present team should catch the player; negative for less often."""
        return self.catch_rate - self._present.catch_rate

    def merit(self, measures: Measures) -> float:
        miss = hypot(self.real_miss(measures.catch_rate), _NOISE) if self._lesson.has_aim else 0
        return self._lesson.objective(measures) - _MISS_COST * miss

    def winner(self, rivals: Sequence[Weights]) -> int | None:
        """Returns the rival that wins its heats and then beats the present team on fresh games, if any."""
        lesson, running = self._lesson, list(range(len(rivals)))
        for games, going_on in _HEATS:
            if len(running) > going_on:
                games, seed = lesson.affordable(games), lesson.fresh_seed()
                running.sort(key=lambda rival: -self.merit(lesson.imagine(rivals[rival], games, seed)))
                del running[going_on:]
        for rival in running:
            final = lesson.imagine(rivals[rival], self._present.games, self._final_seed)
            eases_off = lesson.rules.arcade and final.catch_rate < self._present.catch_rate
            if self.merit(final) > self.merit(self._present) and not eases_off:
                self._forecast(final)
                return rival
        return None

    def _forecast(self, kept: Measures) -> None:
        after, before = (self._difficulty.foretold(one.catch_rate) for one in (kept, self._present))
        self._lesson.report.forecast = Forecast(kept.interest, after, before)
