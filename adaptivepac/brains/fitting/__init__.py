"""What a learner needs to fit its ghosts to the chosen challenge, and to show what it changed."""
