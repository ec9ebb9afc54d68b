"""The decisions in a game's log, each with the reward that followed it."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from adaptivepac.brains.imitation.rule_set import COLUMNS, MOVE, RuleSet
from adaptivepac.brains.imitation.settings import Rewards
from adaptivepac.brains.kit import (
    CAUGHT,
    COUNT,
    GHOSTS,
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
    allowed,
    begin,
    compiled,
    derive_seed,
    gain,
    keyboard,
    load_maze,
    load_player,
    neighbour,
    published_senses,
    repeat_ghosts,
    repeat_player,
)

DECISION = np.dtype(
    [
        ("rule", "i2", COLUMNS),  # what the ghost sensed, and how it moved
        ("allowed", "u1"),
        ("ghost", "u1"),
        ("next", "i4"),  # the same ghost's next decision in that game; -1 for none
        ("reward", "f8"),  # earned until then
    ]
)
Decisions = NDArray[np.void]

RECORDED_STEPS = 6000


@compiled
def _note_decisions(
    tables: Tables,
    position: Position,
    moves: Moves,
    lengths: NDArray[np.int64],
    rewards: tuple[float, float, float],
    decisions: Decisions,
) -> tuple[int, float]:
    ground, capture, pellet = rewards
    count, start, total = 0, 0, 0.0
    for length in lengths:
        log, start = moves[start : start + length], start + length
        begin(tables, position, 0, 0)
        # By ghost: its latest decision, its reward for ground so far, and all its reward at that decision.
        latest, earned, settled = np.full(GHOSTS, -1), np.zeros(GHOSTS), np.zeros(GHOSTS)
        for step in range(length):
            if not repeat_player(tables, position, log):
                continue
            for ghost in range(GHOSTS):
                directions, move = allowed(tables, position, ghost), log[step, 1 + ghost]
                if COUNT[directions] > 1 and move != STAY:
                    so_far = earned[ghost] + pellet * position.eaten
                    if latest[ghost] >= 0:
                        decisions[latest[ghost]]["next"] = count
                        decisions[latest[ghost]]["reward"] = so_far - settled[ghost]
                    decision, situation = decisions[count], published_senses(tables, position, ghost)
                    for sense in range(MOVE):
                        decision["rule"][sense] = situation[sense]
                    decision["rule"][MOVE], decision["allowed"], decision["ghost"] = move, directions, ghost
                    latest[ghost], settled[ghost], count = count, so_far, count + 1
                cell = position.ghosts[ghost]
                earned[ghost] += ground * gain(tables, position.player, cell, neighbour(tables, cell, move))
            repeat_ghosts(tables, position, log)
        for ghost in range(GHOSTS):
            in_all = earned[ghost] + pellet * position.eaten + capture * (position.outcome == CAUGHT)
            total += in_all
            if latest[ghost] >= 0:
                decisions[latest[ghost]]["next"] = -1
                decisions[latest[ghost]]["reward"] = in_all - settled[ghost]
    return count, total


def decisions_in(arena: Arena, games: Sequence[Moves], rewards: Rewards) -> tuple[Decisions, float]:
    """The ghosts' decisions in games played on this arena's terms, and all the reward in those games."""
    moves, lengths = (
        np.concatenate(games, dtype=np.uint8),
        np.array([len(position) for position in games], np.int64),
    )
    decisions = np.empty(len(moves) // 2 * GHOSTS, DECISION)
    worth = float(rewards.ground), float(rewards.capture), float(rewards.pellet)
    count, total = _note_decisions(arena.tables, arena.position, moves, lengths, worth, decisions)
    return decisions[:count], total


def shown_rules(logs: Iterable[GameLog], ghosts: Sequence[int]) -> RuleSet:
    """A rule for each decision of these ghosts."""
    shown = [np.empty((0, COLUMNS), np.int16)]
    for log in logs:
        decisions, _ = decisions_in(Arena(log.maze, keyboard(STAY)), [log.moves], Rewards())
        shown.append(decisions["rule"][np.isin(decisions["ghost"], ghosts)])
    return np.concatenate(shown)


def record_role_model(
    brain: Brain, state: State, seed: int = 0, maze: Maze | None = None, player: Actor | None = None
) -> list[GameLog]:
    """Whole games of any brain, frozen: against `rb` on the reference maze, unless told otherwise."""
    maze = maze or load_maze("reference")
    arena, team = Arena(maze, player or load_player("rb", maze)), brain.team(state["weights"], maze)
    logs: list[GameLog] = []
    while sum(log.steps for log in logs) < RECORDED_STEPS:
        logs.append(arena.record(team, derive_seed(seed, "role model"), len(logs)))
    return logs
