"""How well a modelled player explains real decisions, and how to explain them better."""

import numpy as np
from numpy.typing import NDArray

from adaptivepac.players.model.behaviour import (
    ALARM,
    CALM,
    FULL_ROOM,
    HORIZON,
    LAG,
    LAPSE,
    ROOM,
    SLIP,
    WIDTH,
)
from adaptivepac.players.model.evidence import Floats
from adaptivepac.sim.chance import COUNT, NTH
from adaptivepac.sim.jit import compiled
from adaptivepac.sim.maze import STAY
from adaptivepac.sim.scalars import int64


@compiled
def log_likelihood(
    seen: NDArray[np.void],
    features: NDArray[np.float32],
    weight: Floats,
    traits: Floats,
    slope: Floats,
    curvature: Floats,
    tallies: Floats,
) -> float:
    """Of the moves made. Unless `slope` is empty, it also adds up what a step of EM needs.

    That is the slope and curvature in the calm and alarmed weights, and rows of (blamed on it,
    chances for it) for slips, calm lapses and alarmed lapses.
    """
    lag, horizon, alarm = int64(traits[LAG]), traits[HORIZON], int64(traits[ALARM])
    rows, chances, mean = np.zeros((4, WIDTH)), np.zeros(4), np.zeros(WIDTH)
    total = 0.0
    for step in range(len(seen)):
        decision = seen[step]
        move, exits, heading = int64(decision["move"]), int64(decision["exits"]), int64(decision["heading"])
        options = int64(COUNT[exits])
        if move == STAY or options < 2 or weight[step] == 0:
            continue
        alarmed = int64(decision["alarms"][lag]) >> alarm & 1
        chosen, top = 0, -np.inf
        for nth in range(options):
            direction = int64(NTH[exits, nth])
            for feature in range(ROOM):
                rows[nth, feature] = features[lag, step, direction, feature]
            free = features[lag, step, direction, ROOM]
            rows[nth, ROOM] = min(free, horizon) / max(horizon, 1)
            rows[nth, FULL_ROOM] = free >= horizon
            score = 0.0
            for feature in range(WIDTH):
                score += rows[nth, feature] * traits[CALM + alarmed * WIDTH + feature]
            chances[nth], top = score, max(top, score)
            chosen = nth if direction == move else chosen
        odds = 0.0
        for nth in range(options):
            chances[nth] = np.exp(chances[nth] - top)
            odds += chances[nth]

        may_slip = exits >> heading & 1
        slip, lapse = traits[SLIP] * may_slip, traits[LAPSE + alarmed]
        slipped, lapsed = slip * (move == heading), (1 - slip) * lapse / options
        meant = (1 - slip) * (1 - lapse) * chances[chosen] / odds
        chance = slipped + lapsed + meant
        total += weight[step] * np.log(chance)
        if len(slope) == 0:
            continue

        share = weight[step] / chance
        tallies[0, 0] += share * slipped
        tallies[0, 1] += weight[step] * may_slip
        tallies[1 + alarmed, 0] += share * lapsed
        tallies[1 + alarmed, 1] += share * (lapsed + meant)
        for feature in range(WIDTH):
            expected = 0.0
            for nth in range(options):
                expected += chances[nth] / odds * rows[nth, feature]
            mean[feature] = expected
            slope[alarmed, feature] += share * meant * (rows[chosen, feature] - expected)
        for nth in range(options):
            scale = share * meant * chances[nth] / odds
            if scale > 1e-7:
                for feature in range(WIDTH):
                    rows[nth, feature] -= mean[feature]
                for feature in range(WIDTH):
                    spread = scale * rows[nth, feature]
                    for other in range(WIDTH):
                        curvature[alarmed, feature, other] += spread * rows[nth, other]
    return total
