"""Ghost brains: the contract, its check, and the built-in ones."""
