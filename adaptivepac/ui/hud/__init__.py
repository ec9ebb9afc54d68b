"""The panels around the maze."""
