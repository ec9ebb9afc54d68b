"""The one ladder of strength, from gentle to all out, as a few anchors with straight lines between them.

`tools/saves/make_ladder.py` searches for the anchors. A team carries its own copy, so a saved one plays
on as it did if the shipped ladder changes.
"""

import json
from functools import cache

import numpy as np

from adaptivepac.brains.kit import Weights, saves_dir
from adaptivepac.brains.lookahead.layout import DEPTH, FUTURES, PARTS, RUNG

LADDER_FILE = saves_dir() / "priors" / "ladder.json"
_MOST_FUTURES, _DEEPEST = 32, 64


@cache
def shipped_ladder() -> Weights:
    anchors = json.loads(LADDER_FILE.read_bytes())
    return np.array([[anchor[part] for part in PARTS] for anchor in anchors], np.float32)


def check_ladder(anchors: Weights) -> None:
    """Raises ValueError for a ladder whose search would be empty or endless."""
    rungs = anchors.reshape(-1, RUNG)
    for part, most in ((FUTURES, _MOST_FUTURES), (DEPTH, _DEEPEST)):
        if not 1 <= rungs[:, part].min() <= rungs[:, part].max() <= most:
            raise ValueError(f"'weights' must set the {PARTS[part]} of a search from 1 to {most}")
