"""An agent's rules, and which of them fires."""

import numpy as np
from numpy import int32
from numpy.typing import NDArray

from adaptivepac.brains.kit import (
    Actor,
    Context,
    Policy,
    Position,
    Tables,
    Weights,
    allowed,
    any_of,
    float32,
    ghost_bits,
    inlined,
    int64,
    published_senses,
    shared,
    spread_ways,
)

RuleSet = NDArray[np.int16]
"""A row for each rule: its situation (ΔxP, ΔyP, ΔxC, ΔyC), then its move."""
Situation = tuple[int, int, int, int]

MOVE, COLUMNS = 4, 5
ANY_MOVE = 15
PLAYER_WEIGHT = 16  # a cell's difference in ΔP counts as much as four cells' in ΔC

# A rule's rank is one integer, so that finding the least compiles to vector instructions:
# whether its move is barred, then its squared distance, then its number.
_NUMBER_BITS, _BARRED = 10, 1 << 20


def packed(rule_sets: RuleSet, spreading: int = 0) -> Weights:
    """A row of weights for each agent: the count of its rules, then their columns one after another.

    Ghosts that spread have their spreading last.
    """
    agents, rules, _ = rule_sets.shape
    columns = rule_sets.transpose(0, 2, 1).reshape(agents, -1)
    last = np.full((agents, min(spreading, 1)), spreading)
    return np.ascontiguousarray(np.column_stack([np.full(agents, rules), columns, last]), float32)


def spreading_of(weights: Weights) -> int:
    return int(weights[0, -1]) if (weights.shape[1] - 1) % COLUMNS == 1 else 0


@shared
def nearest(agent: Weights, situation: Situation, directions: int) -> int:
    """The rule nearest to a situation among those with one of these moves, or failing that among all."""
    rules = np.uint64(agent[0])
    first = np.uint64(1)
    least = int32(2**31 - 1)
    for rule in range(rules):
        at = first + np.uint64(rule)
        player_x = agent[at] - float32(situation[0])
        player_y = agent[at + rules] - float32(situation[1])
        ghost_x = agent[at + np.uint64(2) * rules] - float32(situation[2])
        ghost_y = agent[at + np.uint64(3) * rules] - float32(situation[3])
        move = int32(agent[at + np.uint64(MOVE) * rules])
        squared = float32(PLAYER_WEIGHT) * (player_x * player_x + player_y * player_y)
        squared += ghost_x * ghost_x + ghost_y * ghost_y
        barred = int32(int32(~directions) >> (move & 3)) & 1
        rank = int32(min(int32(squared), int32(_BARRED - 1)) + barred * _BARRED)
        least = min(least, int32(rank << _NUMBER_BITS | rule))
    return int64(least) & (1 << _NUMBER_BITS) - 1


@inlined
def _move_of(agent: Weights, rule: int) -> int:
    return int64(agent[1 + MOVE * int64(agent[0]) + rule]) & 3


@inlined
def _follow(tables: Tables, position: Position, agent: Weights, ghost: int, directions: int) -> int:
    move = _move_of(agent, nearest(agent, published_senses(tables, position, ghost), directions))
    return move if directions >> move & 1 else any_of(directions, ghost_bits(position))


@Policy
def follow_rules(tables: Tables, position: Position, context: Context, agent: Weights, ghost: int) -> int:
    return _follow(tables, position, agent, ghost, allowed(tables, position, ghost))


@Policy
def follow_rules_apart(
    tables: Tables, position: Position, context: Context, agent: Weights, ghost: int
) -> int:
    spreading = int64(agent[1 + COLUMNS * int64(agent[0])])
    return _follow(tables, position, agent, ghost, spread_ways(tables, position, ghost, spreading))


def team_of(weights: Weights) -> Actor:
    return Actor(follow_rules_apart if spreading_of(weights) else follow_rules, weights)
