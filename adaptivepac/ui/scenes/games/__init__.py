"""The scenes in which a game is played or watched."""
