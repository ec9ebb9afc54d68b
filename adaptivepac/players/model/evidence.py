"""A player's recent decisions, weighted so that old ones fade, on top of a digest of earlier play."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from adaptivepac.measures.earnest import earnest_steps
from adaptivepac.measures.trace import UNKNOWN, Trace
from adaptivepac.players.model.digest import NOTHING, Digest
from adaptivepac.players.model.layout import LEEWAYS, REST_CONTEXTS
from adaptivepac.players.model.likelihood import Floats, Sums, log_likelihood
from adaptivepac.players.model.observation import Features, Seen, note_votes, observe
from adaptivepac.players.model.recall import Recall
from adaptivepac.sim.maze import STAY
from adaptivepac.sim.tables import tables_of

MOST_DECISIONS = 3000
HALF_LIFE = 1500  # steps

_SUREST_REST = 0.999  # a stored rate must stay under 1, which rounding alone would reach
_NO_SUMS = Sums.zeros(0)
_Observed = tuple[Seen, Features, NDArray[np.bool_]]
_observed: WeakKeyDictionary[Trace, _Observed] = WeakKeyDictionary()


def _observe(trace: Trace) -> _Observed:
    """The last steps, and whether each of them counts."""
    if trace not in _observed:
        seen, features = observe(trace, MOST_DECISIONS)
        in_earnest = np.arange(trace.steps - len(seen), trace.steps) < earnest_steps(trace)
        _observed[trace] = seen, features, in_earnest & (seen["move"] != UNKNOWN)
    return _observed[trace]


def remembered(recall: Recall, traces: Sequence[Trace], steps: int, dodges: bool = False) -> Recall:
    """The recall after the last `steps` steps of these games on one maze.

    For a player who `dodges` traps, a move off a drawn route says nothing of their habits.
    """
    if steps <= 0:
        return recall
    parts = _latest(traces, steps)
    seen, counted = np.concatenate([part[0] for part in parts]), np.concatenate([part[2] for part in parts])
    if dodges:
        counted &= (seen["drawn_way"] == STAY) | (seen["drawn_way"] == seen["move"])
    return recall.after(traces[-1].maze, seen, counted)


def _latest(traces: Sequence[Trace], steps: int) -> list[_Observed]:
    parts: list[_Observed] = []
    left = min(steps, MOST_DECISIONS)
    for trace in reversed(traces):
        if left > 0:
            seen, features, counted = _observe(trace)
            parts.insert(0, (seen[-left:], features[:, -left:], counted[-left:]))
            left -= len(seen)
    return parts


@dataclass(frozen=True)
class Evidence:
    seen: Seen
    features: Features
    weight: Floats
    game: NDArray[np.int64]
    earlier: Digest

    @classmethod
    def of(
        cls, traces: Sequence[Trace], recall: Recall, steps: int = MOST_DECISIONS, earlier: Digest = NOTHING
    ) -> "Evidence":
        """The last `steps` steps of these games on one maze. The recall ends with them, the digest before."""
        parts = _latest(traces, steps)
        seen = np.concatenate([part[0] for part in parts])
        counted = np.concatenate([part[2] for part in parts])
        features = np.concatenate([part[1] for part in parts], axis=1)
        game = np.repeat(np.arange(len(parts)), [len(part[0]) for part in parts])
        weight, fading = counted * 0.5 ** (np.arange(len(seen))[::-1] / HALF_LIFE), 0.5 ** (steps / HALF_LIFE)
        maze = traces[-1].maze
        note_votes(tables_of(maze), seen, features, recall.table(maze), True)
        return cls(seen, features, weight, game, earlier.faded(fading))

    def __len__(self) -> int:
        return len(self.seen)

    def before(self, first: int) -> "Evidence":
        """The evidence before the game `first`, the digest included."""
        return replace(self, weight=self.weight * (self.game < first))

    def starting_at(self, first: int) -> "Evidence":
        return replace(self, weight=self.weight * (self.game >= first), earlier=NOTHING)

    def log_likelihood(self, traits: Floats) -> float:
        return self._of_decisions(traits, _NO_SUMS) + self.earlier.log_likelihood(traits)

    def sums(self, traits: Floats) -> tuple[float, Sums]:
        """The log likelihood, and what a step of EM needs."""
        sums = self.earlier.sums(traits)
        return self._of_decisions(traits, sums) + self.earlier.log_likelihood(traits), sums

    def digest(self, traits: Floats) -> Digest:
        return Digest.of(traits, self.sums(traits)[1], self._rests())

    def rest_rates(self) -> Floats:
        """The chance of standing still in each context, shrunk towards that of similar ones.

        Evidence carries only outwards: that a player rests far from the ghosts says nothing of resting
        beside one, and a model that did so would be caught where the player gets up and goes.
        """
        rests, visits = self._rests().reshape(2, 4, 2, -1)
        similar, nearer = np.zeros((4, 1, len(LEEWAYS))), np.zeros(4)
        for band in range(len(LEEWAYS)):
            nearer = (rests[..., band].sum(1) + nearer) / (visits[..., band].sum(1) + 1)
            similar[:, 0, band] = nearer
        return np.asarray(np.minimum((rests + 3 * similar) / (visits + 3), _SUREST_REST)).ravel()

    def _rests(self) -> Floats:
        weights = self.weight * (self.seen["move"] == STAY), self.weight
        recent = [np.bincount(self.seen["rest_context"], weight, REST_CONTEXTS) for weight in weights]
        return np.asarray(np.array(recent) + self.earlier.rests)

    def _of_decisions(self, traits: Floats, sums: Sums) -> float:
        return log_likelihood(self.seen, self.features, self.weight, traits, np.zeros(4), *sums)
