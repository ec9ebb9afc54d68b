"""The pages and cards outside a game."""
