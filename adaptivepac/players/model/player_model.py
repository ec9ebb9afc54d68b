"""Keeps the model of the player up to date, round after round.

A player model is a few arrays that a brain file can store; habits are recounted from the kept games.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from adaptivepac.players.model.behaviour import (
    ALARM,
    ALARMS,
    CALM,
    HABITS,
    HORIZON,
    LAG,
    LAGS,
    LAPSE,
    REST,
    SLIP,
    modelled,
)
from adaptivepac.players.model.evidence import Evidence
from adaptivepac.players.model.fit import Fit, fit_afresh, likelihood, polish, restructure, shipped_families
from adaptivepac.sim.context import MAX_ROOM
from adaptivepac.sim.log import GameLog
from adaptivepac.sim.maze import Maze
from adaptivepac.sim.policy import Actor

Arrays = dict[str, NDArray[Any]]

_FEW_DECISIONS = 300
_CHANGE_SUPPORT = 12.0  # log odds by which two players must explain the games better than one


@dataclass(frozen=True)
class PlayerModel:
    traits: NDArray[np.float64]
    """In the layout of `behaviour`, up to the habits."""
    family: int = 0
    since: int = 0
    """The step of play at which this player took over."""
    fitted_at: int = 0

    @property
    def is_familiar(self) -> bool:
        """Whether a narrow family of the prior fits best, and not the broad first one."""
        return self.family > 0

    @classmethod
    def unknown(cls) -> "PlayerModel":
        return cls(np.pad(shipped_families()[0].traits, (0, HABITS - REST)))

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]]) -> "PlayerModel":
        """Raises ValueError for arrays that compiled code could not safely use."""
        if not arrays:
            return cls.unknown()
        if {key: array.shape for key, array in arrays.items()} != {"traits": (HABITS,), "counters": (3,)}:
            raise ValueError("the model of the player has the wrong shape")
        traits, (family, since, fitted_at) = arrays["traits"].astype(float), map(int, arrays["counters"])
        rates = np.concatenate([traits[SLIP:CALM], traits[REST:]])
        bounds = {LAG: LAGS, HORIZON: MAX_ROOM, ALARM: ALARMS}
        if not (
            all(traits[trait] in range(bound) for trait, bound in bounds.items())
            and ((rates >= 0) & (rates < 1)).all()
            and (traits[LAPSE:CALM] > 0).all()
            and (abs(traits) < 1e6).all()
            and family in range(len(shipped_families()))
            and 0 <= since <= fitted_at
        ):
            raise ValueError("the model of the player holds a value out of range")
        return cls(traits, family, since, fitted_at)

    def to_arrays(self) -> Arrays:
        return {"traits": self.traits, "counters": np.array([self.family, self.since, self.fitted_at])}

    def actor(self, maze: Maze, evidence: Evidence | None = None) -> Actor:
        cells = int(maze.reachable.sum())
        habits = np.zeros(20 * cells) if evidence is None else evidence.habits(cells)
        return Actor(modelled, np.concatenate([self.traits, habits]))


def _best(fits: Sequence[Fit]) -> Fit:
    return max(fits, key=lambda fit: fit.support)


def _afresh(evidence: Evidence) -> Fit:
    return _best([fit_afresh(evidence, family) for family in shipped_families()])


def _newcomer(evidence: Evidence, present: Fit) -> tuple[int, Fit] | None:
    """If someone else seems to have played the last games: how many decisions are theirs, and their fit."""
    recent = evidence.game >= min(evidence.game[-1] - 2, evidence.game[-min(len(evidence), _FEW_DECISIONS)])
    if (~recent).sum() < _FEW_DECISIONS:
        return None
    earlier = evidence.only(~recent)
    old = polish(earlier, restructure(earlier, present.traits), present.family, most_steps=5)
    new = _afresh(evidence.only(recent))
    if old.support + new.support <= present.support + _CHANGE_SUPPORT:
        return None

    # The first of the recent games may still be the old player's.
    def advantage(games: NDArray[np.bool_]) -> float:
        return likelihood(evidence.only(games), new.traits) - likelihood(evidence.only(games), old.traits)

    theirs = max((evidence.game >= first for first in np.unique(evidence.game[recent])), key=advantage)
    return int(theirs.sum()), _afresh(evidence.only(theirs))


def updated(
    player_model: PlayerModel, logs: Sequence[GameLog], steps: int, turn: int
) -> tuple[PlayerModel, Evidence]:
    """After `steps` steps of play, which end with `logs`. `turn` rotates the rival explanations."""
    families, since = shipped_families(), min(player_model.since, steps - 1)
    evidence = Evidence.of(logs, steps - since)
    fits = [
        polish(evidence, restructure(evidence, player_model.traits[:REST]), families[player_model.family], 3)
    ]
    rivals = families if len(evidence) < _FEW_DECISIONS else [families[turn % len(families)]]
    fit = _best(fits + [fit_afresh(evidence, rival, turn // len(families) % ALARMS) for rival in rivals])

    new_game_began = logs[-1].steps <= steps - player_model.fitted_at
    if new_game_began and (newcomer := _newcomer(evidence, fit)):
        decisions, fit = newcomer
        since, evidence = steps - decisions, Evidence.of(logs, decisions)
    traits = np.concatenate([fit.traits, evidence.rest_rates()])
    return PlayerModel(traits, families.index(fit.family), since, steps), evidence
