"""Judges teams by the chosen catch rate, by interest and by pacing, in imagined games."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from adaptivepac.brains.challenges import AIMS
from adaptivepac.brains.contract import State
from adaptivepac.brains.fitting import correction
from adaptivepac.brains.lesson import Lesson
from adaptivepac.brains.report import Forecast
from adaptivepac.measures.interest import INTERESTING, Measures, measure
from adaptivepac.sim.log import Results
from adaptivepac.sim.policy import Weights

_NEAR_ENOUGH = 0.04  # in catch rate
_SPARE_INTEREST = 0.04  # for the errors of the model
_INTEREST_PER_CATCH = 0.4  # what interest must give up where captures are to be rare
_FAIR_EARLY_SHARE = 1 / 3
_HEATS = ((24, 4), (80, 1))  # the games that each rival plays, and how many rivals go on
_FINAL_GAMES = 250


def merit(measures: Measures, catch_rate: float, winnable: bool, floor: float = INTERESTING) -> float:
    """Interest counts only to just past its `floor`: more of it means ghosts that strike and then stroll.

    In a `winnable` game the player has time to clear the maze, so one that merely runs out is a stalemate.
    """
    miss = max(abs(measures.catch_rate - catch_rate) - _NEAR_ENOUGH, 0)
    haste = max(measures.early_share - _FAIR_EARLY_SHARE, 0)
    stalemates = winnable * (1 - measures.catch_rate - measures.clear_rate)
    pacing = 0.2 * measures.pressure - 0.2 * measures.retreats - 0.1 * haste - 0.2 * stalemates
    dullness = max(floor - measures.interest, 0)
    return min(measures.interest, floor + _SPARE_INTEREST) - 0.8 * dullness - miss + pacing


@dataclass(frozen=True, eq=False)
class _Trial:
    results: Results
    measures: Measures


class Aim:
    """One round's search for a team that suits the challenge better than the present one.

    A brain makes one, calls `winner` with its rivals, and adds `memory()` to the state that it returns.
    """

    def __init__(self, state: State, lesson: Lesson) -> None:
        self._lesson = lesson
        self._tally, self._ratio = correction.reviewed(state, lesson)
        self._winnable = lesson.rules.limit(lesson.maze) > 2 * lesson.parameters.t_max
        self._floor = INTERESTING - _INTEREST_PER_CATCH * max(AIMS["balanced"] - lesson.aim, 0)
        self._final_seed = lesson.fresh_seed()
        self._present = self._kept = self._trial(state["weights"], _FINAL_GAMES, self._final_seed)
        self._catch_rate = correction.scaled(lesson.aim, 1 / self._ratio)
        if lesson.rules.is_arcade:
            # In an arcade run the ghosts never ease off for a player who is losing.
            self._catch_rate = max(self._catch_rate, self._present.measures.catch_rate)
        self._forecast()

    @property
    def shortfall(self) -> float:
        """How much more often the present team should catch the player; negative for less often."""
        return self._catch_rate - self._present.measures.catch_rate

    def winner(self, rivals: Sequence[Weights]) -> int | None:
        """The rival that wins its heats and then beats the present team on fresh games, if one does."""
        running = list(range(len(rivals)))
        for games, going_on in _HEATS:
            if len(running) > going_on:
                seed = self._lesson.fresh_seed()
                running.sort(key=lambda rival: -self._merit(self._trial(rivals[rival], games, seed)))
                del running[going_on:]
        for rival in running:
            final = self._trial(rivals[rival], _FINAL_GAMES, self._final_seed)
            is_softer = final.measures.catch_rate < self._present.measures.catch_rate
            if self._lesson.rules.is_arcade and is_softer:
                continue
            if self._merit(final) > self._merit(self._present):
                self._kept = final
                self._forecast()
                return rival
        return None

    def memory(self) -> State:
        """What the next round needs to compare the real captures with the imagined ones."""
        limit = self._lesson.rules.limit(self._lesson.maze)
        return {"risk": correction.risks(self._kept.results, limit), "tally": self._tally}

    @staticmethod
    def check_memory(state: State) -> None:
        """Raises ValueError for a damaged `memory()`. A team that has never had a challenge has none."""
        if "risk" not in state and "tally" not in state:
            return
        for key, length in (("risk", correction.SPANS), ("tally", 2)):
            numbers = state.get(key, np.empty(0))
            if numbers.shape != (length,) or not 0 <= numbers.min() <= numbers.max() <= 1e6:
                raise ValueError(f"{key!r} must hold {length} numbers from 0 to a million")

    def _trial(self, weights: Weights, games: int, seed: int) -> _Trial:
        results = self._lesson.play(weights, self._lesson.affordable(games), seed)
        return _Trial(results, measure(results, self._lesson.parameters))

    def _merit(self, trial: _Trial) -> float:
        return merit(trial.measures, self._catch_rate, self._winnable, self._floor)

    def _forecast(self) -> None:
        after, before = (
            correction.scaled(trial.measures.catch_rate, self._ratio) for trial in (self._kept, self._present)
        )
        self._lesson.report.forecast = Forecast(self._kept.measures.interest, after, before)
