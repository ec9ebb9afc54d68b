"""Every game is a run: its spec, its course, its score and its replay."""
