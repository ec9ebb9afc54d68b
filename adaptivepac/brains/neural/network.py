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


@Policy
def network(tables: Tables, position: Position, context: Context, weights: Weights, ghost: int) -> int:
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
    return best_of(allowed(tables, position, ghost), up, down, left, right)
