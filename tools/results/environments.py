"""How fast the environments step, how hard their tasks are, and what PPO learns in one.

It needs `pip install jumanji dm-tree stable-baselines3`, and a clone with the history of 0.2.0.
"""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import gymnasium
import numpy as np

from adaptivepac.envs import IDS
from tools.results.tables import table

ROOT = Path(__file__).parents[2]
RELEASE = "b96f4f7"  # the commit of 0.2.0
GAMES = 256
TURNS = 5
GENERATIONS = 15
POLICIES = 48  # in a generation, each of which plays two games
SCORED_GAMES = 400

# Each release runs this in its own folder. It prints the steps a second of each id that it is given.
_TIMER = f"""
import sys, time, gymnasium, numpy, adaptivepac.envs
for name in sys.argv[1:]:
    envs, rng = gymnasium.make_vec(name, {GAMES}), numpy.random.default_rng(0)
    envs.reset(seed=0)
    envs.step(rng.integers(4, size={GAMES}))
    began, steps = time.process_time(), 0
    while (seconds := time.process_time() - began) < 0.25:
        steps += sum(len(envs.step(row)[1]) for row in rng.integers(4, size=(50, {GAMES})))
    print(steps / seconds)
"""


def _output(folder: Path, *arguments: str, **variables: str) -> str:
    command, environment = [sys.executable, *arguments], os.environ | variables
    return subprocess.run(
        command, cwd=folder, env=environment, check=True, capture_output=True
    ).stdout.decode()


def _jumanji() -> Callable[[], float]:
    """Returns a timer of its quicker form: 50 steps in a call, in which JAX may skip the observations."""
    jax = import_module("jax")
    env = import_module("jumanji.wrappers").VmapAutoResetWrapper(import_module("jumanji").make("PacMan-v1"))
    state, _ = jax.jit(env.reset)(jax.random.split(jax.random.PRNGKey(0), GAMES))
    scan = jax.jit(lambda *both: jax.lax.scan(lambda *one: (env.step(*one)[0], None), *both)[0])
    actions = np.random.default_rng(0).integers(4, size=(50, GAMES), dtype=np.int32)

    def rate() -> float:
        nonlocal state
        began = time.process_time()
        for _ in range(8):
            state = jax.block_until_ready(scan(state, actions))
        return 8 * actions.size / (time.process_time() - began)

    rate()
    return rate


def _speeds(folder: Path) -> str:
    subprocess.run(["git", "archive", "-o", folder / "old.zip", RELEASE], cwd=ROOT, check=True)
    shutil.unpack_archive(folder / "old.zip", folder)
    released, peer = [name for name in IDS if name.endswith("v0")], _jumanji()
    new, old, peers = [], [], []
    for _ in range(TURNS):
        new.append(_output(ROOT, "-c", _TIMER, *IDS).split())
        old.append(_output(folder, "-c", _TIMER, *released, ADAPTIVEPAC_CACHE=str(folder / "cache")).split())
        peers.append(peer())
    rates, earlier = np.array(new, float), np.array(old, float)
    gains = dict(zip(released, np.median(rates[:, : len(released)] / earlier, axis=0), strict=True))
    rows = [
        (f"`{name}`", f"{round(rate, -3):,.0f}", f"{gains[name]:.1f} ×" if name in gains else "")
        for name, rate in zip(IDS, np.median(rates, axis=0), strict=True)
    ]
    rows.append((f"Jumanji {version('jumanji')}, `PacMan-v1`", f"{round(median(peers), -3):,.0f}", ""))
    return table(("Environment", "Steps a second", "Against 0.2.0"), rows)


def _played(name: str, weights: Any, seed: int) -> Any:
    """Plays a game with each row of weights. Returns their rewards, captures and cleared mazes."""
    envs = gymnasium.make_vec(name, len(weights))
    (features, _), playing = envs.reset(seed=seed), np.ones(len(weights), bool)
    totals = np.zeros((3, len(weights)))
    while playing.any():
        ways = features[:, :40].reshape(-1, 4, 10)
        scores = np.where(ways[..., 0], np.einsum("gwf,gf->gw", ways, weights), -np.inf)
        features, rewards, terminated, truncated, info = envs.step(scores.argmax(axis=1))
        totals += playing * np.array([rewards, info["caught"], terminated & ~info["caught"]])
        playing &= ~(terminated | truncated)
    return totals


def _linear_policy(name: str) -> Any:
    """Fits a weight to each of a direction's ten features by the cross-entropy method, and scores them."""
    rng, centre, spread = np.random.default_rng(0), np.zeros(10), np.ones(10)
    for generation in range(GENERATIONS):
        tried = rng.normal(centre, spread, (POLICIES, 10))
        rewards = _played(name, tried.repeat(2, axis=0), 1000 * generation)[0].reshape(-1, 2).sum(axis=1)
        best = tried[rewards.argsort()[-POLICIES // 6 :]]
        centre, spread = best.mean(axis=0), best.std(axis=0) + 0.1
    return _played(name, np.tile(centre, (SCORED_GAMES, 1)), 10**6).mean(axis=1)


def _tasks() -> str:
    means = {name: _linear_policy(name) for name in IDS if "Grid" not in name}
    rows = [(f"`{name}`", round(reward), *shares) for name, (reward, *shares) in means.items()]
    return table(("Id", "Reward", "Caught", "Cleared"), rows)


def _ppo(folder: Path) -> str:
    shutil.copytree(ROOT / "examples" / "ppo", folder / "ppo")
    _output(ROOT, str(folder / "ppo" / "train.py"))
    return _output(ROOT, str(folder / "ppo" / "compare.py")).strip()


def section() -> str:
    versions = f"Stable-Baselines3 {version('stable-baselines3')}"
    with TemporaryDirectory() as folder:
        speeds, ppo = _speeds(Path(folder)), _ppo(Path(folder))
    return f"""
## Environments

**Speed** of {GAMES} games at once with random actions, in CPU time: medians of {TURNS} turns. The Hunters of
the arcade's `-v1` ids search before they move. Jumanji's game has other rules and a larger maze, so it
compares the cost of a step and not equal work.

{speeds}

**Tasks.** A linear policy of ten weights, fitted on {2 * GENERATIONS * POLICIES:,} games and scored on
{SCORED_GAMES} others. A share is within ±0.05.

{_tasks()}

**PPO** ({versions}) after one training of 500,000 steps in `AdaptivePac-v1`, on 300 fresh
games with 187 pellets each. The margins are 95% intervals.

```text
{ppo}
```
"""
