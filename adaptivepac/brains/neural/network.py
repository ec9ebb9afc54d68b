"""The published 4-5-4 network that steers a neural ghost."""

import numpy as np

from adaptivepac.brains.kit import (
    Context,
    Policy,
    Position,
    Tables,
    Weights,
    allowed,
    best_of,
    float32,
    inlined,
    published_senses,
    unshared,
)

INPUTS, HIDDEN, OUTPUTS = 4, 5, 4
# Each hidden unit's input weights and bias, then each output's hidden weights and bias.
_OUTPUT_LAYER = HIDDEN * (INPUTS + 1)
WEIGHTS = _OUTPUT_LAYER + OUTPUTS * (HIDDEN + 1)
WEIGHT_LIMIT = 5.0


@inlined
def _scaled(delta: int, side: int) -> float:
    return float32(0.5) * (float32(delta) / float32(side) + float32(1))


@inlined
def _hidden(weights: Weights, unit: int, inputs: tuple[float, ...]) -> float:
    total = weights[unit * (INPUTS + 1) + INPUTS]
    for index in range(INPUTS):
        total += weights[unit * (INPUTS + 1) + index] * inputs[index]
    return float32(1) / (float32(1) + float32(np.exp(-total)))


@inlined
def _output(weights: Weights, unit: int, hidden: tuple[float, ...]) -> float:
    """Without its sigmoid, which would not change which output is highest."""
    total: float = weights[_OUTPUT_LAYER + unit * (HIDDEN + 1) + HIDDEN]
    for index in range(HIDDEN):
        total += weights[_OUTPUT_LAYER + unit * (HIDDEN + 1) + index] * hidden[index]
    return total


@inlined
def _best_way(tables: Tables, position: Position, weights: Weights, ghost: int, directions: int) -> int:
    player_dx, player_dy, ghost_dx, ghost_dy = published_senses(tables, position, ghost)
    inputs = (
        _scaled(player_dx, tables.width),
        _scaled(player_dy, tables.height),
        _scaled(ghost_dx, tables.width),
        _scaled(ghost_dy, tables.height),
    )
    hidden = (
        _hidden(weights, 0, inputs),
        _hidden(weights, 1, inputs),
        _hidden(weights, 2, inputs),
        _hidden(weights, 3, inputs),
        _hidden(weights, 4, inputs),
    )
    up, down = _output(weights, 0, hidden), _output(weights, 1, hidden)
    left, right = _output(weights, 2, hidden), _output(weights, 3, hidden)
    return best_of(directions, up, down, left, right)


@Policy
def network(tables: Tables, position: Position, context: Context, weights: Weights, ghost: int) -> int:
    return _best_way(tables, position, weights, ghost, allowed(tables, position, ghost))


@Policy
def parting_network(
    tables: Tables, position: Position, context: Context, weights: Weights, ghost: int
) -> int:
    """For a row with one number after the weights. Where that is 1, the ghost parts from its clones."""
    ways = unshared(tables, position, ghost) if weights[WEIGHTS] > 0 else allowed(tables, position, ghost)
    return _best_way(tables, position, weights, ghost, ways)


def with_parting(team: Weights, parts: bool = True) -> Weights:
    """The same networks as rows for `parting_network`."""
    return np.column_stack([team[:, :WEIGHTS], np.full(len(team), parts)]).astype(np.float32)


def recentred(before: Weights, after: Weights) -> Weights:
    """Moves each hidden bias to make up for its unit's changed input weights.

    The inputs lie around 0.5, so a changed weight would otherwise act mostly as a changed bias, and
    give the ghost a liking for one direction wherever the player is.
    """
    centred = after.copy()
    old, new = (weights[:_OUTPUT_LAYER].reshape(HIDDEN, INPUTS + 1) for weights in (before, centred))
    new[:, INPUTS] -= 0.5 * (new - old)[:, :INPUTS].sum(axis=1)
    return np.clip(centred, -WEIGHT_LIMIT, WEIGHT_LIMIT)
