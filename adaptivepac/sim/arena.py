"""Plays games: many at once for their results, or one a few steps at a time."""

from collections.abc import Callable
from functools import cache
from types import FunctionType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from adaptivepac.sim import step as rulebook
from adaptivepac.sim.jit import compiled, interpreted, shared
from adaptivepac.sim.log import GameLog, Moves
from adaptivepac.sim.maze import GHOSTS, STAY, Maze
from adaptivepac.sim.policy import Actor, Weights, ask
from adaptivepac.sim.position import Position, blank_position
from adaptivepac.sim.rules import PLAYING, PUBLISHED, Outcome, Rules
from adaptivepac.sim.scalars import int64
from adaptivepac.sim.step import begin, step
from adaptivepac.sim.tables import Tables, tables_of

RESULT = np.dtype(
    [("steps", "i4"), ("eaten", "i4"), ("outcome", "i4"), ("entropy", "f4", GHOSTS)]  # H / log V
)
Results = NDArray[np.void]

_NO_MOVES = np.empty((0, 1 + GHOSTS), np.uint8)


@shared
def play_on(
    tables: Tables,
    position: Position,
    player: Any,
    traits: Weights,
    ghosts: Any,
    weights: Weights,
    most: int,
    moves: Moves,
) -> int:
    """Up to `most` more steps of a game, noted in `moves` while it has room. Returns how many."""
    taken = 0
    while taken < most and position.outcome == PLAYING:
        step(tables, position, ask(player, tables, position, traits, 0), ghosts, weights)
        if taken < len(moves):
            moves[taken, 0] = position.move
            for ghost in range(GHOSTS):
                moves[taken, 1 + ghost] = position.ghost_moves[ghost]
        taken += 1
    return taken


@shared
def _write_result(tables: Tables, position: Position, results: Results, row: int) -> None:
    result = results[row]
    result["steps"], result["eaten"], result["outcome"] = position.step, position.eaten, position.outcome
    ended_before_ghosts = position.step & 1 == 0 and position.ghost_moves[0] == STAY
    all_moves = (int64(position.step) >> 1) - int64(ended_before_ghosts)
    moves = min(all_moves, int64(position.measured_steps) >> 1)
    scale = 1 / (moves * np.log(moves)) if moves > 1 else 0.0
    for ghost in range(GHOSTS):
        result["entropy"][ghost] = max(1 - position.visit_entropy[ghost] * scale, 0.0)
    if position.pooled_entropy and all_moves > 0:
        total, pooled = GHOSTS * all_moves, 0.0
        for cell in range(int64(tables.cells)):
            visits = 0
            for ghost in range(GHOSTS):
                visits += int64(position.trail[cell, ghost])
            pooled += visits * np.log(max(visits, 1))
        for ghost in range(GHOSTS):
            result["entropy"][ghost] = max(1 - pooled / (total * np.log(total)), 0.0)


@compiled
def _play(
    tables: Tables,
    position: Position,
    player: Any,
    traits: Weights,
    ghosts: Any,
    weights: Weights,
    seed: int,
    first: int,
    results: Results,
    no_moves: Moves,
) -> None:
    for row in range(len(results)):
        begin(tables, position, seed, first + row)
        play_on(tables, position, player, traits, ghosts, weights, int64(position.step_limit), no_moves)
        _write_result(tables, position, results, row)


@cache
def _interpreted(function: Callable[..., Any]) -> Callable[..., Any]:
    """The same loop, run by Python down to `step`, so that it can ask plain-Python actors."""
    source = interpreted(function)
    names = source.__globals__ | {"step": interpreted(rulebook.step)}
    if function is not play_on:
        names["play_on"] = _interpreted(play_on)
    return FunctionType(source.__code__, names)


class Arena:
    """A maze, its rules and a player, against whom any ghosts can be tried."""

    def __init__(self, maze: Maze, player: Actor, rules: Rules = PUBLISHED) -> None:
        self.maze, self.player, self.rules = maze, player, rules
        self.tables = tables_of(maze)
        self.position = blank_position(maze, rules)

    def play(self, ghosts: Actor, games: int, seed: int, first: int = 0) -> Results:
        """Games `first` onwards of the series `seed`; a game is the same in any batch."""
        results = np.zeros(games, RESULT)
        self._run(_play, ghosts, seed, first, results, _NO_MOVES)
        return results

    def record(self, ghosts: Actor, seed: int, number: int = 0) -> GameLog:
        """One whole game, move by move."""
        self.begin(seed, number)
        moves = self.advance(ghosts, self.rules.limit(self.maze))
        return GameLog(self.maze, moves.copy(), Outcome(self.position["outcome"]))

    def begin(self, seed: int, number: int = 0) -> None:
        begin(self.tables, self.position, seed, number)

    def advance(self, ghosts: Actor, steps: int) -> Moves:
        """Up to `steps` more steps of the game that was begun."""
        moves = np.empty((steps, 1 + GHOSTS), np.uint8)
        return moves[: self._run(play_on, ghosts, steps, moves)]

    def result(self) -> Results:
        """One row, for the game that was begun."""
        results = np.zeros(1, RESULT)
        _write_result(self.tables, self.position, results, 0)
        return results

    def _run(self, loop: Callable[..., Any], ghosts: Actor, *arguments: Any) -> Any:
        player: Any = self.player.address
        team: Any = ghosts.address
        if player is None or team is None:
            loop, player, team = _interpreted(loop), self.player.choose, ghosts.choose
        return loop(self.tables, self.position, player, self.player.weights, team, ghosts.weights, *arguments)
