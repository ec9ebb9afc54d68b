"""Scripted players, players from a file, and the fitted model of a player."""
