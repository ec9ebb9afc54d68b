"""Steps a second of each brain, in turns with the last release."""

import os
import subprocess
import sys
from pathlib import Path
from statistics import median

from adaptivepac.brains.registry import BUILT_IN
from tools.checks.last_release import ROOT, VERSION, last_release
from tools.results.tables import table

TURNS = 7
ROWS = [("lookahead", "casual", "arcade"), *((brain, "casual", "published") for brain in BUILT_IN)]
ROWS += [
    ("followers", "casual", "arcade-1"),
    ("neural", "adv", "published"),
    ("followers", "cb", "published"),
]

# For each line "BRAIN PLAYER RULES" it plays as `bench speed` does, and prints the steps a second.
TIMER = """
import sys, time
from adaptivepac.bench.entrant import open_entrant
from adaptivepac.bench.matchup import Matchup
from adaptivepac.bench.score import play_frozen
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.rules import rules_named

counts = {}
for line in sys.stdin:
    brain, player, rules = line.split()
    sides = Matchup.of(load_maze("reference"), player, rules_named(rules)), open_entrant(brain, 0)
    if line not in counts:
        counts[line] = 2 + len(play_frozen(*sides, 6)[0])
    while True:
        began = time.process_time()
        steps = play_frozen(*sides, counts[line])[0]["steps"].sum(dtype=int)
        if (taken := time.process_time() - began) > 0.12:
            break
        counts[line] *= 2
    print(steps / taken, flush=True)
"""


def start_timer(checkout: Path, code: str = TIMER, **variables: str) -> "subprocess.Popen[str]":
    return subprocess.Popen(
        [sys.executable, "-c", code],
        cwd=checkout,
        env=os.environ | {"PYTHONPATH": str(checkout), "OPENBLAS_NUM_THREADS": "1"} | variables,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def rate(timer: "subprocess.Popen[str]", brain: str, player: str, rules: str) -> float:
    assert timer.stdin and timer.stdout
    print(brain, player, rules, file=timer.stdin, flush=True)
    return float(timer.stdout.readline())


def section() -> str:
    rows = []
    with last_release() as old, start_timer(ROOT) as ours, start_timer(old) as theirs:
        for brain, player, rules in ROWS:
            then = rules.removesuffix("-1")  # It had one version of the arcade rules.
            turns = [
                (rate(ours, brain, player, rules), rate(theirs, brain, player, then)) for _ in range(TURNS)
            ]
            low, *_, high = ratios = sorted(own / other for own, other in turns)[1:-1]
            speed = f"{median(own for own, _ in turns) / 1e6:.3g}"
            rows.append(
                [f"`{brain}`", f"`{player}`", rules, speed, f"{median(ratios):.2f} ({low:.2f} to {high:.2f})"]
            )
    headings = ["Ghosts", "Player", "Rules", "Million steps a second", f"Against {VERSION}"]
    return (
        "## Speed\n\nWhole games of new teams on the reference maze, as `bench speed` plays them, by the "
        f"processor time of one core. Each figure is the median of {TURNS} turns with release {VERSION}, and "
        "the brackets hold all but the two extreme turns. `lookahead` is the default. It now plans traps, "
        f"and so does other work than it did then.\n\n{table(headings, rows)}"
    )
