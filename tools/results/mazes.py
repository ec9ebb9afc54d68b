"""The properties of generated mazes, and how long one takes to make."""

import time
from statistics import median

from adaptivepac.sim.maze import Maze
from adaptivepac.sim.maze_file import generated_maze
from adaptivepac.sim.maze_generator import LONGEST_CORRIDOR
from tools.results.tables import table

MAZES = 1000


def tunnels(maze: Maze) -> int:
    return int((~maze.walls[:, 0]).sum() + (~maze.walls[0]).sum())


def faults(maze: Maze) -> list[str]:
    """The stated properties that a maze lacks, judged from its cells alone."""
    cells = ~maze.walls
    exits = {place: maze.neighbours(place) for place in maze.steps_from([maze.player])}
    junctions = {place for place in exits if len(exits[place]) > 2}
    corridor = max(maze.steps_from(junctions).values())
    properties = {
        "mirrored": all(row == row[::-1] for row in maze.rows),
        "connected": len(exits) == cells.sum() and set(maze.ghosts) <= exits.keys(),
        "one cell wide": not (cells[1:, 1:] & cells[:-1, 1:] & cells[1:, :-1] & cells[:-1, :-1]).any(),
        "no dead end": min(map(len, exits.values())) > 1,
        "junctions apart": all(junctions.isdisjoint(exits[place]) for place in junctions),
        "short corridors": corridor <= LONGEST_CORRIDOR // 2,
        "up to two tunnels": tunnels(maze) <= 2,
    }
    return [name for name, holds in properties.items() if not holds]


def section() -> str:
    mazes, times = [], []
    for seed in range(MAZES):
        began = time.process_time()
        mazes.append(generated_maze(seed))
        times.append(1000 * (time.process_time() - began))
    spreads: dict[str, list[float]] = {
        "Width": [maze.width for maze in mazes],
        "Height": [maze.height for maze in mazes],
        "Pellets": [maze.pellet_count for maze in mazes],
        "Tunnels": list(map(tunnels, mazes)),
        "Processor time to make one, ms": [round(taken, 1) for taken in times],
    }
    rows = [[name, *(f"{of(values):g}" for of in (min, median, max))] for name, values in spreads.items()]
    return (
        f"## Generated mazes\n\nOf the seeds 0 to {MAZES - 1}, {sum(not faults(maze) for maze in mazes):,} "
        f"keep every [stated property](rules.md#generated-mazes), and {len({maze.rows for maze in mazes}):,} "
        f"differ.\n\n{table(['', 'Least', 'Median', 'Most'], rows)}"
    )
