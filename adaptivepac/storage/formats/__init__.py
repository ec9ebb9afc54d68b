"""The files that users exchange or edit, each with its version and its upgrades."""
