"""A maze-chase game whose ghosts learn from the player."""

__version__ = "0.1.0"
