"""Screenshots and GIFs of the window."""
