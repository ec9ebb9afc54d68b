"""The player that train.py made: adaptivepac demo --player examples/ppo/player.py:Ppo"""

from pathlib import Path

from stable_baselines3 import PPO

from adaptivepac.envs import TrainedPlayer

MODEL = PPO.load(Path(__file__).with_name("player.zip"))


class Ppo(TrainedPlayer):
    version = 1

    def act(self, observation, mask):
        return int(MODEL.predict(observation, deterministic=True)[0])
