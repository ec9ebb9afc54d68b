"""How often the meter's range holds the long-run interest of frozen ghosts, and how wide it is.

python -m tools.figures.meter_range [SITTINGS [SEED]]
"""

import sys
from itertools import product

import numpy as np

from adaptivepac.brains.registry import load_brain
from adaptivepac.learning.memory import new_memory
from adaptivepac.measures.interest import Parameters, protocol
from adaptivepac.measures.interest_range import Sample, reading_of
from adaptivepac.players.scripted import SCRIPTED
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.maze_file import load_maze

AFTER = (3, 5, 10, 20, 50)  # games
BRAINS, PLAYERS = ("random", "followers", "near-optimal", "rehearsal"), ("rb", "novice", "casual", "expert")


def held_and_width(
    ghosts: str,
    player: str,
    sittings: int,
    seed: int,
    after: tuple[int, ...] = AFTER,
    maze_name: str = "reference",
) -> list[tuple[float, float]]:
    """After each number of games, the share of sittings whose range holds, and its mean width."""
    maze, brain = load_maze(maze_name), load_brain(ghosts)
    arena, parameters = Arena(maze, SCRIPTED[player]), Parameters.of(maze)
    team = brain.team(new_memory(brain).weights, maze)
    truth, ranges = protocol(arena.play(team, 2000, seed), parameters).interest, []
    for games in arena.play(team, sittings * max(after), seed + 1).reshape(sittings, -1, 1):
        samples = [Sample.of(game, parameters) for game in games]
        readings = [reading_of(samples[:count], parameters) for count in after]
        ranges.append([(one.low <= truth <= one.high, one.high - one.low) for one in readings])
    return [(held, width) for held, width in np.mean(ranges, axis=0).tolist()]


def main(sittings: int = 200, seed: int = 8100) -> None:
    print(f"{'Held (width) after':24}", *(f"{f'{count} games':>12}" for count in AFTER))
    for ghosts, player in product(BRAINS, PLAYERS):
        row = held_and_width(ghosts, player, sittings, seed)
        print(
            f"{ghosts + ', ' + player:24}", *(f"{held:5.2f} ({width:.2f})" for held, width in row), flush=True
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
