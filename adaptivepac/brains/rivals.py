"""Trials in imagined games, in which rival teams try to take the present team's place."""

from collections.abc import Sequence
from math import hypot

from adaptivepac.brains.contract import State
from adaptivepac.brains.difficulty import Difficulty
from adaptivepac.brains.lesson import Lesson
from adaptivepac.brains.report import Forecast
from adaptivepac.measures.interest import Measures, measure
from adaptivepac.sim.policy import Weights

_NOISE = 0.1  # in catch rate; a miss within it costs little, so that luck does not outweigh the objective
_MISS_COST = 1.5  # At 1, the interest that comes with more captures holds a team far above its aim.
_HEATS = ((20, 4), (60, 1))  # the games that each rival plays, and how many rivals go on
_FINAL_GAMES = 200


class Aim:
    """One round's search for a team of more merit: the objective, less the miss in catch rate."""

    def __init__(self, state: State, lesson: Lesson) -> None:
        self._lesson, self._final_seed = lesson, lesson.fresh_seed()
        results = lesson.play(state["weights"], lesson.affordable(_FINAL_GAMES), self._final_seed)
        self._difficulty = Difficulty(lesson)
        self._difficulty.review(results)
        self._present = measure(results, lesson.parameters)
        self.catch_rate = self._difficulty.imagined_aim if lesson.has_aim else self._present.catch_rate
        """What a team should reach against the model."""
        if lesson.rules.arcade:
            # In an arcade run the ghosts never ease off for a player who is losing.
            self.catch_rate = max(self.catch_rate, self._present.catch_rate)
        self._forecast(self._present)

    @property
    def shortfall(self) -> float:
        """How much more often the present team should catch the player; negative for less often."""
        return self.catch_rate - self._present.catch_rate

    def merit(self, measures: Measures) -> float:
        """The miss is in the real catch rate that the imagined one foretells."""
        rate, aim = map(self._difficulty.foretold, (measures.catch_rate, self.catch_rate))
        return self._lesson.objective(measures) - self._lesson.has_aim * _MISS_COST * hypot(
            rate - aim, _NOISE
        )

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
