"""An n-gram model of the player: adaptivepac demo --model examples/ngram.py:NGram"""

import zlib

import numpy as np

import adaptivepac

WAYS = ("up", "down", "left", "right")
ROWS = 4096  # of the table of counts, into which the contexts are hashed


class NGram(adaptivepac.Predictor):
    """Counts the moves that followed the last few, anywhere and then at this very place."""

    def __init__(self, order=2):
        self.order = order

    def rows(self, view):
        anywhere = view.moves[-self.order :], view.legal
        return [zlib.crc32(repr(context).encode()) % ROWS for context in (anywhere, (anywhere, view.player))]

    def start(self):
        return {"counts": np.zeros((ROWS, len(WAYS)), np.int32)}

    def fit(self, state, games):
        for game in games:
            for view, move in game:
                if move:
                    state["counts"][self.rows(view), WAYS.index(move)] += 1
        return state

    def chances(self, view, state):
        chances = {way: 1 / len(view.legal) for way in view.legal}
        for row in self.rows(view):  # each context's counts are smoothed towards the wider one's chances
            counts = dict(zip(WAYS, state["counts"][row].tolist(), strict=True))
            total = sum(counts[way] for way in view.legal) + 2
            chances = {way: (counts[way] + 2 * chances[way]) / total for way in view.legal}
        return chances
