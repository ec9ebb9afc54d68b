"""A person at the real event loop, on SDL's unseen display."""

import itertools
import secrets

import pytest

from adaptivepac.learning.learner import InlineLearner
from adaptivepac.play import live_session
from tools.window.driver import Driver

SMALL = (640, 360)


@pytest.fixture(scope="session", autouse=True)
def compiled():
    """Once, or every window would start a process to see to it."""
    user = Driver(SMALL)
    user.fill_the_cache()
    user.close()


@pytest.fixture(autouse=True)
def unheard(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")  # importing pettingzoo changes it


@pytest.fixture(autouse=True)
def known_seeds(monkeypatch):
    seeds = itertools.count(1)
    monkeypatch.setattr(secrets, "randbelow", lambda _: next(seeds))


class Desk:
    """Launches the window, and closes the one before."""

    user = None

    def __call__(self, size=SMALL, frame_rate=20):
        self.close()
        self.user = Driver(size, frame_rate)
        self.user.wake()
        return self.user

    def close(self):
        user, self.user = self.user, None
        if user:
            user.close()


@pytest.fixture
def sit_down():
    desk = Desk()
    yield desk
    desk.close()


@pytest.fixture
def user(sit_down):
    """At the title, with the small maze chosen and the help card read."""
    user = sit_down()
    user.app.settings.seen_help, user.app.settings.maze = True, "pocket"
    return user


@pytest.fixture
def quick_learning(monkeypatch):
    """Small rounds on the spot in place of the worker process, so that a test is quick and repeats."""

    class QuickLearner(InlineLearner):
        def __init__(self, notify=None):
            super().__init__(effort=0.01)

        def start(self, brain): ...

        def close(self): ...

    monkeypatch.setattr(live_session, "WorkerLearner", QuickLearner)
