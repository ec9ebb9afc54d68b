"""A player's remembered decisions, weighted so that old ones fade."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from adaptivepac.players.model.behaviour import HABIT, LAGS, REST_CONTEXTS, SEEN, WIDTH, observe
from adaptivepac.sim.context import Context
from adaptivepac.sim.log import GameLog
from adaptivepac.sim.maze import STAY
from adaptivepac.sim.replay import rewound

MOST_DECISIONS = 3000
HALF_LIFE = 1500  # steps

Floats = NDArray[np.float64]
_Observed = tuple[NDArray[np.void], NDArray[np.float32]]

_observed: WeakKeyDictionary[GameLog, _Observed] = WeakKeyDictionary()


def _observe(log: GameLog) -> _Observed:
    if log not in _observed:
        count = min(log.steps, MOST_DECISIONS)
        seen, features = np.zeros(count, SEEN), np.zeros((LAGS, count, 4, WIDTH), np.float32)
        tables, position, moves = rewound(log)
        observe(tables, position, moves, Context(position), seen, features)
        _observed[log] = seen, features
    return _observed[log]


def _shares(counts: Floats) -> Floats:
    return np.asarray(counts / (counts.sum(-1, keepdims=True) + 1))


@dataclass(frozen=True)
class Evidence:
    seen: NDArray[np.void]
    features: NDArray[np.float32]
    weight: Floats
    game: NDArray[np.int64]

    @classmethod
    def of(cls, logs: Sequence[GameLog], most: int = MOST_DECISIONS) -> "Evidence":
        """The last `most` decisions in these games."""
        parts: list[_Observed] = []
        left = min(most, MOST_DECISIONS)
        for log in reversed(logs):
            if left > 0:
                seen, features = _observe(log)
                parts.insert(0, (seen[-left:], features[:, -left:]))
                left -= len(seen)
        game = np.repeat(np.arange(len(parts)), [len(seen) for seen, _ in parts])
        evidence = cls(
            seen=np.concatenate([seen for seen, _ in parts]),
            features=np.concatenate([features for _, features in parts], axis=1),
            weight=0.5 ** (np.arange(len(game))[::-1] / HALF_LIFE),
            game=game,
        )
        evidence._fill_habits()
        return evidence

    def __len__(self) -> int:
        return len(self.seen)

    def only(self, kept: NDArray[np.bool_]) -> "Evidence":
        return replace(self, weight=self.weight * kept)

    def habits(self, cells: int) -> Floats:
        """How often each direction was taken, by cell and heading."""
        return _shares(self._counts(self.seen["place"], 5 * cells)).ravel()

    def rest_rates(self) -> Floats:
        """The chance of standing still in each context, shrunk towards that of similar ones."""
        context = self.seen["rest_context"]
        rests = np.bincount(context, self.weight * (self.seen["move"] == STAY), REST_CONTEXTS).reshape(4, -1)
        visits = np.bincount(context, self.weight, REST_CONTEXTS).reshape(4, -1)
        similar = rests.sum(1, keepdims=True) / (visits.sum(1, keepdims=True) + 1)
        return np.asarray((rests + 3 * similar) / (visits + 3)).ravel()

    def _counts(self, keys: NDArray[np.integer], size: int) -> Floats:
        counts = np.bincount(5 * keys + self.seen["move"], self.weight, 5 * size)
        return np.asarray(counts.reshape(size, 5)[:, :STAY], float)

    def _fill_habits(self) -> None:
        """From the other games only, or the habit would merely repeat the move that it explains."""
        places, place = np.unique(self.seen["place"], return_inverse=True)
        pairs, pair = np.unique(self.game * len(places) + place, return_inverse=True)
        elsewhere = self._counts(place, len(places))[place] - self._counts(pair, len(pairs))[pair]
        self.features[..., HABIT] = _shares(elsewhere)
