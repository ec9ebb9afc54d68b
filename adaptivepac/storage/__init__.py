"""The user's files: brains, settings, records and replays."""
