"""Environments for reinforcement learning, in the extra `rl`. Importing this registers the Gymnasium ids."""

try:
    import gymnasium
    import pettingzoo  # noqa: F401
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError(
        f'The environments need {missing.name}: in the project\'s folder, run pip install ".[rl]"',
        name=missing.name,
    ) from None

from adaptivepac.envs.ghosts import GhostsEnv as parallel_env  # noqa: N813 (PettingZoo's name for it)
from adaptivepac.envs.observations import LAST_VERSION
from adaptivepac.envs.trained import TrainedGhosts, TrainedPlayer

__all__ = ["IDS", "TrainedGhosts", "TrainedPlayer", "parallel_env"]

IDS = {
    f"AdaptivePac{game}{shape}-v{version}": {"rules": rules, "observation": observation, "version": version}
    for version in range(LAST_VERSION + 1)
    for game, rules in (("", "published"), ("Arcade", "arcade"))
    for shape, observation in (("", "features"), ("Grid", "grid"))
}

for _id, _arguments in IDS.items():
    gymnasium.register(
        _id,
        entry_point="adaptivepac.envs.player:PlayerEnv",
        vector_entry_point="adaptivepac.envs.vector:vector_env",
        kwargs=_arguments,
    )
