"""Environments for reinforcement learning, in the extra `rl`. Importing this registers the Gymnasium ids."""

try:
    import gymnasium
    import pettingzoo  # noqa: F401
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError(
        f'The environments need {missing.name}: pip install "adaptivepac[rl]"', name=missing.name
    ) from None

from adaptivepac.envs.ghosts import GhostsEnv as parallel_env  # noqa: N813 (PettingZoo's name for it)
from adaptivepac.envs.trained import TrainedGhosts, TrainedPlayer

__all__ = ["IDS", "TrainedGhosts", "TrainedPlayer", "parallel_env"]

IDS = {
    "AdaptivePac-v0": {"rules": "published", "observation": "features"},
    "AdaptivePacGrid-v0": {"rules": "published", "observation": "grid"},
    "AdaptivePacArcade-v0": {"rules": "arcade-1", "observation": "features"},
    "AdaptivePacArcadeGrid-v0": {"rules": "arcade-1", "observation": "grid"},
}

for _id, _arguments in IDS.items():
    gymnasium.register(
        _id,
        entry_point="adaptivepac.envs.player:PlayerEnv",
        vector_entry_point="adaptivepac.envs.vector:vector_env",
        kwargs=_arguments,
    )
