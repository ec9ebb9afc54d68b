"""Time the window on the present display: python -m tools.window.bench startup | frames | idle"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from statistics import median

import numpy as np
import psutil
import pygame

from adaptivepac.brains.registry import DEFAULT_BRAIN
from adaptivepac.play.live_session import LiveSession
from adaptivepac.play.request import Request, Show
from adaptivepac.sim.maze_file import load_maze
from adaptivepac.storage.brain_choice import open_brain
from adaptivepac.ui.clock import Clock
from adaptivepac.ui.scenes.demo import DemoScene
from adaptivepac.ui.scenes.game import GameScene
from tools.window.driver import Driver, scratch_home

_BARE = """
import numpy, pygame
pygame.display.init()
pygame.display.set_mode((1280, 720))
pygame.display.flip()
print(flush=True)
"""
# The real entry point, with a line printed for each frame until a game could start.
_MENU = """
from adaptivepac.__main__ import main
from adaptivepac.ui.app import App
draw = App.draw
def draw_and_tell(app):
    draw(app)
    print(flush=True)
    if app.preloader.ready:
        app.quit()
App.draw = draw_and_tell
main([])
"""
_RATE = 60


def _frame_times(script: str, **environment: str) -> list[float]:
    """Seconds from the start of a new Python to each line that it prints."""
    environment["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    began = time.perf_counter()
    command = [sys.executable, "-c", script]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | environment) as child:
        assert child.stdout
        times = [time.perf_counter() - began for _ in child.stdout]
    assert child.returncode == 0
    return times


def startup(runs: int = 7) -> None:
    user = Driver()
    user.fill_the_cache()
    user.close()
    pairs = [(_frame_times(_BARE), _frame_times(_MENU)) for _ in range(runs)]
    bare = median(times[0] for times, _ in pairs)
    with tempfile.TemporaryDirectory() as empty:
        first = [_frame_times(_MENU, ADAPTIVEPAC_CACHE=empty)]
    print(f"bare script: {bare:.2f} s")
    for name, launches in (("warm cache", [times for _, times in pairs]), ("first launch", first)):
        menu, ready = (median(times[index] for times in launches) for index in (0, -1))
        stall = max(np.diff(times).max() for times in launches)
        print(
            f"{name}: menu {menu:.2f} s ({menu / bare:.2f} × bare), ready to play {ready:.1f} s, "
            f"longest stall {stall:.2f} s"
        )


class _Stopwatch(Clock):
    asleep = 0.0

    def wait(self, seconds: float, watchful: bool) -> None:
        began = self.now()
        super().wait(seconds, watchful)
        self.asleep += self.now() - began


def _watch_demo(
    user: Driver, frozen: bool, seconds: float, seed: int
) -> tuple[list[tuple[float, float]], int]:
    """Each frame's time at work and time in all, and the rounds of learning that arrived."""
    request = Request(load_maze("reference"), DEFAULT_BRAIN, seed=seed, player="skilled")
    live = LiveSession(request, *open_brain(request.brain), frozen=frozen)
    app, clock, times = user.app, _Stopwatch(), []
    app.push(DemoScene(app, [live], Show()))
    app.use_clock(clock, _RATE)
    for _ in range(round(seconds * _RATE)):
        began, clock.asleep = clock.now(), 0
        app.frame()
        whole = clock.now() - began
        times.append((whole - clock.asleep, whole))
    app.pop()
    return times, live.session.memory.rounds


def frames(size: tuple[int, int], seconds: float = 25, turns: int = 2) -> None:
    user = Driver(size)
    user.fill_the_cache()
    _watch_demo(user, True, 10, turns)  # or whichever went first would pay for drawing the sprites
    runs = [[_watch_demo(user, frozen, seconds, turn) for frozen in (True, False)] for turn in range(turns)]
    user.close()
    slowest = []
    for name, watched in zip(("frozen", "learning"), zip(*runs, strict=True), strict=True):
        work, whole = 1000 * np.concatenate([times for times, _ in watched]).T
        slowest.append(np.percentile(work, 99))
        print(
            f"{name}: {len(work)} frames, {sum(rounds for _, rounds in watched)} rounds; "
            f"median {np.median(work):.2f} ms, 99th percentile {slowest[-1]:.2f} ms, "
            f"longest {work.max():.1f} ms; {1000 / whole.mean():.1f} frames a second"
        )
    print(f"99th percentile, learning over frozen: {slowest[1] / slowest[0]:.2f}")


def _cpu_seconds() -> float:
    return time.process_time() + sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children())


def idle(size: tuple[int, int], seconds: float = 8) -> None:
    user = Driver(size)
    user.fill_the_cache()
    user.app.settings.seen_help = True
    user.app.use_clock(Clock(), _RATE)

    def measure(screen: str) -> None:
        user.wait(2)
        before = _cpu_seconds()
        user.wait(seconds)
        print(f"{screen}: {(_cpu_seconds() - before) / seconds:.1%} of one core")

    measure("title, with its demo")
    user.post(pygame.WINDOWFOCUSLOST)
    measure("title, in the background")
    user.post(pygame.WINDOWFOCUSGAINED)
    user.choose("Settings")
    measure("a menu")
    user.press("escape")
    user.choose("Play")
    live = user.top(GameScene).live
    user.wait(3)
    user.press("p")
    assert live.worker and live.worker.pid
    measure("pause, the worker included")
    user.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("startup", "frames", "idle"))
    parser.add_argument("--size", nargs=2, type=int, default=(1920, 1080), metavar=("WIDTH", "HEIGHT"))
    options = parser.parse_args()
    with scratch_home():
        if options.what == "startup":
            startup()
        else:
            {"frames": frames, "idle": idle}[options.what](tuple(options.size))


if __name__ == "__main__":
    main()
