"""Whatever the cache lacks is compiled in another process, before the window needs it."""

import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import pytest
from numba.core import event

from adaptivepac.brains.registry import load_brain
from adaptivepac.learning.memory import new_memory
from adaptivepac.sim.native import cache
from adaptivepac.storage.formats.brain_file import save_brain
from adaptivepac.support.errors import PluginError
from adaptivepac.ui.preload.preloader import Preloader, _kind_of

COMPILED = """
from adaptivepac.brains.kit import NTH, Brain, Policy, allowed, compiled

@compiled
def double(x):
    return 2 * x

class Mine(Brain):
    def __init__(self):
        self.size = double(1)

    @Policy
    def policy(tables, position, context, weights, ghost):
        return NTH[allowed(tables, position, ghost), 0]

class Bad(Brain):
    def move(self, senses, weights):
        return 1 / 0
"""
TOUR = """
import threading
from adaptivepac.players.registry import load_player
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.sim.native.cache import CodeCache
from tools.window.driver import Driver
from tools.window.tour import tour

load_player("tour", load_maze("reference")).address  # It stands in for the person.
load, late = CodeCache.load_overload, []

def load_and_note(cache, *what):
    if threading.current_thread() is threading.main_thread():
        late.append(cache._function.__name__)
    return load(cache, *what)

CodeCache.load_overload = load_and_note
user = Driver((640, 360), 10)
list(tour(user, "games"))
user.close()
print(late, end="")
"""


def wait_for(preloader):
    """Returns whether it said that it was compiling."""
    compiling = False
    while not preloader.ready:
        compiling |= preloader.compiling
        time.sleep(0.01)
    return compiling


@pytest.fixture
def preloader():
    preloader = Preloader()
    preloader.start()
    wait_for(preloader)
    yield preloader
    preloader.stop()


def test_nothing_compiles_in_the_windows_process_even_if_the_disk_takes_nothing(preloader, tmp_path):
    resource = pytest.importorskip("resource")
    (tmp_path / "mine.py").write_text(COMPILED)
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    with event.install_recorder("numba:compile") as compilations:
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, usual[1]))
        try:
            preloader.want([f"{tmp_path / 'mine.py'}:Mine"])
            assert wait_for(preloader)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert not compilations.buffer and any(name.startswith("policy-") for name in cache.unsaved)


def test_a_plugin_that_fails_its_trial_is_reported_once_and_harms_no_other_game(preloader, tmp_path):
    (tmp_path / "mine.py").write_text(COMPILED)
    preloader.want([f"{tmp_path / 'mine.py'}:Bad"])
    with pytest.raises(PluginError, match="ZeroDivisionError"):
        wait_for(preloader)
    assert preloader.ready


def test_a_save_whose_argument_names_code_is_not_tried_out(tmp_path):
    memory = replace(new_memory(load_brain("random")), brain="random(helper='theirs.py')")
    save_brain(tmp_path / "team.json", memory)
    assert _kind_of(str(tmp_path / "team.json"), None) is None


def test_the_windows_thread_needs_no_code_that_was_not_loaded_for_it():
    """In a process of its own, since other tests have loaded everything into this one.

    Only the picture at a run's end loads something itself, so that a first game need not wait for it.
    """
    late = subprocess.check_output([sys.executable, "-c", TOUR], cwd=Path(__file__).parents[2], text=True)
    assert late.endswith("['_observe']")
