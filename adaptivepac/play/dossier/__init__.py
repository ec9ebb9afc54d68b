"""What the ghosts have found out about a person: named habits, and bets on them."""
