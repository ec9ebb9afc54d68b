"""Ghosts that are sets of rules, copied from a role model and then from each other."""
