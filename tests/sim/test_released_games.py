"""Seeded games of frozen ghosts are those of release 0.2.0, move for move.

The fixture holds `digest` of each row, as that release computed it. Never record it again.
"""

import hashlib
import json
from dataclasses import replace
from pathlib import Path

import pytest
from helpers import session

from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.rules import ARCADE_1, PUBLISHED

RELEASED = json.loads((Path(__file__).parents[1] / "fixtures" / "games-0.2.0.json").read_text())
RULES = {"published": PUBLISHED, "arcade": replace(ARCADE_1, step_limit=600)}


def digest(brain, rules):
    moves = hashlib.sha256()
    for maze in ("reference", "subway", "pocket"):
        for player in ("adv", "novice", "casual", "expert"):
            games = session(brain, player, load_maze(maze), rules=RULES[rules], seed=7)
            for _ in range(3):
                log = games.play_game()
                moves.update(log.moves.tobytes() + log.outcome.name.encode())
    return moves.hexdigest()[:16]


# `lookahead` plays by the model of the player, whose prior has been refitted since.
@pytest.mark.parametrize("row", [row for row in RELEASED if not row.startswith("lookahead")])
def test_the_games_are_the_released_ones(row):
    assert digest(*row.split()) == RELEASED[row]
