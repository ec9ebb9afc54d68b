"""Compiled code trusts its arrays, so whatever loading lets through must be safe to play and learn from.

Run this file with NUMBA_BOUNDSCHECK=1 and an empty ADAPTIVEPAC_CACHE to have every index checked too.
"""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from memories import LEARNERS, played

from adaptivepac.storage.brain_choice import open_brain
from adaptivepac.storage.formats.brain_file import save_brain
from adaptivepac.support.errors import BadInputError


def edits(array):
    """Arrays that are well formed, but not what a brain wrote."""
    limits = np.finfo(np.float32) if array.dtype.kind == "f" else np.iinfo(array.dtype)
    for value in {0, max(-1, limits.min), 100, limits.min, limits.max}:
        yield np.full_like(array, value)
        for place in (0, -1) if array.size else ():
            edited = array.copy()
            edited.flat[place] = value
            yield edited
    yield from (array[..., :0], array[..., 1:], array[None], np.concatenate([array, array], axis=-1))
    yield from (array.astype(dtype) for dtype in (bool, np.int64, np.float64))


def edited_memories(memory, part):
    arrays = getattr(memory, part)
    for key, array in arrays.items():
        yield from (replace(memory, **{part: arrays | {key: edited}}) for edited in edits(array))
    rng = np.random.default_rng(0)
    scrambled = (
        replace(log, moves=rng.integers(5, size=log.moves.shape, dtype=np.uint8)) for log in memory.logs
    )
    yield replace(memory, logs=tuple(scrambled))
    yield replace(memory, logs=())
    for count in (0, 10**15 - 1000):
        yield from (replace(memory, **{key: count}) for key in ("games", "steps", "rounds", "learned_at"))


@pytest.mark.parametrize(("name", "part"), [*product(LEARNERS, ["state"]), ("neural", "player_model")])
def test_an_edited_memory_is_refused_or_goes_on_learning(name, part, tmp_path):
    path, refused, accepted = tmp_path / "edited.json", 0, 0
    for edited in edited_memories(played(*open_brain(name), games=4), part):
        try:
            save_brain(path, edited)
            brain, memory = open_brain(path)
        except BadInputError:
            refused += 1
            continue
        while memory.rounds == edited.rounds:
            memory = played(brain, memory, games=1, effort=0.001)
        accepted += 1
    assert refused and accepted
