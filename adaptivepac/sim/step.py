"""The one rulebook: the window, the benchmark, replays and imagined games all run `step`."""

from typing import Any

import numpy as np

from adaptivepac.sim.chance import COUNT, NTH, seed_streams
from adaptivepac.sim.jit import compiled, inlined, shared
from adaptivepac.sim.log import Moves
from adaptivepac.sim.maze import GHOSTS, STAY
from adaptivepac.sim.policy import Weights, ask
from adaptivepac.sim.position import MEMORY, Game
from adaptivepac.sim.rules import CAUGHT, CLEARED, PLAYING, TIMED_OUT
from adaptivepac.sim.scalars import int64
from adaptivepac.sim.tables import Board, neighbour

_MOST_VISITS = 16383


@shared
def begin(board: Board, game: Game, seed: int, number: int) -> None:
    """Game `number` of the series `seed`, before its first step."""
    seed_streams(game, seed, number)
    game.step, game.eaten, game.outcome, game.stamp = 0, 0, PLAYING, 0
    game.ghost_clock = 0
    game.player, game.heading, game.move = board.player_start, STAY, STAY
    for ghost in range(GHOSTS):
        game.ghosts[ghost] = game.past_ghosts[0, ghost] = board.ghost_starts[ghost]
        game.ghost_headings[ghost] = game.ghost_moves[ghost] = STAY
        game.visit_entropy[ghost] = 0
    for cell in range(int64(board.stride)):
        game.pellets[cell] = board.pellets[cell]
    for cell in range(int64(board.stride)):
        game.seen[cell] = 0
        for ghost in range(GHOSTS):
            game.trail[cell, ghost] = 0


@inlined
def allowed(board: Board, game: Game, ghost: int) -> int:
    """The set of directions that a ghost may take: any but back, except in a dead end."""
    return int64(game.allowed[board.exits[game.ghosts[ghost]], game.ghost_headings[ghost]])


@inlined
def _is_caught(game: Game) -> bool:
    caught = False
    for ghost in range(GHOSTS):
        caught |= game.ghosts[ghost] == game.player
    return caught


@inlined
def _judge(board: Board, game: Game) -> None:
    if _is_caught(game):
        game.outcome = CAUGHT
    elif game.eaten == board.pellet_count:
        game.outcome = CLEARED


@shared
def _move_player(board: Board, game: Game, move: int) -> bool:
    """Whether the ghosts move next. Walking into a wall is standing still."""
    cell = neighbour(board, game.player, move)
    moved = cell != game.player
    game.move = move if moved else STAY
    game.heading = move if moved else game.heading
    game.player = cell
    game.eaten += game.pellets[cell]
    game.pellets[cell] = 0
    game.step += 1
    for ghost in range(GHOSTS):
        game.ghost_moves[ghost] = STAY
    _judge(board, game)
    return bool(game.outcome == PLAYING and game.step & 1 == 0)


@shared
def _take_forced_moves(board: Board, game: Game) -> int:
    """Ghosts with one way to go take it. Returns the set of those with a choice."""
    choosers = 0
    for ghost in range(GHOSTS):
        directions = allowed(board, game, ghost)
        game.ghost_moves[ghost] = NTH[directions, 0]
        choosers |= int64(COUNT[directions] > 1) << ghost
    return choosers


@shared
def _move_ghosts(board: Board, game: Game) -> None:
    measured = np.float32(game.step <= game.measured_steps)
    game.ghost_clock += 1
    for ghost in range(GHOSTS):
        move = game.ghost_moves[ghost]
        cell = neighbour(board, game.ghosts[ghost], move)
        game.ghosts[ghost] = game.past_ghosts[(int64(game.step) >> 1) & (MEMORY - 1), ghost] = cell
        game.ghost_headings[ghost] = move
        visits = int64(game.trail[cell, ghost])
        game.visit_entropy[ghost] += measured * board.entropy_gain[visits]
        game.trail[cell, ghost] = min(visits + 1, _MOST_VISITS)
    _judge(board, game)


@shared
def step(board: Board, game: Game, move: int, ghosts: Any, weights: Weights) -> None:
    """The player moves; on every second step all ghosts then choose from one snapshot and move."""
    if _move_player(board, game, move):
        choosers = _take_forced_moves(board, game)
        while choosers:
            ghost = int64(NTH[choosers & 15, 0])
            game.ghost_moves[ghost] = ask(ghosts, board, game, weights, ghost)
            choosers &= choosers - 1
        _move_ghosts(board, game)
    if game.step >= game.step_limit and game.outcome == PLAYING:
        game.outcome = TIMED_OUT


@shared
def repeat_player(board: Board, game: Game, moves: Moves) -> bool:
    """The first half of a recorded step. If it returns True, `repeat_ghosts` finishes the step."""
    return _move_player(board, game, int64(moves[game.step, 0]))


@shared
def repeat_ghosts(board: Board, game: Game, moves: Moves) -> None:
    for ghost in range(GHOSTS):
        game.ghost_moves[ghost] = moves[int64(game.step) - 1, 1 + ghost]
    _move_ghosts(board, game)


@shared
def repeat_step(board: Board, game: Game, moves: Moves) -> None:
    if repeat_player(board, game, moves):
        repeat_ghosts(board, game, moves)


@compiled
def allowed_directions(board: Board, game: Game, ghost: int) -> int:
    """`allowed`, for callers in Python."""
    return allowed(board, game, ghost)
