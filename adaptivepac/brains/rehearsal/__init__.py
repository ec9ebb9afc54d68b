"""The default brain: it models the player, and rehearses against the model."""
