"""Puts what the ghosts know of the player into words."""

from collections.abc import Sequence

from adaptivepac.learning.memory import TeamMemory


def between_games(memory: TeamMemory, guesses: Sequence[object]) -> list[str]:
    return ["The ghosts are still sizing you up."] if memory.player_model else []
