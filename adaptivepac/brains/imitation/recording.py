"""The decisions in a game's log, each with the reward that followed it."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from adaptivepac.brains.imitation.rule_set import COLUMNS, MOVE, RuleSet
from adaptivepac.brains.imitation.settings import Rewards
from adaptivepac.brains.kit import (
    CAUGHT,
    CLOSE,
    GHOSTS,
    HUNTING,
    STAY,
    Actor,
    Arena,
    Brain,
    GameLog,
    Maze,
    Moves,
    Position,
    State,
    Tables,
    close_step,
    compiled,
    copy_into,
    decide,
    distance,
    gain,
    inlined,
    int64,
    load_maze,
    load_player,
    neighbour,
    next_to_decide,
    open_step,
    published_senses,
    rewound,
    role_model_games,
    spread_ways,
)

DECISION = np.dtype(
    [
        ("rule", "i2", COLUMNS),  # what the ghost sensed, and how it moved
        ("allowed", "u1"),
        ("ghost", "u1"),
        ("cell", "u2"),
        ("player", "u2"),
        ("next", "i4"),  # the same ghost's next decision in that game; -1 for none
        ("reward", "f8"),  # earned until then
    ]
)
Decisions = NDArray[np.void]
Worth = tuple[float, ...]
"""The fields of `Rewards`, for compiled code."""


@inlined
def _reward_for_move(tables: Tables, position: Position, ghost: int, move: int, rewards: Worth) -> float:
    ground, _, _, close_ground, fresh_ground, trodden_ground = rewards
    cell = position.ghosts[ghost]
    there = neighbour(tables, cell, move)
    if distance(tables, position.player, cell) <= CLOSE:
        ground += close_ground
    roaming = trodden_ground if position.trail[there, ghost] else fresh_ground
    return ground * gain(tables, position.player, cell, there) + roaming


@compiled
def _note_decisions(
    tables: Tables,
    start: Position,
    position: Position,
    moves: Moves,
    lengths: NDArray[np.int64],
    rewards: Worth,
    spreading: int,
    decisions: Decisions,
) -> tuple[int, float]:
    capture, pellet = rewards[1:3]
    count, first, total = 0, 0, 0.0
    for length in lengths:
        log, first = moves[first : first + length], first + length
        copy_into(position, start)
        # By ghost: its latest decision, its reward for moves so far, and all its reward at that decision.
        latest, earned, settled = np.full(GHOSTS, -1), np.zeros(GHOSTS), np.zeros(GHOSTS)
        for step in range(length):
            open_step(tables, position, int64(log[step, 0]))
            while position.undecided:
                ghost = next_to_decide(position)
                move = int64(log[step, 1 + ghost])
                if move != STAY:
                    so_far = earned[ghost] + pellet * (int64(position.eaten) - int64(start.eaten))
                    if latest[ghost] >= 0:
                        decisions[latest[ghost]]["next"] = count
                        decisions[latest[ghost]]["reward"] = so_far - settled[ghost]
                    decision, situation = decisions[count], published_senses(tables, position, ghost)
                    for sense in range(MOVE):
                        decision["rule"][sense] = situation[sense]
                    ways = spread_ways(tables, position, ghost, spreading)
                    decision["rule"][MOVE], decision["allowed"], decision["ghost"] = move, ways, ghost
                    decision["cell"], decision["player"] = position.ghosts[ghost], position.player
                    latest[ghost], settled[ghost], count = count, so_far, count + 1
                decide(tables, position, ghost, move)
            for ghost in range(GHOSTS):
                if log[step, 1 + ghost] != STAY and position.modes[ghost] == HUNTING:
                    earned[ghost] += _reward_for_move(tables, position, ghost, log[step, 1 + ghost], rewards)
            close_step(tables, position)
        ending = pellet * (int64(position.eaten) - int64(start.eaten)) + capture * (
            position.outcome == CAUGHT
        )
        for ghost in range(GHOSTS):
            total += earned[ghost] + ending
            if latest[ghost] >= 0:
                decisions[latest[ghost]]["next"] = -1
                decisions[latest[ghost]]["reward"] = earned[ghost] + ending - settled[ghost]
    return count, total


def _decisions(
    tables: Tables, start: Position, games: Sequence[Moves], rewards: Rewards, spreading: int
) -> tuple[Decisions, float]:
    moves, lengths = np.concatenate(games, dtype=np.uint8), np.array([len(game) for game in games], np.int64)
    decisions, worth = np.empty(len(moves) * GHOSTS, DECISION), tuple(map(float, vars(rewards).values()))
    count, total = _note_decisions(tables, start, start.copy(), moves, lengths, worth, spreading, decisions)
    return decisions[:count], total


def decisions_in(
    arena: Arena, games: Sequence[Moves], rewards: Rewards, spreading: int = 0
) -> tuple[Decisions, float]:
    """The ghosts' decisions in games played on this arena's terms, and all the reward in those games."""
    arena.begin(0)
    return _decisions(arena.tables, arena.position, games, rewards, spreading)


def shown_rules(logs: Iterable[GameLog], ghosts: Sequence[int]) -> RuleSet:
    """A rule for each decision of these ghosts. A move that the rules made for a ghost is no decision."""
    shown = [np.empty((0, COLUMNS), np.int16)]
    for log in logs:
        tables, start, moves = rewound(log)
        decisions, _ = _decisions(tables, start, [moves], Rewards(), spreading=0)
        shown.append(decisions["rule"][np.isin(decisions["ghost"], ghosts)])
    return np.concatenate(shown)


def record_role_model(
    brain: Brain, state: State, seed: int = 0, maze: Maze | None = None, player: Actor | None = None
) -> list[GameLog]:
    """Whole games of any brain, frozen: against `rb` on the reference maze, unless told otherwise."""
    maze = maze or load_maze("reference")
    arena, team = Arena(maze, player or load_player("rb", maze)), brain.team(state["weights"], maze)
    return role_model_games(arena, team, seed)
