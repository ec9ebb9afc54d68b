"""A copy or a pickle of an environment plays on alike, and apart."""

import copy
import gc
import pickle
import subprocess
import sys

import cloudpickle
import gymnasium
import numpy as np
import pytest

from adaptivepac.envs import parallel_env

PLUG_INS = """
import adaptivepac

class Wanderer(adaptivepac.Brain):
    def move(self, senses, weights):
        return senses.legal[senses.rng.integers(len(senses.legal))]

class Counter:
    count = 0

    def move(self, view):
        self.count += view.rng.integers(3)
        return view.legal[self.count // 5 % len(view.legal)]
"""

ENVIRONMENTS = {
    "frozen": lambda: gymnasium.make("AdaptivePacGrid-v1", ghosts="random", render_mode="rgb_array"),
    "traps": lambda: gymnasium.make("AdaptivePacArcade-v1", step_limit=120),
    "evolving": lambda: gymnasium.make("AdaptivePac-v1", ghosts="neural-2004", learn=True, step_limit=70),
    "hunting": lambda: gymnasium.make("AdaptivePacArcade-v1", learn=True, step_limit=120),
    "vector": lambda: gymnasium.make_vec("AdaptivePac-v1", 3, ghosts="imitation", step_limit=70),
    "ghosts": lambda: parallel_env("casual", rules="arcade", version=1, rule={"sight": 5}, step_limit=99),
    "plain player": lambda: parallel_env("panicker"),
}


def play(env, steps, seed):
    """Returns all that the environment says during so many random steps."""
    rng, said = np.random.default_rng(seed), []
    for _ in range(steps):
        if isinstance(env, parallel_env):
            said.append(env.step({one: rng.integers(4) for one in env.agents}) if env.agents else env.reset())
        elif isinstance(env, gymnasium.vector.VectorEnv):
            said.append(env.step(rng.integers(5, size=env.num_envs)))
        else:
            try:
                said.append(env.step(rng.integers(4)))
            except gymnasium.error.ResetNeeded:
                said.append(env.reset())
    return said


@pytest.mark.parametrize("name", ENVIRONMENTS)
def test_a_copy_in_mid_game(name):
    env = ENVIRONMENTS[name]()
    env = copy.deepcopy(env)
    env.reset(seed=3)
    if env.render_mode:
        env.render()
    # These stop within a game, after a round of learning, and at a game's end.
    for steps, clone in (17, copy.deepcopy), (33, pickle), (20, cloudpickle), (50, pickle):
        play(env, steps, 1)
        twin = clone(env) if callable(clone) else pickle.loads(clone.dumps(env))
        third = copy.deepcopy(twin)
        expected = play(env, 70, 2)
        env = third
        gc.collect()
        np.testing.assert_equal(play(twin, 70, 2), expected)


def test_a_pickle_plays_on_in_another_process(tmp_path):
    (file := tmp_path / "mine.py").write_text(PLUG_INS)
    envs = [
        parallel_env(f"{file}:Counter"),
        gymnasium.make("AdaptivePac-v1", ghosts=f"{file}:Wanderer"),
        ENVIRONMENTS["vector"](),
    ]
    for env in envs:
        env.reset(seed=0)
        play(env, 9, 1)
    there = (
        f"import pickle, runpy, sys; play = runpy.run_path({__file__!r})['play']; "
        "pickle.dump([play(env, 30, 2) for env in pickle.load(sys.stdin.buffer)], open(sys.argv[1], 'wb'))"
    )
    subprocess.run([sys.executable, "-c", there, tmp_path / "said"], input=pickle.dumps(envs), check=True)
    np.testing.assert_equal(
        pickle.loads((tmp_path / "said").read_bytes()), [play(env, 30, 2) for env in envs]
    )


def test_supersuits_recipe():
    supersuit = pytest.importorskip("supersuit")
    one = supersuit.pettingzoo_env_to_vec_env_v1(parallel_env(step_limit=20))
    envs = supersuit.concat_vec_envs_v1(one, 2, num_cpus=0, base_class="gymnasium")
    del one
    gc.collect()
    envs.reset(seed=0)
    truncated = [envs.step(np.zeros(8, np.int64))[3].all() for _ in range(20)]
    assert np.flatnonzero(truncated).tolist() == [9, 19]
