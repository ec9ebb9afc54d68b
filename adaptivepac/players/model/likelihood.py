"""How well a modelled player explains real decisions, and how to explain them better."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from adaptivepac.players.model.features import mood_of
from adaptivepac.players.model.layout import (
    ALARM,
    FULL_ROOM,
    HORIZON,
    LAG,
    LAPSE,
    MOOD_STARTS,
    MOOD_WIDTHS,
    NARROW,
    ROOM,
    SLIP,
    SURVEYS,
    WEIGHT_COUNT,
    WEIGHTS,
    WIDTH,
)
from adaptivepac.players.model.observation import Features, Seen
from adaptivepac.sim.chance import COUNT, NTH
from adaptivepac.sim.native.jit import compiled, inlined
from adaptivepac.sim.scalars import int64

Floats = NDArray[np.float64]


class Sums(NamedTuple):
    """What a step of EM needs."""

    slope: Floats
    curvature: Floats
    """Both of the log likelihood in the weights; the curvature has its sign turned."""
    responsibilities: Floats
    """Rows of (moves that it explains, occasions for it), for slips, calm lapses and alarmed lapses."""

    @classmethod
    def zeros(cls, weights: int = WEIGHT_COUNT) -> "Sums":
        return cls(np.zeros(weights), np.zeros((weights, weights)), np.zeros((3, 2)))


@inlined
def _room_features(free: float, horizon: float) -> tuple[float, float]:
    return min(free, horizon) / max(horizon, 1), 1.0 * (free >= horizon)


@inlined
def _scores(features: Features, weights: Floats, width: np.uint64, horizon: float) -> tuple[float, ...]:
    """Of all four directions in one loop, which is several times as fast as one after the other."""
    up = down = left = right = 0.0
    for feature in range(width):
        weight = weights[feature] if feature != ROOM else 0.0
        up, down = up + weight * features[0, feature], down + weight * features[1, feature]
        left, right = left + weight * features[2, feature], right + weight * features[3, feature]
    return (
        up + _room_score(features[0, ROOM], weights, horizon),
        down + _room_score(features[1, ROOM], weights, horizon),
        left + _room_score(features[2, ROOM], weights, horizon),
        right + _room_score(features[3, ROOM], weights, horizon),
    )


@inlined
def _room_score(free: float, weights: Floats, horizon: float) -> float:
    share, full = _room_features(free, horizon)
    return float(share * weights[ROOM] + full * weights[FULL_ROOM])


@compiled
def log_likelihood(
    seen: Seen,
    features: Features,
    weight: Floats,
    traits: Floats,
    chances: Floats,
    slope: Floats,
    curvature: Floats,
    responsibilities: Floats,
) -> float:
    """Of the moves made. `chances` is left with the chance of each direction in the last decision.

    Unless `slope` is empty, it also adds to the `Sums`.
    """
    lag, horizon, alarm = int64(traits[LAG]), traits[HORIZON], int64(traits[ALARM])
    rows, meant = np.zeros((4, WIDTH)), np.zeros(4)
    total = 0.0
    for step in range(len(seen)):
        decision = seen[step]
        move, exits, heading = int64(decision["move"]), int64(decision["exits"]), int64(decision["heading"])
        options = int64(COUNT[exits])
        if not exits >> move & 1 or options < 2 or weight[step] == 0:
            continue
        alarmed = int64(decision["alarms"][lag]) >> alarm & 1
        mood = mood_of(exits, alarmed, decision["bold"])
        first, width = (
            np.uint64(MOOD_STARTS[mood]),
            np.uint64(MOOD_WIDTHS[mood] if traits[SURVEYS] else NARROW),
        )
        scores = _scores(features[lag, step], traits[np.uint64(WEIGHTS) + first :], width, horizon)
        top = odds = 0.0
        for nth in range(options):
            meant[nth] = scores[NTH[exits, nth]]
            top = max(top, meant[nth]) if nth else meant[nth]
        for nth in range(options):
            meant[nth] = np.exp(meant[nth] - top) if meant[nth] < top else 1.0
            odds += meant[nth]

        slip, lapse = traits[SLIP] * (exits >> heading & 1), traits[LAPSE + alarmed]
        lapsed, on_purpose, chosen = (1 - slip) * lapse / options, (1 - slip) * (1 - lapse), 0
        for nth in range(options):
            direction, meant[nth] = int64(NTH[exits, nth]), meant[nth] / odds
            chances[direction] = slip * (direction == heading) + lapsed + on_purpose * meant[nth]
            chosen = nth if direction == move else chosen
        total += weight[step] * np.log(chances[move])
        if len(slope) == 0:
            continue

        share = weight[step] / chances[move]
        deliberate = share * on_purpose * meant[chosen]
        if exits >> heading & 1:
            # A slip shows only where the player meant to turn. Counting just those makes EM quick.
            missed_turn = share * slip * (1 - chances[move]) / (1 - slip) if move == heading else 0.0
            responsibilities[0, 0] += missed_turn
            responsibilities[0, 1] += missed_turn if move == heading else weight[step]
        responsibilities[1 + alarmed, 0] += share * lapsed
        responsibilities[1 + alarmed, 1] += share * lapsed + deliberate
        for nth in range(options):
            for feature in range(width):
                rows[nth, feature] = features[lag, step, NTH[exits, nth], feature]
            rows[nth, ROOM], rows[nth, FULL_ROOM] = _room_features(rows[nth, ROOM], horizon)
        for feature in range(width):
            expected = 0.0
            for nth in range(options):
                expected += meant[nth] * rows[nth, feature]
            for nth in range(options):
                rows[nth, feature] -= expected
            slope[first + feature] += deliberate * rows[chosen, feature]
        for nth in range(options):
            for feature in range(width):
                spread = deliberate * meant[nth] * rows[nth, feature]
                if abs(spread) > 1e-9:
                    for other in range(width):
                        curvature[first + feature, first + other] += spread * rows[nth, other]
    return total
