"""Steps a second of the vector environment and of Jumanji's PacMan, in turns on one core.

pip install jumanji
python -m tools.figures.time_environments

Jumanji is timed in two ways, and the quicker counts: a compiled call for each step, as here, and one
call for many steps, in which JAX may skip the observations. Both sides take random actions and reset
finished games.
"""

import os
import time
from collections.abc import Callable
from importlib import import_module
from importlib.metadata import version
from statistics import median
from typing import Any

import gymnasium
import numpy as np

import adaptivepac.envs  # noqa: F401 (registers the ids)

GAMES, STEPS, TURNS = 256, 50, 5


def ours(env_id: str) -> Callable[[], None]:
    envs = gymnasium.make_vec(env_id, num_envs=GAMES)
    envs.reset(seed=0)
    rng = np.random.default_rng(0)

    def play() -> None:
        for _ in range(20):
            for actions in rng.integers(4, size=(STEPS, GAMES)):
                envs.step(actions)

    return play


def jumanji_pacman(scanned: bool) -> Callable[[], None]:
    jax, jumanji = import_module("jax"), import_module("jumanji")
    env = import_module("jumanji.wrappers").VmapAutoResetWrapper(jumanji.make("PacMan-v1"))
    state, _ = jax.jit(env.reset)(jax.random.split(jax.random.PRNGKey(0), GAMES))
    step, rng = jax.jit(env.step), np.random.default_rng(0)
    scan = jax.jit(
        lambda state, actions: jax.lax.scan(lambda *args: (env.step(*args)[0], None), state, actions)[0]
    )

    def play() -> None:
        nonlocal state
        actions: Any = rng.integers(4, size=(STEPS, GAMES), dtype=np.int32)
        if scanned:
            state = scan(state, actions)
        else:
            for row in actions:
                state, _ = step(state, row)
        jax.block_until_ready(state)

    return play


def main() -> None:
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    sides = {
        "AdaptivePac-v0": (ours("AdaptivePac-v0"), 20),
        "AdaptivePacGrid-v0": (ours("AdaptivePacGrid-v0"), 20),
        "Jumanji, a call a step": (jumanji_pacman(scanned=False), 1),
        "Jumanji, scanned": (jumanji_pacman(scanned=True), 1),
    }
    rates: dict[str, list[float]] = {name: [] for name in sides}
    for _ in range(1 + TURNS):
        for name, (play, repeats) in sides.items():
            began = time.process_time()
            play()
            rates[name].append(repeats * STEPS * GAMES / (time.process_time() - began))
    typical = {name: median(rates[name][1:]) for name in sides}  # the first turn compiles
    peer = max(rate for name, rate in typical.items() if name.startswith("Jumanji"))
    print(f"Jumanji {version('jumanji')}, JAX {version('jax')}; {GAMES} games; steps a second of CPU time")
    for name, rate in typical.items():
        print(f"{name:24} {rate:12,.0f} {rate / peer:7.1f}")


if __name__ == "__main__":
    main()
