"""Live games, their scores, and what the ghosts know of the player. No window and no clock."""
