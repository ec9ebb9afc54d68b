"""The published network ghosts."""
