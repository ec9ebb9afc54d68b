"""The world: mazes, rules, senses and the arena that plays many games."""
