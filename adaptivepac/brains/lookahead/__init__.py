"""Ghosts that imagine each way on against the model of the player."""
