"""Corrects the imagined catch rate by what happens in real games.

The real risk of capture at each step is taken to be the imagined one times a ratio. The
ratio is estimated from the captures that were expected in the steps really played, and those
that came.
"""

import numpy as np
from numpy.typing import NDArray

from adaptivepac.brains.contract import State
from adaptivepac.brains.lesson import Lesson
from adaptivepac.players.model.player_model import PlayerModel
from adaptivepac.sim.log import Results
from adaptivepac.sim.rules import CAUGHT

Floats = NDArray[np.float64]

SPANS = 20
_HALF_LIFE = 15  # times t_max
_SIZED_UP = 150  # steps that the model must have seen before its forecasts are held against it

_LOG_RATIOS = np.linspace(-2.5, 2.5, 101)


def _prior(familiar: bool) -> Floats:
    """A model is about right or far off: a narrow and a wide normal in the log ratio.

    It is seldom far off for a familiar kind of player, and then a quick correction only chases luck.
    """
    normals = ((0.9, 0.15), (0.1, 0.8)) if familiar else ((0.6, 0.2), (0.4, 0.8))
    density = np.sum(
        [share / width * np.exp(-0.5 * (_LOG_RATIOS / width) ** 2) for share, width in normals], 0
    )
    return np.asarray(density)


def _span(steps: NDArray[np.integer], limit: int) -> NDArray[np.int64]:
    return np.minimum(steps.astype(np.int64) * SPANS // limit, SPANS - 1)


def risks(results: Results, limit: int) -> Floats:
    """The chance of capture per step, in each of SPANS equal spans of a game."""
    edges = np.arange(SPANS + 1) * limit / SPANS
    exposure = np.diff(np.minimum(results["steps"][:, np.newaxis], edges)).sum(0)
    captures = np.bincount(_span(results["steps"][results["outcome"] == CAUGHT] - 1, limit), minlength=SPANS)
    return np.asarray((captures + 0.1) / (exposure + 0.1 * limit))


def tallied(tally: Floats, risk: Floats, lesson: Lesson) -> Floats:
    """(Expected, real) captures, after the steps that were played since the last round."""
    expected, real, limit = 0.0, 0, lesson.rules.limit(lesson.maze)
    for log, first in lesson.stretches(lesson.new_steps):
        expected += risk[_span(np.arange(first, log.steps), limit)].sum()
        real += log.outcome == CAUGHT
    fading = 0.5 ** (lesson.new_steps / (_HALF_LIFE * lesson.parameters.t_max))
    return np.asarray(fading * tally + (expected, real))


def risk_ratio(tally: Floats, familiar: bool) -> float:
    expected, real = tally
    support = real * _LOG_RATIOS - expected * np.exp(_LOG_RATIOS)
    belief = _prior(familiar) * np.exp(support - support.max())
    return float(np.exp((belief * _LOG_RATIOS).sum() / belief.sum()))


def reviewed(state: State, lesson: Lesson) -> tuple[Floats, float]:
    """The state's `tally` brought up to date, and the ratio that follows from it."""
    known_since = PlayerModel.from_arrays(lesson.player_model).since
    _ = lesson.arena  # fits the model, which may find that someone else is playing
    model = PlayerModel.from_arrays(lesson.player_model)
    same_player = model.since == known_since and lesson.steps - lesson.new_steps - model.since >= _SIZED_UP
    tally = tallied(state["tally"], state["risk"], lesson) if same_player and "risk" in state else np.zeros(2)
    return tally, risk_ratio(tally, model.is_familiar)


def scaled(catch_rate: float, ratio: float) -> float:
    """The catch rate if the risk at every step were `ratio` times as high."""
    return float(1 - (1 - catch_rate) ** ratio)
