"""How hard the ghosts are asked to be. It imports nothing, so that the command line starts quickly."""

AIMS = {"gentle": 0.35, "balanced": 0.6, "fierce": 0.85, "merciless": 1.0}
"""The share of games in which the ghosts aim to catch the player. 1 is all out."""
DEFAULT_CHALLENGE = "balanced"

RANKS = 20
"""The rungs of the ladder of strength, from 1."""
