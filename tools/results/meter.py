"""How often the meter's range holds the true interest, and how wide it is."""

from itertools import product

import numpy as np

from adaptivepac.brains.registry import load_brain
from adaptivepac.learning.memory import new_memory
from adaptivepac.measures.interest import Parameters, protocol
from adaptivepac.measures.interest_range import Sample, reading_of
from adaptivepac.players.scripted import SCRIPTED
from adaptivepac.sim.arena import Arena
from adaptivepac.sim.maze_file import load_maze
from tools.results.tables import table

SITTINGS = 100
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


def section() -> str:
    pairs = np.array([held_and_width(*pair, SITTINGS, seed=8100) for pair in product(BRAINS, PLAYERS)])
    rows = [
        ("Share of sittings whose range holds it, for the worst pair", *pairs[..., 0].min(0).tolist()),
        ("Mean width, for the narrowest pair", *pairs[..., 1].min(0).tolist()),
        ("Mean width, for the widest pair", *pairs[..., 1].max(0).tolist()),
    ]
    return f"""## The meter of interest

The [meter's range](habits.md#the-meter-of-interest) in {SITTINGS} sittings for each of {len(pairs)} pairs
of frozen ghosts and scripted players on `reference`, against the interest of 2,000 other games.

{table(["After games", *map(str, AFTER)], rows)}"""
