"""Unseen play of a fixed length, so that agents who catch quickly get more games to score in."""

from itertools import pairwise
from typing import Any

import numpy as np

from adaptivepac.sim.arena import Arena, play_on
from adaptivepac.sim.context import Context
from adaptivepac.sim.log import Moves
from adaptivepac.sim.maze import GHOSTS
from adaptivepac.sim.native.jit import compiled
from adaptivepac.sim.policy import Actor, Weights
from adaptivepac.sim.position import Position
from adaptivepac.sim.step import begin
from adaptivepac.sim.tables import Tables


@compiled
def _fill(
    tables: Tables,
    position: Position,
    context: Context,
    player: Any,
    traits: Weights,
    ghosts: Any,
    weights: Weights,
    seed: int,
    moves: Moves,
) -> list[int]:
    """Returns the row at which each game starts, and then the end."""
    bounds, row = [0], 0
    while row < len(moves):
        begin(tables, position, seed, len(bounds) - 1)
        row += play_on(
            tables, position, context, player, traits, ghosts, weights, len(moves) - row, moves[row:]
        )
        bounds.append(row)
    return bounds


def play_stretch(arena: Arena, team: Actor, steps: int, seed: int) -> list[Moves]:
    """Game after game for exactly so many steps; the last game is cut short."""
    player = arena.player
    if player.address and team.address and not arena.start.eaten:
        # One call in all: a call into compiled code costs about as much as a game.
        moves = np.empty((steps, 1 + GHOSTS), np.uint8)
        bounds = _fill(*arena.cast(team), seed, moves)
        arena.check_model()
        return [moves[start:end] for start, end in pairwise(bounds)]
    games: list[Moves] = []
    while steps > 0:
        arena.begin(seed, len(games))
        games.append(arena.advance(team, steps))
        steps -= len(games[-1])
    return games
