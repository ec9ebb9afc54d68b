"""The cache of compiled code, tried on a tiny function in a folder of its own."""

import gc
import os
import random
import runpy
import shutil
import sys
import time
from pathlib import Path

import pytest
from numba.core.codegen import CPUCodegen
from numba.core.registry import CPUDispatcher

from adaptivepac.play.warmup import Lineup, warm_up
from adaptivepac.sim.native import cache
from adaptivepac.sim.native.cache import NotCachedError, only_loading
from adaptivepac.sim.native.cache_key import ingredients
from adaptivepac.support.fingerprint import is_ours

SOURCE = """
from adaptivepac.sim.native.jit import compiled
import far_away
from far_away import TABLE, helper

@compiled
def answer(x):
    return helper(x) + far_away.OFFSET + TABLE[1]
"""
FAR_AWAY = """
import numpy as np
from adaptivepac.sim.native.jit import inlined
FACTOR, OFFSET, TABLE = {}, {}, np.array([0, {}])

@inlined
def helper(x):
    return x {} FACTOR
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("ADAPTIVEPAC_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(cache, "unsaved", {})
    return tmp_path / "cache" / "compiled"


@pytest.fixture
def launch(folder, tmp_path, monkeypatch):
    """Loads the function afresh. Gives its answer for 5, and whether it had to be compiled."""
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "tiny.py").write_text(SOURCE)
    monkeypatch.syspath_prepend(tmp_path / "elsewhere")
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def run(factor=2, offset=0, entry=0, operator="*"):
        (tmp_path / "elsewhere" / "far_away.py").write_text(FAR_AWAY.format(factor, offset, entry, operator))
        sys.modules.pop("far_away", None)
        answer = runpy.run_path(str(tmp_path / "tiny.py"), run_name=__name__)["answer"]
        return answer(5), bool(answer.stats.cache_misses)

    return run


def test_a_change_in_anything_that_the_code_reaches_compiles_it_again(launch):
    assert [launch(), launch()] == [(10, True), (10, False)]
    assert launch(factor=3) == (15, True)
    assert launch(offset=1) == (11, True)
    assert launch(entry=2) == (12, True)
    assert launch(operator="+") == (7, True)
    assert launch() == (10, False)


def test_a_changed_slice_changes_the_key():
    """From Python 3.14 on, `a[0:2]` holds its slice as one constant."""

    def key(stop):
        space = {"PART": slice(0, stop), "__name__": __name__}
        exec(f"literal = lambda a: a[0:{stop}]\nnamed = lambda a: a[PART]", space)
        return {ingredients(space["literal"]), ingredients(space["named"])}

    assert key(2) == key(2) and key(2).isdisjoint(key(4))


def test_shipped_code_is_used_unless_it_is_damaged(launch, folder, tmp_path, monkeypatch):
    launch()
    monkeypatch.setattr(cache, "SHIPPED", cache._folder().rename(tmp_path / "shipped"))
    assert launch() == (10, False) and not list(folder.iterdir())
    flip_a_bit(next(cache.SHIPPED.iterdir()))
    assert [launch(), launch()] == [(10, True), (10, False)]


def flip_a_bit(file):
    """Most such files still unpickle, and would run wrong machine code."""
    data = bytearray(file.read_bytes())
    data[random.Random(len(data)).randrange(len(data))] ^= 4
    file.write_bytes(data)


def swap_with_another(file):
    file.write_bytes(next(other for other in file.parent.iterdir() if other != file).read_bytes())


DAMAGES = {
    "emptied": lambda file: file.write_bytes(b""),
    "halved": lambda file: file.write_bytes(file.read_bytes()[: file.stat().st_size // 2]),
    "garbled": flip_a_bit,
    "swapped": swap_with_another,
}


def test_each_damaged_file_is_compiled_again_and_mended(launch, folder):
    launch()
    (file,) = folder.glob("*/answer-*")
    launch(factor=3)
    for name, damage in DAMAGES.items():
        damage(file)
        assert [launch(), launch()] == [(10, True), (10, False)], name


def test_no_damaged_file_of_the_games_own_is_ever_loaded(tmp_path, monkeypatch):
    """Compiling each again would take minutes, so this only sees that the compiler is called for."""
    warm_up(Lineup(("lookahead",), ("casual",)))
    real, loaded = cache._folder(), []
    gc.unfreeze()  # what an earlier test's window froze would not be listed
    for one in gc.get_objects():
        if (
            type(one) is CPUDispatcher
            and isinstance(one._cache, cache.CodeCache)
            and is_ours(one.__code__.co_filename)
        ):
            loaded += [(one, signature) for signature in one.overloads]
    monkeypatch.setenv("ADAPTIVEPAC_CACHE", str(tmp_path))
    cache._folder().mkdir(parents=True)
    (cache._folder() / "another").write_bytes(next(real.glob("*.nbc")).read_bytes()[::-1])
    assert len(loaded) >= 8
    for function, signature in loaded:
        name = function._cache._file_name(signature, function.targetctx.codegen())
        for damage in DAMAGES.values():
            damage(Path(shutil.copy(real / name, cache._folder())))
            assert function._cache.load_overload(signature, function.targetctx) is None


def test_what_the_disk_will_not_take_is_kept_in_memory(launch, folder, monkeypatch):
    def refuse(*_):
        raise PermissionError

    launch()
    before = sorted(folder.rglob("*"))
    monkeypatch.setattr(Path, "read_bytes", refuse)
    monkeypatch.setattr(Path, "replace", refuse)
    assert [launch(), launch()] == [(10, True), (10, False)]
    assert len(cache.unsaved) == 1 and sorted(folder.rglob("*")) == before


def test_a_file_in_place_of_the_folder_does_no_harm(launch, folder):
    folder.parent.write_text("mine")
    assert launch() == (10, True) and folder.parent.read_text() == "mine"


def test_old_folders_go_but_never_the_one_in_use(launch, folder, monkeypatch):
    launch()
    (own,) = folder.iterdir()
    for name in ("0123456789abcdef", "notes"):
        (folder / name).mkdir()
    for path in folder.rglob("*"):
        os.utime(path, (time.time() - 31 * 86400,) * 2)
    monkeypatch.setattr(cache, "_used_folders", set())
    assert launch() == (10, False)
    assert set(folder.iterdir()) == {own, folder / "notes"}


def test_code_for_another_processor_is_not_used_and_a_miss_can_be_forbidden(launch, monkeypatch):
    launch()
    with only_loading():
        assert launch() == (10, False)
        monkeypatch.setattr(CPUCodegen, "magic_tuple", lambda _: ("another", "processor", ""))
        with pytest.raises(NotCachedError):
            launch()
