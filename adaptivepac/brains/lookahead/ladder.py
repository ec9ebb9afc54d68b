"""The one ladder of strength, from gentle to all out, as a few anchors with straight lines between them.

`tools/saves/make_ladder.py` searches for the anchors.
"""

import json
from functools import cache

import numpy as np

from adaptivepac.brains.kit import Weights, saves_dir
from adaptivepac.brains.lookahead.layout import PARTS

LADDER_FILE = saves_dir() / "priors" / "ladder.json"


@cache
def shipped_ladder() -> Weights:
    anchors = json.loads(LADDER_FILE.read_bytes())
    return np.array([[anchor[part] for part in PARTS] for anchor in anchors], np.float32)
