"""How good a set of games was: interest, pacing and the live meter."""
