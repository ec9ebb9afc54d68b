"""The games that a brain is shown when it starts from a role model."""

from adaptivepac.sim.arena import Arena
from adaptivepac.sim.chance import derive_seed
from adaptivepac.sim.log import GameLog
from adaptivepac.sim.policy import Actor

_RECORDED_STEPS = 6000


def role_model_games(arena: Arena, team: Actor, seed: int) -> list[GameLog]:
    """Whole games of a frozen team, for `Brain.start_from`."""
    logs: list[GameLog] = []
    while sum(log.steps for log in logs) < _RECORDED_STEPS:
        logs.append(arena.record(team, derive_seed(seed, "role model"), len(logs)))
    return logs
