"""A model of one player, fitted to the moves that it made in real games."""
