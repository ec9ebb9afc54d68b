"""Errors, folders, reading files and loading plug-ins: what every other folder needs."""
