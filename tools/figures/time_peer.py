"""Times another Pac-Man simulator: time_peer.py NAME SECONDS. Prints one JSON object.

compare_speed.py runs this with a Python in which the peers are installed. Each peer gets its quickest
headless form and a player that moves at random, and compiling is not timed.
"""

import json
import sys
import time
from collections.abc import Callable
from importlib import import_module
from importlib.metadata import version

Play = Callable[[], int]
"""Plays for a short while, and returns the player's steps."""


def jumanji() -> list[Play]:
    """Batches of games under jit, vmap and scan. A finished game plays on, which spares it the resets."""
    jax, game = import_module("jax"), import_module("jumanji.environments").PacMan()
    length = 50

    def batched(size: int) -> Play:
        key = jax.random.PRNGKey(0)
        starts, _ = jax.vmap(game.reset)(jax.random.split(key, size))
        actions = jax.random.randint(key, (length, size), 0, 4)
        scan = jax.jit(
            lambda states, moves: jax.lax.scan(
                lambda state, move: (jax.vmap(game.step)(state, move)[0], None), states, moves
            )[0]
        )

        def play() -> int:
            jax.block_until_ready(scan(starts, actions))
            return size * length

        return play

    return [batched(size) for size in (16, 128, 1024)]


def ale() -> list[Play]:
    """The bare emulator, with no picture fetched. Each frame counts as a step."""
    emulator = import_module("ale_py").ALEInterface()
    emulator.loadROM(import_module("ale_py.roms").get_rom_path("ms_pacman"))
    actions = import_module("random").Random(0).choices(emulator.getMinimalActionSet(), k=1000)

    def play() -> int:
        for action in actions:
            emulator.act(action)
            if emulator.game_over():
                emulator.reset_game()
        return len(actions)

    return [play]


def pacai() -> list[Play]:
    """Its default board and random ghosts, with no screen."""
    main = import_module("pacai.pacman.bin").main
    arguments = ["--ui", "null", "--pacman", "agent-random", "--num-games", "20", "--seed", "1", "--quiet"]

    def play() -> int:
        return sum(turn.agent_index == 0 for result in main(arguments)[1] for turn in result.history)

    return [play]


PEERS = {"jumanji": jumanji, "ale-py": ale, "edq-pacai": pacai}


def rate(play: Play, seconds: float) -> float:
    play()
    steps, began = 0, time.perf_counter()
    while (taken := time.perf_counter() - began) < seconds:
        steps += play()
    return steps / taken


if __name__ == "__main__":
    name, seconds = sys.argv[1], float(sys.argv[2])
    installed = version(name)
    print(
        json.dumps(
            {"version": installed, "steps_per_second": max(rate(one, seconds) for one in PEERS[name]())}
        )
    )
