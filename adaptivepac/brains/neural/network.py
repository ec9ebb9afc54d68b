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
    int64,
    published_senses,
    spread_ways,
)

INPUTS, HIDDEN, OUTPUTS = 4, 5, 4
# Each hidden unit's input weights and bias, then each output's hidden weights and bias.
_OUTPUT_LAYER = HIDDEN * (INPUTS + 1)
WEIGHTS = _OUTPUT_LAYER + OUTPUTS * (HIDDEN + 1)
WEIGHT_LIMIT = 5.0
_PLAIN_GAIN = 4.0  # under the limit, so that a mutation can go either way
_WAYS = ((0, -1), (0, 1), (-1, 0), (1, 0))  # of the outputs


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
def spreading_network(
    tables: Tables, position: Position, context: Context, weights: Weights, ghost: int
) -> int:
    spreading = int64(weights[WEIGHTS])
    return _best_way(tables, position, weights, ghost, spread_ways(tables, position, ghost, spreading))


def with_spreading(team: Weights, spreading: int) -> Weights:
    """Returns the team with this spreading after each row. For none, it is the team as it is."""
    if not spreading:
        return team
    return np.column_stack([team[:, :WEIGHTS], np.full(len(team), spreading)]).astype(np.float32)


def _layers(weights: Weights) -> tuple[Weights, Weights]:
    """Views with a row for each unit, whose bias comes last."""
    return weights[:_OUTPUT_LAYER].reshape(HIDDEN, -1), weights[_OUTPUT_LAYER:WEIGHTS].reshape(OUTPUTS, -1)


def plain_network(to_player: float, to_ghost: float) -> Weights:
    """Pulled towards the player and towards the closest other ghost, by amounts from -1 to 1.

    Four hidden units each pass on one sense.
    """
    weights = np.zeros(WEIGHTS, np.float32)
    hidden, outputs = _layers(weights)
    hidden[range(INPUTS), range(INPUTS)], hidden[:INPUTS, -1] = _PLAIN_GAIN, -_PLAIN_GAIN / 2
    outputs[:, :INPUTS] = -_PLAIN_GAIN * np.kron([to_player, to_ghost], _WAYS)
    outputs[:, -1] = -outputs[:, :INPUTS].sum(axis=1) / 2
    return weights


def recentred(parent: Weights, mutant: Weights) -> Weights:
    """Moves the mutant's biases to make up for its changed weights, for a player on the ghost's own cell.

    Inputs and hidden units lie around 0.5 and not 0. So a changed weight would otherwise act mostly as
    a changed bias, and give the ghost a liking for one direction wherever the player is.
    """
    centred = mutant.copy()
    inputs = np.full(INPUTS, 0.5)
    for old, new in zip(_layers(parent), _layers(centred), strict=True):
        new[:, -1] -= (new - old)[:, :-1] @ inputs
        inputs = 1 / (1 + np.exp(-(new[:, :-1] @ inputs + new[:, -1])))
    return np.clip(centred, -WEIGHT_LIMIT, WEIGHT_LIMIT)
