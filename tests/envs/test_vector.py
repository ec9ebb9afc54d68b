"""The vector environment behaves as Gymnasium's own does."""

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv

from adaptivepac.envs import IDS, TrainedGhosts
from adaptivepac.envs.vector import PlayerVectorEnv
from adaptivepac.support.errors import BadInputError

pytestmark = pytest.mark.filterwarnings("ignore:.*out of date")


class First(TrainedGhosts):
    def act(self, observation, mask):
        return int(mask.argmax())


def assert_alike(env_id, mode, kind=PlayerVectorEnv, **arguments):
    ours = gymnasium.make_vec(env_id, 3, autoreset_mode=mode, **arguments)
    theirs = gymnasium.make_vec(env_id, 3, "sync", {"autoreset_mode": mode}, **arguments)
    assert isinstance(ours, kind) and ours.metadata == theirs.metadata

    def both(call):
        one, other = call(ours), call(theirs)
        assert data_equivalence(one, other, exact=True)
        return one

    rng, endings = np.random.default_rng(0), 0
    for seed, mask in (4, None), ([9, None, 2], None), (None, [1, 0, 1]), (7, [0, 1, 0]), (None, None):
        options = {} if mask is None else {"reset_mask": np.array(mask, bool)}
        both(lambda envs, seed=seed, options=options: envs.reset(seed=seed, options=dict(options)))
        for actions in rng.integers(5, size=(50, 3)):
            _, _, terminated, truncated, _ = both(lambda envs, actions=actions: envs.step(actions))
            over = terminated | truncated
            endings += over.sum()
            if mode == AutoresetMode.DISABLED and over.any():
                both(lambda envs, over=over: envs.reset(options={"reset_mask": over}))
    assert endings


@pytest.mark.parametrize("env_id", IDS)
def test_every_id(env_id):
    assert_alike(env_id, AutoresetMode.NEXT_STEP, step_limit=45)


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("ghosts", ["random", "imitation"])
def test_every_autoreset_mode(mode, ghosts):
    assert_alike("AdaptivePac-v1", mode, ghosts=ghosts, max_episode_steps=40, rule={"ghost_speed": 1})


@pytest.mark.parametrize("arguments", [{"ghosts": First()}, {"ghosts": "neural-2004", "learn": True}])
def test_ghosts_that_cannot_share_one_call_get_an_environment_each(arguments):
    assert_alike("AdaptivePac-v1", "SameStep", SyncVectorEnv, max_episode_steps=9, **arguments)


def test_each_game_has_its_picture():
    envs = gymnasium.make_vec("AdaptivePac-v1", 2, render_mode="rgb_array", rule={"ghosts": 2})
    envs.reset(seed=0)
    envs.step([2, 3])
    assert not np.array_equal(*envs.render())


def test_mistakes_are_named():
    for arguments in {"autoreset_mode": "Next"}, {"max_episode_steps": 0}:
        with pytest.raises(BadInputError, match=r"NextStep|max_episode_steps"):
            gymnasium.make_vec("AdaptivePac-v1", 2, **arguments)
    envs = gymnasium.make_vec("AdaptivePac-v1", 2, autoreset_mode="Disabled", max_episode_steps=1)
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.reset(options={"reset_mask": np.array([True, False])})
    for arguments in {"seed": [1]}, {"seed": [1, -1]}, {"options": {"reset_mask": [0, 1]}}:
        with pytest.raises(BadInputError, match=r"seed|reset_mask"):
            envs.reset(**arguments)
    envs.reset()
    envs.step([0, 0])
    with pytest.raises(gymnasium.error.ResetNeeded, match="reset_mask"):
        envs.step([0, 0])
