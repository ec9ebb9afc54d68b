"""Headless experiments and their reports. Every result depends on its seed alone."""
