"""What a run of play says about a player, in a form that outlasts the games and their maze."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from adaptivepac.players.model.habits import MOST_HABITS, Habits
from adaptivepac.players.model.layout import MOOD_OF_WEIGHT, REST, REST_CONTEXTS, SLIP, WEIGHT_COUNT, WEIGHTS
from adaptivepac.players.model.likelihood import Floats, Sums

Arrays = dict[str, NDArray[Any]]
Singles = NDArray[np.float32]

_STUBBORNNESS = 0.01  # log odds, for each step digested, against a change in one trait of the structure
_TRIANGLE = np.nonzero(np.triu(MOOD_OF_WEIGHT[:, np.newaxis] == MOOD_OF_WEIGHT))
_SHAPES = {
    "structure": (SLIP,),
    "pull": (WEIGHT_COUNT,),
    "root": (len(_TRIANGLE[0]),),
    "blame": (3, 2),
    "rests": (2, REST_CONTEXTS),
}


@dataclass(frozen=True, eq=False)
class Digest:
    """The log likelihood of the weights w is kept to second order, as pull · w - |root w|² / 2."""

    structure: Singles
    """Under which the weights were fitted."""
    pull: Singles
    root: Singles
    """The triangle of each mood, packed."""
    blame: Singles
    rests: Singles
    """Stops, and then steps, by context."""
    habits: Habits

    @classmethod
    def of(cls, traits: Floats, sums: Sums, rests: Floats, habits: Habits) -> "Digest":
        """From the sums at these traits."""
        curvature = (sums.curvature + sums.curvature.T) / 2 + 1e-4 * np.eye(WEIGHT_COUNT)
        pull = sums.slope + curvature @ traits[WEIGHTS:REST]
        parts = traits[:SLIP], pull, np.linalg.cholesky(curvature).T[_TRIANGLE], sums.blame, rests
        singles = {name: part.astype(np.float32) for name, part in zip(_SHAPES, parts, strict=True)}
        return cls(**singles, habits=habits)

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]], prefix: str) -> "Digest":
        """Raises KeyError for a missing or misshapen array, and ValueError for a value out of range."""
        parts = {name: arrays[prefix + name] for name in _SHAPES}
        keys, counts = arrays[prefix + "habit_keys"], arrays[prefix + "habit_counts"]
        if keys.ndim != 1 or keys.shape != counts.shape or len(keys) > MOST_HABITS:
            raise KeyError("habit_keys")
        if any(parts[name].shape != shape for name, shape in _SHAPES.items()):
            raise KeyError(prefix)
        blame, rests = parts["blame"].T, parts["rests"]
        if not (
            all((abs(part) < 1e7).all() for part in (*parts.values(), counts))
            and (abs(parts["root"]) < 1e4).all()
            and all(((some >= 0) & (some <= whole)).all() for some, whole in (blame, rests))
            and (counts >= 0).all()
            and keys.dtype.kind == "i"
        ):
            raise ValueError
        singles = {name: part.astype(np.float32) for name, part in parts.items()}
        return cls(**singles, habits=Habits(keys.astype(np.int64), counts.astype(np.float32)))

    def to_arrays(self, prefix: str) -> Arrays:
        arrays = {name: getattr(self, name) for name in _SHAPES}
        arrays |= {"habit_keys": self.habits.keys, "habit_counts": self.habits.counts}
        return {prefix + name: array for name, array in arrays.items()}

    @cached_property
    def steps(self) -> float:
        """As they count after fading."""
        return float(self.rests[1].sum())

    @cached_property
    def curvature(self) -> Floats:
        root = np.zeros((WEIGHT_COUNT, WEIGHT_COUNT))
        root[_TRIANGLE] = self.root
        return root.T @ root

    def faded(self, share: float) -> "Digest":
        """Habits stay, since those on one maze grow no older while another is played."""
        fading = {name: getattr(self, name) * np.float32(share) for name in ("pull", "blame", "rests")}
        return replace(self, root=self.root * np.float32(share**0.5), **fading)

    def log_likelihood(self, traits: Floats) -> float:
        """Up to a constant."""
        if not self.steps:
            return 0.0
        weights, changes = traits[WEIGHTS:REST], np.count_nonzero(traits[:SLIP] != self.structure)
        return float(
            (self.pull - self.curvature @ weights / 2) @ weights - _STUBBORNNESS * self.steps * changes
        )

    def sums(self, traits: Floats) -> Sums:
        slope = self.pull - self.curvature @ traits[WEIGHTS:REST]
        return Sums(slope, self.curvature.copy(), self.blame.astype(float))


NOTHING = Digest(**{name: np.zeros(shape, np.float32) for name, shape in _SHAPES.items()}, habits=Habits())
