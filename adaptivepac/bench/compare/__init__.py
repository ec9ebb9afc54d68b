"""`bench compare`: brains against players on mazes, all on the same seeds."""
