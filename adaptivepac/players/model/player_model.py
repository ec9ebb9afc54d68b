"""All that is known of one player, as a few arrays that a file can store."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from adaptivepac.players.model.behaviour import modelled
from adaptivepac.players.model.digest import NOTHING, Arrays, Digest
from adaptivepac.players.model.layout import (
    ALARM,
    ALARMS,
    AT_JUNCTION,
    HORIZON,
    LAG,
    LAGS,
    LAPSE,
    MOOD_STARTS,
    REST,
    SLIP,
    SURVEYS,
    TRAIT_COUNT,
    TRAP,
    WEIGHTS,
)
from adaptivepac.players.model.prior import FAMILIES, PERSON, Prior, shipped_prior
from adaptivepac.players.model.recall import Recall
from adaptivepac.players.model.upgrades import upgraded
from adaptivepac.sim.context import MAX_ROOM
from adaptivepac.sim.maze import Maze
from adaptivepac.sim.policy import Actor

_COUNTERS = ("family", "since", "fitted_at", "digested_at", "refits", "maze")
_DODGING = -2.0  # log odds of keeping to a route, once it is drawn
_STRUCTURES = {LAG: LAGS, HORIZON: MAX_ROOM, ALARM: ALARMS, SURVEYS: 2}


@dataclass(frozen=True, eq=False)
class PlayerModel:
    traits: NDArray[np.float64]
    """`layout` says where each trait lies."""
    family: int = PERSON
    since: int = 0
    """The step of play at which this player took over."""
    fitted_at: int = 0
    digested_at: int = 0
    """The step up to which `earlier` stands for the games. Later ones are fitted from their logs."""
    refits: int = 0
    maze: int = 0
    """The key of the maze that was played at the last fit; 0 if unknown."""
    earlier: Digest = NOTHING
    whole: Digest = NOTHING
    """The digest of all play up to the last fit. It becomes `earlier` when those logs are dropped."""
    recall: Recall = field(default_factory=Recall)

    @property
    def dodges(self) -> bool:
        """Whether a drawn route makes this player less likely to take it at its last fork."""
        first = WEIGHTS + MOOD_STARTS[AT_JUNCTION] + TRAP
        return bool(self.traits[first : first + 3].sum() < _DODGING)

    @classmethod
    def unknown(cls, prior: Prior | None = None) -> "PlayerModel":
        """A typical person."""
        return cls(np.pad((prior or shipped_prior())[PERSON].traits, (0, TRAIT_COUNT - REST)))

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]]) -> "PlayerModel":
        """Raises ValueError for arrays that compiled code could not safely use."""
        if not arrays:
            return cls.unknown()
        try:
            arrays = upgraded(arrays)
            if (arrays["traits"].shape, arrays["counters"].shape) != ((TRAIT_COUNT,), (len(_COUNTERS),)):
                raise KeyError("traits")
            model = cls(
                arrays["traits"].astype(float),
                earlier=Digest.from_arrays(arrays, "earlier_"),
                whole=Digest.from_arrays(arrays, "whole_"),
                recall=Recall.checked(arrays["recall"]),
                **dict(zip(_COUNTERS, map(int, arrays["counters"]), strict=True)),
            )
            model._check()
        except KeyError:
            raise ValueError("the model of the player has the wrong shape") from None
        except ValueError:
            raise ValueError("the model of the player holds a value out of range") from None
        return model

    def to_arrays(self) -> Arrays:
        counters = np.array([getattr(self, name) for name in _COUNTERS], np.int64)
        digests = self.earlier.to_arrays("earlier_") | self.whole.to_arrays("whole_")
        return {"traits": self.traits, "counters": counters, "recall": self.recall.records, **digests}

    def actor(self, maze: Maze) -> Actor:
        return Actor(modelled, np.concatenate([self.traits, self.recall.table(maze)], dtype=np.float32))

    def forgetting(self, maze: Maze) -> "PlayerModel":
        """The same model with no memory of this person's routes on one maze."""
        return replace(self, recall=self.recall.without(maze))

    def handed_over(self, steps: int) -> "PlayerModel":
        """The same model, for a team that has had so many steps of play, none of which is to be fitted."""
        return replace(self, since=steps, fitted_at=steps, digested_at=steps, earlier=self.whole)

    def _check(self) -> None:
        traits = self.traits
        rates = np.concatenate([traits[SLIP:WEIGHTS], traits[REST:]])
        if not (
            all(traits[trait] in range(bound) for trait, bound in _STRUCTURES.items())
            and ((rates >= 0) & (rates < 1)).all()
            and (traits[LAPSE:WEIGHTS] > 0).all()
            and (abs(traits) < 1e6).all()
            and self.family in range(len(FAMILIES))
            and all(0 <= step <= self.fitted_at for step in (self.since, self.digested_at))
            and all(0 <= getattr(self, name) < 2**62 for name in _COUNTERS)
        ):
            raise ValueError
