"""Sets the trained player beside the same network untrained, and beside two scripted players."""

from statistics import mean, stdev

from player import MODEL, Ppo
from stable_baselines3 import PPO

import adaptivepac

GAMES, SEED = 300, 20261226


def show(name, player):
    result = adaptivepac.score("personalities", player=player, step_limit=900, games=GAMES, seed=SEED)
    eaten = [row["eaten"] for row in result.rows]
    margin = 1.96 * stdev(eaten) / GAMES**0.5
    print(f"{name:10} {mean(eaten):5.1f} ± {margin:.1f} pellets, caught in {result.catch_rate:.2f}")


if __name__ == "__main__":
    show("PPO", Ppo())
    MODEL.set_parameters(PPO("MlpPolicy", "AdaptivePac-v1", seed=1).get_parameters())
    show("untrained", Ppo())
    for scripted in ("cb", "expert"):
        show(scripted, scripted)
