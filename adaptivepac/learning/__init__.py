"""A round of learning, run inline or in the worker."""
