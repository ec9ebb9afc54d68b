"""Sets our steps a second beside the C yardstick's and the peers', in one run and on one core.

    python -m tools.figures.compare_speed [--peers PYTHON] [--paper FILE]

PYTHON has any of jumanji (with dm-tree), ale-py and edq-pacai installed.
FILE is the output of `bench paper --json`.
"""

import argparse
import json
import os
import random
import subprocess
import sys
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np

from adaptivepac.bench.entrant import Entrant
from adaptivepac.bench.matchup import Matchup
from adaptivepac.bench.speed import speed
from adaptivepac.brains.registry import load_brain
from adaptivepac.learning.memory import TeamMemory
from adaptivepac.sim.maze_file import load_maze

TOOLS = Path(__file__).parent
PAIRS = [("followers", "cb"), ("neural", "adv"), ("followers", "skilled")]
PEERS = {
    "jumanji": "a 28 × 31 maze with power pellets; ghosts move on every step; batched in JAX",
    "ale-py": "Ms. Pac-Man on an emulated console; a step is one video frame, a fraction of a cell",
    "edq-pacai": "a teaching game in plain Python; a small maze, and ghosts that move on every step",
}
SECONDS = 2


def output_of(*command: object) -> Any:
    finished = subprocess.run([str(part) for part in command], capture_output=True, text=True, check=False)
    if finished.returncode:
        print(f"{command[2]} was not timed: {finished.stderr.strip().splitlines()[-1:]}", file=sys.stderr)
        return None
    return json.loads(finished.stdout.splitlines()[-1])


def ours(ghosts: str, player: str) -> float:
    """The same four random networks as the yardstick's, so that both play the same kind of game."""
    rng = random.Random(0)
    weights = np.array([rng.uniform(-5, 5) for _ in range(196)], np.float32).reshape(4, -1)
    entrant = Entrant(load_brain(ghosts), TeamMemory(ghosts, {"weights": weights}))
    return speed(Matchup.of(load_maze("reference"), player), entrant, SECONDS).steps_per_second


def beside_yardstick(yardstick: Path, repeats: int) -> list[tuple[float, float | None]]:
    """Ours and the yardstick's, for each pair. They take turns, so that a busy moment hits both."""
    print("| ghosts | player | ours, M steps/s | yardstick | ratio |\n|---|---|---|---|---|")
    rates = []
    for pair in PAIRS:
        turns: list[tuple[float, Any]] = [
            (ours(*pair), output_of(sys.executable, yardstick, *pair) if yardstick.exists() else None)
            for _ in range(repeats)
        ]
        own = median(rate for rate, _ in turns)
        other = median(run["steps_per_second"] for _, run in turns) if all(run for _, run in turns) else None
        beside = f"{other / 1e6:.1f} | {own / other:.1f}" if other else "– | –"
        print(f"| `{pair[0]}` | `{pair[1]}` | {own / 1e6:.1f} | {beside} |", flush=True)
        rates.append((own, other))
    return rates


def beside_peers(python: str, own_rates: list[float]) -> None:
    print("\n| peer | steps/s | our three rows, as multiples | how its game differs |\n|---|---|---|---|")
    for name, difference in PEERS.items():
        if run := output_of(python, TOOLS / "time_peer.py", name, SECONDS):
            rate = run["steps_per_second"]
            multiples = "; ".join(f"{own / rate:,.0f}" for own in own_rates)
            print(f"| {name} {run['version']} | {rate:,.0f} | {multiples} | {difference} |", flush=True)


def beside_paper(paper: dict[str, Any], yardstick_rates: list[float | None]) -> None:
    if paper["resumed_parts"]:
        sys.exit("That run of bench paper was resumed, so its time is not that of all its steps.")
    print(f"\nbench paper took {paper['seconds'] / 60:.1f} minutes for {paper['steps']:,} steps.")
    for (ghosts, player), rate in zip(PAIRS, yardstick_rates, strict=True):
        if rate:
            print(f"The yardstick needs {paper['steps'] / rate / 60:.1f} with {ghosts} against {player}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--yardstick", type=Path, default=TOOLS.parents[2] / "shared/yardstick/speed.py")
    parser.add_argument("--peers", metavar="PYTHON", default=sys.executable)
    parser.add_argument("--paper", metavar="FILE", type=Path)
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    if sys.platform == "linux":
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})  # the children inherit it
    else:
        print("This system cannot hold a process to one core, so a peer may use several.", file=sys.stderr)

    rates = beside_yardstick(arguments.yardstick, arguments.repeats)
    beside_peers(arguments.peers, [own for own, _ in rates])
    if arguments.paper:
        beside_paper(json.loads(arguments.paper.read_text(encoding="utf-8")), [other for _, other in rates])


if __name__ == "__main__":
    main()
