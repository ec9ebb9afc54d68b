"""Blind studies with people: who plays what in which order, and what their answers show."""
