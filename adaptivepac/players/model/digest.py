"""What a run of play says about a player, in a form that outlasts the games and their maze."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from adaptivepac.players.model.layout import MOOD_OF_WEIGHT, REST, REST_CONTEXTS, SLIP, WEIGHT_COUNT, WEIGHTS
from adaptivepac.players.model.likelihood import Floats, Sums

Arrays = dict[str, NDArray[Any]]
Singles = NDArray[np.float32]

_STUBBORNNESS = 0.01  # log odds, for each step digested, against a change in one trait of the structure
TRIANGLE = np.nonzero(np.triu(MOOD_OF_WEIGHT[:, np.newaxis] == MOOD_OF_WEIGHT))
_SHAPES = {
    "structure": (SLIP,),
    "information": (WEIGHT_COUNT,),
    "cholesky": (len(TRIANGLE[0]),),
    "responsibilities": (3, 2),
    "rests": (2, REST_CONTEXTS),
}


@dataclass(frozen=True, eq=False)
class Digest:
    """A Laplace approximation: the log likelihood of the weights w is information · w - |cholesky w|² / 2."""

    structure: Singles
    """The lag, horizon, alarm and surveying under which the weights were fitted."""
    information: Singles
    cholesky: Singles
    """The upper Cholesky factor of the curvature: the triangle of each mood, packed."""
    responsibilities: Singles
    rests: Singles
    """Stops, and then steps, by context."""

    @classmethod
    def of(cls, traits: Floats, sums: Sums, rests: Floats) -> "Digest":
        """The digest of the sums that were taken at these traits."""
        curvature = (sums.curvature + sums.curvature.T) / 2 + 1e-4 * np.eye(WEIGHT_COUNT)
        information = sums.slope + curvature @ traits[WEIGHTS:REST]
        parts = (
            traits[:SLIP],
            information,
            np.linalg.cholesky(curvature).T[TRIANGLE],
            sums.responsibilities,
            rests,
        )
        singles = {name: part.astype(np.float32) for name, part in zip(_SHAPES, parts, strict=True)}
        return cls(**singles)

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]], prefix: str) -> "Digest":
        """Raises KeyError for a missing or misshapen array, and ValueError for a value out of range."""
        parts = {name: arrays[prefix + name] for name in _SHAPES}
        if any(parts[name].shape != shape for name, shape in _SHAPES.items()):
            raise KeyError(prefix)
        responsibilities, rests = parts["responsibilities"].T, parts["rests"]
        if not (
            all((abs(part) < 1e7).all() for part in parts.values())
            and (abs(parts["cholesky"]) < 1e4).all()
            and all(((some >= 0) & (some <= whole)).all() for some, whole in (responsibilities, rests))
        ):
            raise ValueError
        return cls(**{name: part.astype(np.float32) for name, part in parts.items()})

    def to_arrays(self, prefix: str) -> Arrays:
        return {prefix + name: getattr(self, name) for name in _SHAPES}

    @cached_property
    def steps(self) -> float:
        """The steps of play that it stands for, after fading."""
        return float(self.rests[1].sum())

    @cached_property
    def curvature(self) -> Floats:
        cholesky = np.zeros((WEIGHT_COUNT, WEIGHT_COUNT))
        cholesky[TRIANGLE] = self.cholesky
        return cholesky.T @ cholesky

    def faded(self, share: float) -> "Digest":
        fading = {
            name: getattr(self, name) * np.float32(share)
            for name in ("information", "responsibilities", "rests")
        }
        return replace(self, cholesky=self.cholesky * np.float32(share**0.5), **fading)

    def log_likelihood(self, traits: Floats) -> float:
        """It is exact up to an added constant."""
        if not self.steps:
            return 0.0
        weights, changes = traits[WEIGHTS:REST], np.count_nonzero(traits[:SLIP] != self.structure)
        return float(
            (self.information - self.curvature @ weights / 2) @ weights - _STUBBORNNESS * self.steps * changes
        )

    def sums(self, traits: Floats) -> Sums:
        slope = self.information - self.curvature @ traits[WEIGHTS:REST]
        return Sums(slope, self.curvature.copy(), self.responsibilities.astype(float))


NOTHING = Digest(**{name: np.zeros(shape, np.float32) for name, shape in _SHAPES.items()})
