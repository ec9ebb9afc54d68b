"""Unseen play of a fixed length, so that agents who catch quickly get more games to score in."""

from typing import Any

import numpy as np

from adaptivepac.sim.arena import Arena
from adaptivepac.sim.board import Board
from adaptivepac.sim.game import Game
from adaptivepac.sim.jit import compiled
from adaptivepac.sim.log import Moves
from adaptivepac.sim.maze import GHOSTS
from adaptivepac.sim.policy import Actor, Weights, ask
from adaptivepac.sim.rules import begin, step
from adaptivepac.sim.terms import PLAYING


@compiled
def _fill(
    board: Board,
    game: Game,
    player: Any,
    traits: Weights,
    ghosts: Any,
    weights: Weights,
    seed: int,
    moves: Moves,
) -> list[int]:
    """Returns the row at which each game starts."""
    starts = [0]
    begin(board, game, seed, 0)
    for row in range(len(moves)):
        if game.outcome != PLAYING:
            begin(board, game, seed, len(starts))
            starts.append(row)
        step(board, game, ask(player, board, game, traits, 0), ghosts, weights)
        moves[row, 0] = game.move
        for ghost in range(GHOSTS):
            moves[row, 1 + ghost] = game.ghost_moves[ghost]
    return starts


def play_stretch(arena: Arena, team: Actor, steps: int, seed: int) -> list[Moves]:
    """Game after game for exactly so many steps; the last game is cut short."""
    player = arena.player
    if player.address and team.address:
        # One call in all: a call into compiled code costs about as much as a game.
        moves = np.empty((steps, 1 + GHOSTS), np.uint8)
        starts = _fill(
            arena.board, arena.game, player.address, player.weights, team.address, team.weights, seed, moves
        )
        return [moves[start:end] for start, end in zip(starts, [*starts[1:], steps], strict=True)]
    games: list[Moves] = []
    while steps > 0:
        arena.begin(seed, len(games))
        games.append(arena.advance(team, steps))
        steps -= len(games[-1])
    return games
