"""How the time and memory of the benchmark grow with its games, and what a second core gives. Unix only."""

import json
import os
import subprocess
import sys
import time
from statistics import median
from typing import NamedTuple

SCORE = "score --brain followers --player cb"
LEARN = "learn --brain neural --player rb"
_MAXRSS_BYTES = 1 if sys.platform == "darwin" else 1024


class Cost(NamedTuple):
    seconds: float
    """Of the whole command, start-up included."""
    megabytes: float


def cost(command: str) -> Cost:
    began = time.perf_counter()
    arguments = [sys.executable, "-m", "adaptivepac", "bench", *command.split(), "--json"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        assert process.stdout
        json.loads(process.stdout.read())  # fails if the command did
        usage = os.wait4(process.pid, 0)[2]
    seconds = time.perf_counter() - began
    return Cost(seconds, usage.ru_maxrss * _MAXRSS_BYTES / 1e6)


def growth(command: str, counts: tuple[int, ...]) -> None:
    cost(f"{command} --games 1")  # compiles
    print(f"\n`bench {command}`\n\n| games | seconds | peak MB |\n|---|---|---|")
    for games in counts:
        print(
            "| {:,} | {:.1f} | {:.0f} |".format(games, *cost(f"{command} --games {games}")),
            flush=True,
        )


def second_core(command: str, repeats: int) -> None:
    turns = [[cost(f"{command} --jobs {jobs}").seconds for jobs in (1, 2)] for _ in range(repeats)]
    one, two = (median(seconds) for seconds in zip(*turns, strict=True))
    print(
        f"\n`bench {command}`: {one:.1f} s on one core, {two:.1f} s on two: {one / two:.2f} times.",
        flush=True,
    )


if __name__ == "__main__":
    growth(SCORE, (1, 300_000, 3_000_000))
    growth(LEARN, (0, 10, 100))
    second_core("score --brain neural --player adv --games 1500000", 3)
