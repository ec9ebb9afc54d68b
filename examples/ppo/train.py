"""Trains a player in `AdaptivePac-v1` with Stable-Baselines3's PPO, and saves it beside this file.

pip install ".[rl]" stable-baselines3
python examples/ppo/train.py
"""

from pathlib import Path

from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env

import adaptivepac.envs  # noqa: F401 (registers the ids)

if __name__ == "__main__":
    envs = make_vec_env("AdaptivePac-v1", n_envs=32, seed=1)
    model = PPO(
        "MlpPolicy", envs, n_steps=128, batch_size=512, n_epochs=4, learning_rate=1e-3, seed=1, verbose=1
    )
    model.learn(500_000, log_interval=10)
    model.save(Path(__file__).with_name("player.zip"))
